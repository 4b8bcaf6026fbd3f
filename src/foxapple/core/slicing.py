"""How a long search lets others have a turn: it calls `checkpoint` between slices of its work."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

BETWEEN_SLICES: ContextVar[Callable[[], None] | None] = ContextVar("between_slices", default=None)
"""What a scheduler wants called at each checkpoint of the search that it is running."""


def checkpoint() -> None:
    """Wait here if others are to have a turn, or raise if nobody awaits this search any more.

    Call it every few hundredths of a second, holding no lock. Outside a scheduler it does nothing.
    """
    if pause := BETWEEN_SLICES.get():
        pause()
