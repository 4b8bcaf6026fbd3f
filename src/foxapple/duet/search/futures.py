"""The rest of the round after one move, in many guessed worlds of equal weight.

A *set of tricks* is one long integer, with bit `trick * WORLDS + world` for each trick of each
world. Trick 0 is the one in play. So `futures.gem & NOW` picks out the worlds in which this trick
gathers a gem, and `chance` tells how many they are.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any

import numpy as np

from foxapple.duet.search.layout import REACH, START, TOLD_WORLDS, TRICKS
from foxapple.kernel import helper, kernel
from foxapple.kernel.arguments import Array, IntMatrix
from foxapple.kernel.intrinsics import clip

WORLDS = TOLD_WORLDS
NOW = (1 << WORLDS) - 1
NEXT = NOW << WORLDS
LATER = (1 << TRICKS * WORLDS) - 1 - NOW

_FARTHEST = START + REACH  # the farthest space that a trick can aim at, past an end
# The rows of a chart. Each is a set of tricks, as bytes.
_CARDS, _TRUMP, _WINNER, _GEM, _OFF, _SPACE = 0, 60, 63, 65, 66, 67
_ROWS = _SPACE + 2 * _FARTHEST + 1
_Chart = Annotated[Any, Array(np.dtype(np.uint8), 2)]


def mean(tricks: int) -> float:
    """Return how many of these tricks a world has on average."""
    return tricks.bit_count() / WORLDS


def worlds_with(tricks: int) -> int:
    """Return the present trick of each world that has any of these tricks."""
    for shift in (8, 4, 2, 1):
        tricks |= tricks >> shift * WORLDS
    return tricks & NOW


def chance(tricks: int) -> float:
    """Return the chance of at least one of these tricks."""
    return mean(worlds_with(tricks))


def after(tricks: int) -> int:
    """Return the tricks that follow these."""
    return tricks << WORLDS


class Futures:
    """Sets of tricks, by what happens in them. Cards and seats are numbered as in `layout`."""

    def __init__(self, told: Any) -> None:
        """Read a row for each world of the numbers that `engine.tell` packs."""
        self._chart = np.zeros((_ROWS, TRICKS * WORLDS // 8), np.uint8)
        self._rows: dict[int, int] = {}
        draw_chart(told, self._chart)
        self.gem, self.off = self._row(_GEM), self._row(_OFF)
        self.played = self.won_by(0) | self.won_by(1)

    def won_by(self, seat: int) -> int:
        return self._row(_WINNER + seat)

    def trump(self, suit: int) -> int:
        return self._row(_TRUMP + suit)

    def played_by(self, seat: int, cards: Iterable[int]) -> int:
        return reduce(or_, (self._row(_CARDS + 30 * seat + card) for card in cards))

    def with_card(self, card: int) -> int:
        return self.played_by(0, [card]) | self.played_by(1, [card])

    def won_with(self, card: int) -> int:
        return self.played_by(0, [card]) & self.won_by(0) | self.played_by(1, [card]) & self.won_by(
            1
        )

    def sent_to(self, spaces: Iterable[int]) -> int:
        """Return the tricks that aim at any of these spaces, even past an end. The start is 0."""
        return reduce(or_, (self._row(_SPACE + _FARTHEST + space) for space in spaces), 0)

    def off_at(self, side: int) -> int:
        """Return the tricks that run off A's end (side -1) or B's (1)."""
        return self.off & self.sent_to(range(side, side * (_FARTHEST + 1), side))

    def _row(self, index: int) -> int:
        if index not in self._rows:
            self._rows[index] = int.from_bytes(self._chart[index].tobytes(), "little")
        return self._rows[index]


@helper
def _mark(chart: Any, index: int, bit: int, happened: int) -> None:
    chart[index, bit >> 3] |= happened << (bit & 7)


@kernel
def draw_chart(told: IntMatrix, chart: _Chart) -> None:
    """Set each trick's bit in the rows of what happened in it."""
    for world in range(WORLDS):
        for trick in range(TRICKS):
            packed, bit = told[world, trick], trick * WORLDS + world
            played = packed >> 56
            _mark(chart, _CARDS + (packed & 255), bit, played)
            _mark(chart, _CARDS + 30 + (packed >> 8 & 255), bit, played)
            _mark(chart, _TRUMP + (packed >> 16 & 255), bit, played)
            _mark(chart, _WINNER + (packed >> 24 & 255), bit, played)
            _mark(chart, _SPACE + (packed >> 32 & 255), bit, played)
            _mark(chart, _GEM + (packed >> 48 & 1), bit, clip(packed >> 40 & 257, 0, 1))
