"""The PettingZoo environments."""

import copy
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pettingzoo
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

import foxapple
from foxapple.apples.env.coding import PLANES
from foxapple.duet.env.coding import AT, DuetCoding
from foxapple.duet.rules.cards import DECK
from foxapple.duet.rules.memory import remember
from foxapple.envs import apples_v0, duet_v0
from tests.apples.random_play import KINDS
from tests.core.games import records
from tests.duet.random_play import secret_twin

ENVS = [(apples_v0, options) for options in KINDS]
ENVS += [(duet_v0, {"rules": r, "level": n}) for r in ("basic", "full") for n in (1, 2, 3)]
ENVS += [(duet_v0, {"level": "gentle", "abilities": True, "first": "B"})]
every_env = pytest.mark.parametrize(
    ("module", "options"), ENVS, ids=lambda value: getattr(value, "__name__", str(value))
)


def legal(env):
    return env.last()[0]["action_mask"].nonzero()[0].tolist()


def play(env, seed, until=lambda env: False):
    env.reset(seed=seed)
    rng = random.Random(seed)
    while legal(env) and not until(env):
        env.step(rng.choice(legal(env)))
    return env


def collect(env):
    """Each agent's last reward, as a training loop sees it."""
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = env.last()
        assert terminated and not truncated and not observation["action_mask"].any()
        env.step(None)
    return rewards["player_0"], rewards["player_1"]


@every_env
def test_pettingzoos_own_checks(module, options):
    api_test(module.env(**options))
    seed_test(lambda: module.env(**options))


@pytest.mark.parametrize("module", [apples_v0, duet_v0])
def test_text_rendering(module, capsys):
    render_test(module.env)
    capsys.readouterr()
    text = play(module.env(render_mode="ansi"), 1, lambda env: True).render()
    play(module.env(render_mode="human"), 1, lambda env: True)
    assert capsys.readouterr().out.strip() == text.strip()
    assert "A to " in text


@every_env
def test_the_mask_is_exactly_the_accepted_actions(module, options):
    def compare(env):
        state, accepted = env.record().state, []
        for action in range(env.action_space(env.agent_selection).n):
            trial = copy.copy(env)
            trial.infos, trial._moves = {}, []
            trial.step(np.int64(action))
            if "illegal" not in trial.infos.get(env.agent_selection, {}):
                accepted.append(action)
        assert accepted == legal(env)
        own = env.view(env.agent_selection).legal
        assert sorted(map(env.action_of, own)) == accepted and set(own) <= set(state.legal())
        waiting = next(agent for agent in env.agents if agent != env.agent_selection)
        assert not env.observe(waiting)["action_mask"].any()

    play(module.env(**options), 5, compare)


@pytest.mark.parametrize("dog", [False, True])
def test_every_ending_sets_the_flags_and_pays_the_series_points(dog):
    env, endings = apples_v0.env(long=True, dog=dog, rotten=True, faces=["g1", "r1"] * 4), set()
    for seed in range(5000):
        env.reset(seed=seed)
        rng = random.Random(seed)
        while (view := env.view(env.agent_selection)).legal:
            env.step(env.action_of(rng.choice([m for m in view.legal if m not in view.rash])))
        result = env.infos["player_0"]["result"]
        points = result["points"] * (1 if result["winner"] == "A" else -1)
        assert collect(env) == (points, -points)
        endings.add(result["reason"])
        if len(endings) == 3:
            break
    assert endings == {"overflow", "exact", "stranded"}


def test_the_duets_reward_is_shared():
    env, bot, paid = duet_v0.env(rules="full", level=2), foxapple.make_bot("duet", "easy"), set()
    for seed in range(20):
        env.reset(seed=seed)
        while legal(env):
            env.step(env.action_of(bot.move(env.view(env.agent_selection))))
        paid.add((env.record().state.result.won, collect(env)))
    assert paid == {(True, (1, 1)), (False, (0, 0))}


@pytest.mark.parametrize(
    ("module", "first", "rewards"),
    [(apples_v0, "A", (-2, 0)), (apples_v0, "B", (0, -2)), (duet_v0, "B", (-1, -1))],
)
def test_an_illegal_action_ends_the_game_and_rewards_no_one(module, first, rewards):
    env = play(module.env(first=first), 1, lambda env: True)
    env.step(int(env.last()[0]["action_mask"].argmin()))
    assert env.last()[4]["illegal"]
    assert collect(env) == rewards


def test_a_gifts_first_choice_stays_unseen():
    env = duet_v0.env(rules="full", render_mode="ansi")
    play(env, 0, lambda env: env.view("player_0").phase == "give")
    seen = set()
    for action in legal(env):
        trial = pickle.loads(pickle.dumps(env))
        trial.step(action)
        assert trial.agent_selection == "player_1"
        seen.add(pickle.dumps((trial.last(), trial.render())))
    assert len(legal(env)) > 1 and len(seen) == 1


@given(records("duet"), st.sampled_from("AB"), st.integers())
def test_unseen_cards_change_no_observation(record, seat, seed):
    rng, observe = random.Random(seed), DuetCoding().observe
    for moment in map(record.undo, rng.choices(range(len(record.moves)), k=5)):
        twin = secret_twin(moment, seat, rng)
        assert observe(moment.state.view(seat)) == observe(twin.state.view(seat))


@given(records("duet", abilities=True), st.sampled_from("AB"))
def test_an_observation_holds_the_hand_and_what_the_seat_remembers(record, seat):
    coding = DuetCoding()
    for view in (state.view(seat) for state in (*record.states, *record.states[::-5])):
        data, memory = coding.observe(view), remember(view)
        assert data == DuetCoding().observe(view)
        expected = {"hand": view.hand, "partner holds": memory.known, "unseen": memory.unseen}
        for name, cards in (expected | {"decree": (view.decree,), "led": view.trick[:1]}).items():
            assert tuple(card for n, card in enumerate(DECK) if data[AT[name] + n]) == cards
        assert sum(data[AT["played by A"] : AT["partner holds"]]) == 22 - sum(view.counts)
        assert max(data) <= DuetCoding.high


def test_an_orchards_planes_hold_its_position_from_the_agents_side():
    env = play(apples_v0.env(dog=True), 1, lambda env: len(env.record().moves) == 4)
    state = env.record().state
    for agent, baskets in zip(env.agents, (state.baskets, state.baskets[::-1]), strict=True):
        planes = dict(zip(PLANES, env.observe(agent)["observation"].reshape(25, -1).T, strict=True))
        tokens = zip(planes["green"], planes["red"], strict=True)
        assert tuple(f"g{g}" if g else f"r{r}" if r else None for g, r in tokens) == state.cells
        assert (planes["picker"].argmax(), planes["dog"].argmax()) == (state.picker, state.dog)
        assert [set(planes[name]) for name in PLANES[5:9]] == [{n} for b in baskets for n in b]


def test_a_face_down_orchard_shows_no_token():
    first, second = (play(apples_v0.env(long=True), seed, lambda env: True) for seed in (1, 2))
    assert pickle.dumps(first.last()) == pickle.dumps(second.last())


GAMES_IN_A_PROCESS = """
from foxapple.envs import apples_v0, duet_v0
for env in apples_v0.env(dog=True, long=True), duet_v0.env(rules="full", level=3):
    for seed in 7, None:
        env.reset(seed=seed)
        while (mask := env.last()[0]["action_mask"]).any():
            env.step(mask.argmax())
        print(env.record())
"""


def test_a_seed_keeps_the_options_and_gives_the_same_games_in_two_processes():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", GAMES_IN_A_PROCESS], env=os.environ | {"PYTHONHASHSEED": salt}
        )
        for salt in "12"
    )
    assert first == second
    starts = [foxapple.read_record(line).start for line in first.splitlines()]
    assert starts[0].cells == foxapple.apples.deal(7, long=True).cells != starts[1].cells
    assert starts[1].options_json() == {"dog": True, "long": True, "rotten": False}
    assert starts[2] == foxapple.duet.deal(7, rules="full", level=3) != starts[3]
    assert starts[3].options == starts[2].options


@pytest.mark.parametrize(
    ("module", "name", "options"),
    [(apples_v0, "foxapple/apples-v0", {"dog": True}), (duet_v0, "foxapple/duet_v0", {"level": 2})],
)
def test_pettingzoos_registry_makes_the_same_environment(module, name, options):
    made, direct = (
        pettingzoo.make("aec", name, first="B", **options),
        module.env(first="B", **options),
    )
    for env in (made, direct):
        env.reset(seed=1)
    assert made.record() == direct.record() and made.metadata == direct.metadata
    assert made.record().start.options_json().items() >= options.items()


def test_misuse_gets_a_clear_error():
    with pytest.raises(foxapple.OptionError, match="Unknown option “dgo”"):
        apples_v0.env(dgo=True)
    with pytest.raises(foxapple.OptionError, match="ansi, human"):
        apples_v0.env(render_mode="rgb_array")
    env = apples_v0.env()
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)
    with pytest.warns(UserWarning, match="pass them to env"):
        env.reset(options={"dog": True})
    for action in (-1, 25, None):
        with pytest.raises(ValueError, match="from 0 to 24"):
            env.step(action)
    collect(play(env, 1))
    with pytest.raises(RuntimeError, match="episode is over"):
        env.step(None)


@pytest.mark.parametrize(
    ("module", "library", "extra"),
    [("duet_v0", "gymnasium", "pettingzoo"), ("spiel", "pyspiel", "openspiel")],
)
def test_a_missing_extra_is_named(module, library, extra):
    code = f"import sys; sys.modules['{library}'] = None; import foxapple.envs.{module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.strip().endswith(f'pip install ".[{extra}]"')
