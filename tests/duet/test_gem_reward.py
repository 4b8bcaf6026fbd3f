import pettingzoo
import pytest
from pettingzoo.test import api_test

from foxapple.duet.bots.levels import make_bot
from foxapple.envs import duet_v0


def earnings(env, seed):
    """What `last` pays each agent in a game of two easy bots, and the gems gathered."""
    env.reset(seed=seed)
    paid, bot = dict.fromkeys(env.agents, 0), make_bot("easy", seed)
    for agent in env.agent_iter():
        _, reward, over, _, _ = env.last()
        paid[agent] += reward
        env.step(None if over else env.action_of(bot.move(env.view(agent))))
    state = env.record().state
    return list(paid.values()), sum(e.kind == "gem" for e in state.events), state.result.won


@pytest.mark.parametrize("rules", ["basic", "full"])
def test_each_gem_pays_both_agents_once_and_only_if_asked(rules):
    paying = pettingzoo.make("aec", "foxapple/duet-v0", rules=rules, level=2, gem_reward=0.25)
    for seed in range(4):
        paid, gems, won = earnings(paying, seed)
        assert gems
        assert paid == [won + gems / 4] * 2
        assert earnings(duet_v0.env(rules=rules, level=2), seed)[0] == [won] * 2


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_paying_environment_keeps_pettingzoos_contract():
    api_test(duet_v0.env(rules="full", gem_reward=0.25), num_cycles=200)


@pytest.mark.parametrize("reward", ["1", None, True, float("nan")])
def test_a_reward_that_is_no_number_is_refused(reward):
    with pytest.raises(ValueError, match="gem_reward"):
        duet_v0.env(gem_reward=reward)
