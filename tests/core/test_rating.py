import operator
from itertools import pairwise

import pytest

from foxapple.core.chance import Chance
from foxapple.core.handicap import even_step
from foxapple.core.rating import (
    NEW_SOLVER,
    NEWCOMER,
    Played,
    Rating,
    even_rival,
    expected_score,
    next_puzzle_rating,
    rate,
    rate_solver,
)
from foxapple.games import GAMES

LADDER = {f"rival {number}": 400 + 130 * number for number in range(12)}


def test_a_win_raises_a_draw_pulls_toward_the_rival_and_a_loss_lowers():
    lost, drawn, won = (rate([Played(1100, 0, score)]) for score in (0, 0.5, 1))
    assert lost.points < NEWCOMER.points < drawn.points < won.points
    assert rate([Played(700, 0, 0.5)]).points < NEWCOMER.points
    assert (won.games, rate([])) == (1, NEWCOMER) and won.spread < NEWCOMER.spread


def test_an_advantage_counts_as_a_weaker_rival():
    assert rate([Played(1100, 200, 1)]) == rate([Played(900, 0, 1)])
    assert even_rival(Rating(660, 50), LADDER) == "rival 2"
    assert even_rival(Rating(660, 50), LADDER, advantage=130) == "rival 3"


def test_a_list_may_be_rated_in_parts():
    games = [Played(800 + 10 * number, 0, number % 2) for number in range(20)]
    assert rate(games[7:], rate(games[:7])) == rate(games)


@pytest.mark.parametrize("truth", [450, 1100, 1750])
def test_even_rivals_lead_to_the_true_rating_and_the_interval_holds_it(truth):
    held = 0
    for player in range(20):
        rating, chance = NEWCOMER, Chance(player, truth)
        for _ in range(40):
            rival = LADDER[even_rival(rating, LADDER)]
            rating = rate(
                [Played(rival, 0, chance.random() < expected_score(truth - rival))], rating
            )
        low, high = rating.interval
        held += low <= truth <= high < low + 350
    assert held >= 17


def test_a_solver_gets_harder_puzzles_after_solving_and_easier_after_missing():
    missed, solved = (rate_solver([(1000, each)]) for each in (False, True))
    assert next_puzzle_rating(missed) < next_puzzle_rating(NEW_SOLVER) < next_puzzle_rating(solved)


def test_a_wider_gap_gets_more_help_of_every_kind():
    handicaps = GAMES["apples"].handicaps
    steps = [even_step(gap, handicaps) for gap in range(-100, 1500, 20)]
    assert steps == sorted(steps) and set(steps) == set(range(len(handicaps)))
    assert all(all(map(operator.le, less, more)) for less, more in pairwise(handicaps))
