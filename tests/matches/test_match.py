import random
import subprocess
import sys
from types import SimpleNamespace

import pytest

from foxapple.apples import Result
from foxapple.matches import BotError, Match, Tally, wilson

RANDOM = ("random", "random")


@pytest.mark.parametrize("game", ["apples", "duet"])
def test_starters_alternate_on_fresh_deals_that_ignore_the_bots(game):
    starts = [record.start for record in Match(game, RANDOM, 5, seed=1).records()]
    assert [start.first for start in starts] == list("ABABA")
    assert len({*starts, *(start.mirrored() for start in starts)}) == 10
    assert [r.start for r in Match(game, ("easy", "random"), 3, seed=1).records()] == starts[:3]
    assert next(Match(game, RANDOM, 1, seed=2).records()).start != starts[0]


@pytest.mark.parametrize(
    ("game", "options"), [("apples", {"long": True, "dog": True}), ("duet", {"rules": "full"})]
)
def test_duplicate_plays_each_deal_from_both_seats(game, options):
    starts = [record.start for record in Match(game, RANDOM, 7, options, 1, True).records()]
    assert [start.first for start in starts] == list("ABABABA")
    assert [start.mirrored() for start in starts[:6:2]] == starts[1::2]
    assert len(set(starts)) == 7 and not any(start.setting_up for start in starts)


def test_a_drawn_seed_repeats_the_match():
    match = Match("apples", RANDOM, 3)
    assert list(match.records()) == list(Match("apples", RANDOM, 3, seed=match.seed).records())


def test_a_class_gets_a_seed_for_each_game_and_leaves_the_random_module_alone():
    seeds = []

    class Bot:
        def __init__(self, seed):
            seeds.append(seed)

        def move(self, view):
            return random.choice(view.legal)

    before = random.getstate()
    assert Match("duet", (Bot, Bot), 3, seed=1).run().games == 3
    assert len(set(seeds)) == 6 and random.getstate() == before


def test_a_bot_cannot_give_its_partners_gift():
    class Cheat:
        def move(self, view):
            return "B give D1" if view.phase == "give" else view.legal[0]

    with pytest.raises(BotError, match=r"one of view\.legal") as caught:
        Match("duet", (Cheat, "easy"), 5, {"rules": "full"}, seed=1).run()
    assert (caught.value.seat, caught.value.record.state.phase) == ("A", "give")


def test_a_match_that_is_left_half_read_lets_python_exit():
    code = f"""
from foxapple.matches import Match
records = Match("apples", {RANDOM}, 1000).records(jobs=2)
next(records)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def tally_of(wins, paired):
    tally = Tally(cooperative=False, paired=paired)
    for won in wins:
        state = SimpleNamespace(result=Result("A" if won else "B", "overflow", 1), first="A")
        tally.add(SimpleNamespace(state=state, start=state))
    return tally


def test_wilson_gives_the_textbook_values():
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_twin_games_that_always_agree_count_as_one():
    twins = tally_of([True] * 60 + [False] * 40, paired=True)
    assert twins.interval == pytest.approx(wilson(0.6, 50))


@pytest.mark.parametrize("shares", [(0.4, 0, 0.6), (0.02, 0.88, 0.1), (0.25, 0.5, 0.25)])
def test_the_paired_interval_covers_the_true_rate(shares):
    """`shares` are the chances of a pair with no, one and two wins."""
    chance, truth, covered = random.Random(1), shares[1] / 2 + shares[2], 0
    for _ in range(300):
        pairs = chance.choices([(0, 0), (1, 0), (1, 1)], shares, k=30)
        low, high = tally_of([won for pair in pairs for won in pair], paired=True).interval
        covered += low <= truth <= high
    assert covered >= 0.92 * 300
