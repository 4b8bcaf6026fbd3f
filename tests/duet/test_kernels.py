"""The Numba kernels against the plain rules."""

import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings

from foxapple.core.chance import Chance
from foxapple.core.seats import SEATS, other
from foxapple.duet import deal
from foxapple.duet.rules.cards import DECK, INDEX
from foxapple.duet.rules.options import Options
from foxapple.duet.search import engine, habits, layout, policy, position, styles
from foxapple.duet.search.analysis import Budget, Search
from foxapple.duet.search.futures import WORLDS
from foxapple.duet.search.position import mask, open_round, read_action, read_board, read_rules
from foxapple.kernel import intrinsics, kernel
from tests.duet.games import LARGEST, SMALLEST, after, any_options, arranged, board, played, seeds

PHASES = {
    "play": layout.PLAY,
    "foxes": layout.NAME,
    "swap": layout.SWAP,
    "give": layout.GIVE,
    "move": layout.MOVE,
    "forest": layout.FOREST,
    "gems": layout.WON,
    "time": layout.LATE,
}


@kernel
def step(table: layout.RoundState, rules: layout.Rules, action: int) -> int:
    engine.step(table, rules, action)
    return engine.legal(table, rules)


@kernel
def both_ways(
    table: layout.RoundState, rules: layout.Rules, workspace: layout.Workspace, lane: int, at: int
) -> float:
    """Return how often a lane takes an option, and leave that of every lane in the last liking."""
    habits.notice(table, rules, workspace, np.int64(layout.NONE))
    every = habits.likelihoods(workspace, habits.group_of(table), at)
    intrinsics.put_row(workspace.likings, layout.OPTIONS - 1, every)
    habits.notice(table, rules, workspace, lane)
    habits.follow_habit(workspace.choice, habits.group_of(table), lane)
    return workspace.choice.shares[at]


def same_board(board, state):
    wanted = read_board(state.path, state.round, state.leader)
    names = ("left", "marker", "low", "high", "tiles", "round")
    return all(board[n] == wanted[n] for n in names) and (board["gems"] == wanted["gems"]).all()


def every_guess(view):
    """Each hand that the partner may hold, with its weight, and the table that the replay left."""
    search = Search(view, Chance(0), Budget(layout.MOST_GUESSES, 1, 1))
    known = position.read_position(view)
    count = min(math.comb(known.unseen.bit_count(), known.hidden), layout.MOST_GUESSES)
    workspace = position.open_workspace(position.network_for(view.options))
    running = workspace["running"][3::4][:count]
    weights = np.diff(running, prepend=0) / running[-1]
    return dict(zip(workspace["hands"].tolist(), weights, strict=False)), search._study["root"]


@settings(max_examples=120)
@given(seeds, any_options)
@example(1, {"rules": "full", "board": LARGEST})
@example(2, {"rules": "basic", "board": SMALLEST})
@example(3, {"rules": "full", "board": SMALLEST})
def test_the_kernel_plays_by_the_plain_rules(seed, options):
    record = played(seed, ("easy", "random"), **options)
    rules = read_rules(record.start.options, record.start.first)
    for before, move, state in zip(record.states, record.moves, record.states[1:], strict=False):
        if before.events[-1].kind == "hand":
            table = open_round(before.path, before.round, before.leader, before.decree)
            table["hands"] = [mask(hand) for hand in before.hands]
        if before.phase == "give" and not any(before.gifts):
            table["turn"], table["gifts"] = SEATS.index(move[0]), layout.NONE
        assert table["turn"] == SEATS.index(move[0])
        actions = step(table, rules, read_action(move, before.leader))
        board = table["board"]
        assert same_board(board, state)
        if state.result:
            lost = state.result.reason == "forest"
            assert board["phase"] == (layout.LOST if lost else PHASES[state.result.reason])
        elif state.round > before.round:
            assert (board["phase"], board["leader"]) == (layout.DEAL, SEATS.index(state.leader))
        else:
            assert board["phase"] == PHASES[state.phase]
            assert list(table["hands"]) == [mask(hand) for hand in state.hands]
            assert table["decree"] == INDEX[state.decree]
            legal = state.view(SEATS[table["turn"]]).legal
            assert actions == sum(1 << read_action(move, state.leader) for move in legal)


@settings(max_examples=12)
@given(seeds, any_options)
@example(3, {"rules": "full", "level": 3})
def test_a_view_replays_to_the_real_table_and_never_rules_out_the_real_hand(seed, options):
    for state in played(seed, ("easy", "random"), **options).states[:-1]:
        if len(state.hands[0]) <= 6:
            seat = state.to_act[0]
            beliefs, root = every_guess(state.view(seat))
            assert beliefs[mask(state.hand(other(seat)))] > 0
            assert root["hands"][SEATS.index(seat)] == mask(state.hand(seat))
            assert root["board"]["phase"] == PHASES[state.phase]
            assert same_board(root["board"], state)


@pytest.mark.parametrize("trusting", [False, True])
def test_a_rollouts_tricks_are_told_as_the_plain_rules_play_them(trusting):
    start = deal(5, level=2)
    search = Search(start.view("A"), Chance(0), Budget(20, 8, 100), trusting)
    futures = search.futures(start.legal()[0])
    whole = [w for w in range(0, WORLDS, 16) if futures.played >> 10 * WORLDS + w & 1]
    assert len(whole) > 5
    for world in whole:
        bits = [1 << trick * WORLDS + world for trick in range(11)]
        a, b = (
            [card for bit in bits for card in DECK if futures.played_by(seat, [INDEX[card]]) & bit]
            for seat in (0, 1)
        )
        state = arranged(" ".join(a), " ".join(b), start.decree, level=2)
        for bit, *cards in zip(bits, a, b, strict=True):
            seen, marker = len(state.events), state.path.marker
            for _ in SEATS:
                state = state.play(f"{state.to_act[0]} {cards[state.to_act[0] == 'B']}")
            told = {event.kind: event for event in state.events[seen:]}
            step = told.get("move") or told["off"]
            assert futures.sent_to([marker + step.number]) & bit
            assert futures.won_by(SEATS.index(step.seat)) & bit
            assert futures.trump(INDEX[start.decree] // 10) & bit
            assert bool(futures.gem & bit) == ("gem" in told)
            assert bool(futures.off & bit) == ("off" in told)


def held(beliefs, card):
    return sum(weight for hand, weight in beliefs.items() if hand & mask([card]))


def test_beliefs_take_in_voids_gifts_and_swaps():
    start = arranged(
        "D2 D3 D4 D5 D6 D7 D10 S10", "R1 R2 R3 R4 R5 R6 R8 R9 R10 S2 S4", "R7", rules="full"
    )
    state = after(start, "A D7", "A give S10", "B give R1", "B S2")
    state = after(state, "A D3", "A foxes B", "B swap R2", "B S4")
    beliefs, _ = every_guess(state.view("A"))
    assert held(beliefs, "S10") == held(beliefs, "R7") == pytest.approx(1)
    assert held(beliefs, "D1") == held(beliefs, "R1") == held(beliefs, "R2") == 0
    assert 0 < held(beliefs, "R9") < 1


def test_a_missed_gem_makes_a_card_unlikely_but_not_impossible():
    # The Dove 8 would have taken the last gem. The 7 would have done as little as the 1.
    start = arranged("D4", "D1", "S1", board=board("0 0 0 0 0 0 1 0", -4, tiles=1))
    beliefs, _ = every_guess(after(start, "A D4", "B D1").view("A"))
    assert 0 < held(beliefs, "D8") < 0.8 * held(beliefs, "D7")


def test_all_habits_at_once_choose_as_each_does_alone():
    workspace = position.open_workspace("full")
    for state in played(3, rules="full", level=3).states[:40:3]:
        view = state.view(state.to_act[0])
        root, rules = every_guess(view)[1], read_rules(view.options, view.first)
        for lane in range(3 * styles.HABITS):
            alone, together = both_ways(root, rules, workspace, lane, 0), workspace["likings"][-1]
            assert together[lane] == pytest.approx(alone, abs=0.01)


def test_a_search_does_not_depend_on_the_searches_before_it():
    views = [state.view(state.to_act[0]) for state in played(2, level=2).states[4:40:5]]

    def race(view):
        return Search(view, Chance(0), Budget(100, 16, 3000, 32)).race()

    warm = list(map(race, views))
    for view, values in zip(views, warm, strict=True):
        with ThreadPoolExecutor(1) as fresh:  # a new thread has new tables
            assert fresh.submit(race, view).result() == values


def test_the_own_exp_and_logit_are_close_to_the_real_ones():
    for x in (-4, -0.5, 0, 2):
        assert intrinsics.exp(x) == pytest.approx(math.exp(x), rel=0.01)
    for p in (0.02, 0.3, 0.5, 0.97):
        assert intrinsics.logit(p) == pytest.approx(math.log(p / (1 - p)), abs=0.02)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"level": 3}, "basic"),
        ({"rules": "full"}, "full"),
        ({"level": "gentle"}, "any-basic"),
        ({"rules": "full", "abilities": False}, "any-basic"),
        ({"rules": "full", "board": LARGEST}, "any-full"),
    ],
)
def test_each_game_has_a_network_of_the_right_shape(options, name):
    assert position.network_for(Options.read(options)) == name
    assert policy.ALL_ROWS == layout.COMPANIES
    for of_habit in (False, True):
        weights = position.load_weights(name + "-habits" * of_habit)
        assert weights.shape == (layout.ROWS, intrinsics.LANES)
        assert np.isfinite(weights).all()
        assert not weights[policy.BLANK].any()
        assert (np.abs(weights[layout.COMPANIES :]).max(axis=1) > 0.01).tolist() == [of_habit] * 48


def sample_games():
    kinds = (
        (("expert", "random"), {"rules": "basic", "level": 2}),
        (("medium", "medium"), {"rules": "full", "board": LARGEST}),
        (("expert", "random"), {"rules": "full", "board": LARGEST | {"tiles": 1}}),
        (("random", "medium"), {"rules": "full", "board": SMALLEST}),
    )
    return " ".join(move for bots, options in kinds for move in played(4, bots, **options).moves)


def test_a_plain_processor_with_bounds_checks_plays_the_same_twice(tmp_path):
    """The second process starts from the first one's cache."""
    code = "from tests.duet.test_kernels import sample_games; print(sample_games())"
    env = os.environ | {
        "NUMBA_CACHE_DIR": str(tmp_path),
        "NUMBA_BOUNDSCHECK": "1",
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_OPT": "1",
    }
    root, games = Path(__file__).parents[2], sample_games()
    stamps = []
    for _ in range(2):
        run = subprocess.run(
            [sys.executable, "-c", code], env=env, cwd=root, capture_output=True, text=True
        )
        assert run.stdout.splitlines() == [games], run.stderr
        stamps.append({path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")})
    assert stamps[0] == stamps[1] != {}
