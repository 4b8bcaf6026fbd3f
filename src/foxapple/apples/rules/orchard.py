"""The pieces and the two shapes of orchard. Squares are numbered row by row from 0."""

from __future__ import annotations

from collections import Counter
from functools import cache

from foxapple.locales import Message

GOAL = 11
COLOURS = "gr"
SQUARE = (5, 5)
LONG = (3, 8)
"""Width and height."""

BOX = tuple(f"{colour}{apples}" for colour in COLOURS for apples in "555533322111")
ROTTEN_OUT = ("g5", "g1", "r5", "r1")
NEVER_SWAPPED = Counter(BOX) - Counter(ROTTEN_OUT)
"""The twenty tokens that are in every game, with rotten fruit or without."""
BROWN_FACES = ("g2", "g2", "g4", "g4", "r2", "r2", "r4", "r4")
"""Our own default: the printed rules do not show the brown tokens' faces."""


def square_name(index: int, width: int) -> str:
    return f"{'abcde'[index % width]}{index // width + 1}"


@cache
def square_names(width: int, height: int) -> tuple[str, ...]:
    return tuple(square_name(index, width) for index in range(width * height))


@cache
def in_line(width: int, height: int, picker: int | None, beside: int | None) -> tuple[int, ...]:
    """Return the squares that a picker reaches from its square, or from beside a row."""
    squares = range(width * height)
    if picker is None:
        return tuple(index for index in squares if index // width == beside)
    row, column = divmod(picker, width)
    return tuple(index for index in squares if (index // width == row) != (index % width == column))


def token_name(token: str) -> Message:
    """Return a token in words: ``g3`` is "3 green apples"."""
    return Message.of(f"token.{token[0]}", count=int(token[1]))
