"""A fair game between unequals: what the weaker player is given, step by step."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Handicap(NamedTuple):
    """What the weaker seat gets in each game, and its measured worth in rating points."""

    points: int = 0
    second: bool = False
    """The stronger player takes first."""
    winnable: bool = False
    """The deal is one that the weaker seat can win."""
    take_backs: int = 0
    """Each goes back to before a move of one's own, also from the end of a lost game."""
    hints: int = 0


def even_step(gap: float, handicaps: Sequence[Handicap]) -> int:
    """Return the place in `Game.handicaps` that makes up best for `gap` rating points.

    >>> even_step(130, [Handicap(0), Handicap(100), Handicap(200)])
    1
    """
    return min(range(len(handicaps)), key=lambda step: abs(handicaps[step].points - gap))
