"""The OpenSpiel games."""

import json
import os
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import foxapple
import foxapple.envs.spiel
from foxapple.apples.rules.orchard import BOX
from foxapple.duet.rules.memory import remember
from tests.apples.random_play import KINDS

GAMES = [("foxapple_apples", options) for options in KINDS]
GAMES += [("foxapple_apples", {"rotten": True, "faces": "g9, g8, g7, g1, r9, r8, r7, r1"})]
GAMES += [("foxapple_duet", {"rules": r, "level": n}) for r in ("basic", "full") for n in (1, 2, 3)]
GAMES += [("foxapple_duet", {"board": "gentle", "abilities": "on", "paws": "both", "first": "B"})]
every_game = pytest.mark.parametrize(("name", "params"), GAMES, ids=str)


def walk(game, seed, bot=None):
    """Every state of one game, played at random or by one of our bots."""
    rng, state = random.Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        if state.is_chance_node():
            action = rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
        elif bot:
            action = game.action_of(bot.move(state.view(state.current_player())))
        else:
            action = rng.choice(state.legal_actions())
        state = state.child(action)
    yield state


def long_duet(seed):
    game = pyspiel.load_game("foxapple_duet(rules=full,level=3)")
    return list(walk(game, seed, foxapple.make_bot("duet", "easy")))


def knowledge(state, player):
    return (
        state.information_state_string(player),
        state.information_state_tensor(player),
        state.observation_string(player),
        state.observation_tensor(player),
        state.legal_actions(player) if state.current_player() == player else None,
    )


@every_game
def test_openspiels_own_checks(name, params):
    game = pyspiel.load_game(name, params)
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
    assert pyspiel.load_game(str(game)).setting.options == game.setting.options


@every_game
def test_the_legal_actions_are_exactly_the_accepted_ones(name, params):
    game = pyspiel.load_game(name, params)
    for state in list(walk(game, 1))[:-1:3]:
        accepted = []
        for action in range(-1 + state.is_chance_node(), 120):
            try:
                state.clone().apply_action(action if action >= 0 else -2)
            except ValueError:
                continue
            accepted.append(action)
        assert accepted == state.legal_actions()


def test_the_duet_has_identical_payoffs():
    game = pyspiel.load_game("foxapple_duet(rules=full,level=2)")
    assert game.get_type().utility == pyspiel.GameType.Utility.IDENTICAL
    assert game.utility_sum() is None
    bot = foxapple.make_bot("duet", "easy")
    ends = [list(walk(game, seed, bot))[-1] for seed in range(20)]
    assert {(end.view(0).result.won, *end.returns()) for end in ends} == {
        (True, 1, 1),
        (False, 0, 0),
    }


def test_each_round_is_dealt_card_by_card_and_is_the_rules_own_game():
    end = next(end for seed in range(20) if (end := long_duet(seed)[-1]).view(0).round == 3)
    history = [(a.player, end.action_to_string(a.player, a.action)) for a in end.full_history()]
    dealt = [words.split()[1] for player, words in history if player < 0]
    start = foxapple.duet.State.begin(end.view(0).options, "A", end.node.state.deals)
    assert dealt == [card for deal in start.deals for card in deal[:23]]
    moves = tuple(words for player, words in history if player >= 0)
    assert foxapple.Record(start, moves).state == end.node.state


def test_chance_deals_rotten_fruit_with_the_right_odds():
    game = pyspiel.load_game("foxapple_apples(rotten=true)")
    root = game.new_initial_state()
    odds = {root.action_to_string(outcome): 25 * p for outcome, p in root.chance_outcomes()}
    assert [odds[f"deal {p}"] for p in ("P", "g5", "g2", "brown r4")] == pytest.approx([1, 3, 2, 1])
    kept = Counter(BOX) - Counter(["g5", "g1", "r5", "r1"])
    for seed in range(10):
        start = next(state for state in walk(game, seed) if not state.is_chance_node())
        tokens = Counter(filter(None, start.view(0).state.cells))
        assert kept <= tokens and tokens - kept <= Counter(g2=2, g4=2, r2=2, r4=2)


def test_a_stranded_picker_ends_the_game():
    game = pyspiel.load_game("foxapple_apples(long=true)")
    ends = (list(walk(game, seed, foxapple.make_bot("apples", "easy")))[-1] for seed in range(999))
    end = next(end for end in ends if end.view(0).result.reason == "stranded")
    assert (end.current_player(), end.legal_actions()) == (pyspiel.PlayerId.TERMINAL, [])
    assert end.returns()[0] == {"A": 1, "B": -1, None: 0}[end.view(0).result.winner]


@pytest.mark.parametrize("seed", range(3))
def test_information_states_have_perfect_recall(seed):
    states = long_duet(seed)
    for player in (0, 1):
        recalled = [state.information_state_string(player) for state in states]
        memories = [text.partition("\nDealt")[0] for text in recalled]
        assert all(map(str.startswith, memories[1:], memories))
        assert len(set(recalled)) == len(states)
    for state in states[23:-1:5]:
        player, children = state.current_player(), map(state.child, state.legal_actions())
        if player >= 0:
            known = [
                (c.information_state_string(player), c.recall_tensor(player)) for c in children
            ]
            assert (
                len({text for text, _ in known}) == len({bytes(t) for _, t in known}) == len(known)
            )


@pytest.mark.parametrize("seed", range(3))
def test_a_resampled_state_looks_the_same_but_hides_other_cards(seed):
    rng, differed = random.Random(seed), 0
    for state in long_duet(seed):
        if any(state.node.state.gifts) or state.is_terminal() or rng.random() < 0.15:
            for player in (0, 1):
                twin = state.resample_from_infostate(player, rng.random)
                assert knowledge(twin, player) == knowledge(state, player)
                differed += twin.view(1 - player).hand != state.view(1 - player).hand
    assert differed > 10


def test_resampling_is_even_and_redraws_an_unseen_gift():
    state = next(state for state in long_duet(0) if state.node.state.gifts[0])
    memory, rng = remember(state.view(1)), random.Random(0)
    twins = [state.resample_from_infostate(1, rng.random).view(0) for _ in range(400)]
    held = Counter(card for twin in twins for card in twin.hand)
    assert memory.hidden and set(held) == {*memory.known, *memory.unseen}
    for card in memory.unseen:
        assert held[card] / 400 == pytest.approx(memory.hidden / len(memory.unseen), abs=0.1)
    assert len({twin.gift for twin in twins}) > len(twins[0].hand)


def test_openspiels_searches_play_both_games():
    rng = np.random.RandomState(0)
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    for name, bot in (("foxapple_apples", mcts.MCTSBot), ("foxapple_duet", ismcts.ISMCTSBot)):
        game = pyspiel.load_game(name)
        state = next(state for state in walk(game, 0) if not state.is_chance_node())
        search = bot(game, evaluator=rollouts, uct_c=2, max_simulations=20, random_state=rng)
        assert search.step(state) in state.legal_actions()


def test_a_game_is_the_same_in_another_process():
    state = long_duet(0)[60]
    code = (
        "import sys, pyspiel, foxapple.envs.spiel\n"
        "game, state = pyspiel.deserialize_game_and_state(sys.stdin.read())\n"
        "print(game, state.child(state.legal_actions()[0]).information_state_string(0))"
    )
    saved = pyspiel.serialize_game_and_state(state.get_game(), state)
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    told = subprocess.check_output(
        [sys.executable, "-c", code], input=saved, text=True, env=environment
    )
    after = state.child(state.legal_actions()[0])
    assert told == f"{state.get_game()} {after.information_state_string(0)}\n"


def test_a_board_comes_from_its_file(tmp_path):
    path = tmp_path / "board.json"
    with pytest.raises(foxapple.OptionError, match=r"board\.json"):
        pyspiel.load_game("foxapple_duet", {"board": str(path)})
    path.write_text(json.dumps({"score": 1, "tiles": 9, "spaces": {"-1": 9, "0": 9, "1": 9}}))
    game = pyspiel.load_game("foxapple_duet", {"board": str(path)})
    assert game.new_initial_state().view(0).path.gems == (9, 9, 9)
