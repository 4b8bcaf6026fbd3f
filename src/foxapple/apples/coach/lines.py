"""Best play from a position. It depends on exact values alone, never on what was searched before.

So a hint, a review and a puzzle show the same line, and draw the same reason from it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from foxapple.apples.bots import strategy
from foxapple.apples.coach.faults import Line
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.errors import FoxappleError
from foxapple.core.seats import Seat, other

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

NEAR = 8
"""The takes within which the coach counts to the end. Further off, that costs too much."""


@contextmanager
def bounded_search(state: State, work: int) -> Iterator[Search]:
    """Open a search that gives up, rather than hold a table for minutes on a contrived position."""
    search = open_search(state)
    try:
        with search.until(work):
            yield search
    except OutOfWork:
        raise FoxappleError("error.apples.too-deep") from None


def near_win(search: Search, state: State, seat: Seat, value: int) -> int | None:
    """Return the takes, both sides' counted, in which `seat` wins `value`, if that is `NEAR`."""
    near = value > 0 and search.gains(state, seat, value, NEAR)
    return search.length(state, seat, value) if near else None


def first_keeping(search: Search, state: State, moves: Sequence[str], value: int) -> str:
    """Return the first of `moves` that keeps the position's `value`, and wins soonest if near."""
    return search.first(state, moves, value, near_win(search, state, state.turn, value))


def best_move(search: Search, state: State, value: int) -> str:
    """Return the move of best play: the winner hurries, and the loser holds out."""
    moves = sorted(state.legal(), key=lambda m: (state.overflows(m), -strategy.appeal(state, m)))
    if near_win(search, state, other(state.turn), -value):
        keeping = search.keeping(state, value)
        moves = [move for move in moves if move in keeping]
        return strategy.longest_defences(search, state, moves, -value)[0]
    return first_keeping(search, state, moves, value)


def line_from(search: Search, state: State, move: str) -> Line:
    """Return `move`, followed by best play to the end."""
    moves, now = [move], state.play(move)
    value = search.value(now, "A")
    while not now.result:
        moves.append(best_move(search, now, value if now.turn == "A" else -value))
        now = now.play(moves[-1])
    return Line(state, moves)
