"""Ratings of players and of puzzle solvers, by OpenSkill's Bradley–Terry model.

The scale is Elo's: 400 points are odds of ten to one. Rivals and puzzles have measured ratings
that never move. Every function is pure, and a list may be rated in parts.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

LOGIT = 400 / math.log(10)
"""The points in one unit of log odds."""
DRIFT = 10.0
"""How far a person's strength may move from one game to the next, since people learn."""
EASIER = 150
"""How far below a solver's rating the next puzzle is, so that they solve about seven in ten."""


class Rating(NamedTuple):
    """A strength, the standard deviation of its error, and the number of games behind it."""

    points: float
    spread: float
    games: int = 0

    @property
    def interval(self) -> tuple[int, int]:
        """Where the true strength lies, 19 times in 20."""
        return round(self.points - 1.96 * self.spread), round(self.points + 1.96 * self.spread)


class Played(NamedTuple):
    """A game: the rival's rating, the player's `Game.advantage`, and a score of 0, 0.5 or 1."""

    rival: float
    advantage: float
    score: float


NEWCOMER = Rating(900, 400)
NEW_SOLVER = Rating(1000, 300)


def rate(games: Iterable[Played], before: Rating = NEWCOMER, drift: float = DRIFT) -> Rating:
    """Return the rating after these games, oldest first. A bot, which cannot learn, has no `drift`.

    >>> rate([Played(900, 0, 1)]).points > rate([Played(900, 200, 1)]).points > NEWCOMER.points
    True
    """
    from openskill.models import BradleyTerryFull  # late: most commands rate nobody

    # Its usual `gamma` slows the narrowing of a rating, which suits games of many players.
    model = BradleyTerryFull(beta=LOGIT / math.sqrt(2), tau=drift, gamma=lambda *_: 1.0)
    player, count = model.rating(before.points, before.spread), before.games
    for rival, advantage, score in games:
        fixed = model.rating(rival - advantage, 1)
        ranks = [2.0 - score, 1.0 + score]
        [player], _ = model.rate([[player], [fixed]], ranks=ranks)
        count += 1
    return Rating(player.mu, player.sigma, count)


def rate_solver(tries: Iterable[tuple[float, bool]], before: Rating = NEW_SOLVER) -> Rating:
    """Return a puzzle rating, from each puzzle's rating and whether the first try solved it."""
    return rate((Played(puzzle, 0, solved) for puzzle, solved in tries), before)


def expected_score(lead: float) -> float:
    """Return the share of games won by one who is `lead` points stronger.

    >>> round(expected_score(400), 2)
    0.91
    """
    return 1 / (1 + math.exp(-lead / LOGIT))


def even_rival(rating: Rating, ladder: Mapping[str, int], advantage: float = 0) -> str:
    """Return the one of `Game.ladder` who gives the most even game, with this `advantage`."""
    return min(ladder, key=lambda name: abs(ladder[name] - rating.points - advantage))


def next_puzzle_rating(rating: Rating) -> float:
    """Return the rating to ask ``find_drill`` for."""
    return rating.points - EASIER
