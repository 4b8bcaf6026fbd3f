"""The searches that hints, comparisons and reviews share, each within a limit on its work."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from foxapple.apples.bots import strategy
from foxapple.apples.coach.faults import Line, fault
from foxapple.apples.coach.words import joined, move_name, outcome_name, words
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.errors import FoxappleError
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

STEP_WORK = 500_000
"""The work for finding the quickest move of a line. Past it, any move of the best value will do."""


@contextmanager
def bounded_search(state: State, work: int) -> Iterator[Search]:
    """Open a search that gives up, rather than hold a table for minutes on a contrived position."""
    search = open_search(state)
    try:
        with search.until(work):
            yield search
    except OutOfWork:
        raise FoxappleError("error.apples.too-deep") from None


def line_from(search: Search, state: State, move: str | None = None) -> Line:
    """Return `move`, or else the best one, followed by best play."""
    if move is None:
        return Line(state, strategy.best_line(search, state, STEP_WORK))
    return Line(state, [move, *strategy.best_line(search, state.play(move), STEP_WORK)])


def why_worse(played: Line, better: Line, value: int, best: int) -> Message:
    """Say what is wrong with a move of this `value`, and what the better one would have gained."""
    change = f"instead.{outcome_name(best)}-to-{outcome_name(value)}"
    return joined(fault(played, better), words(change, move=move_name(better.start, better.move)))
