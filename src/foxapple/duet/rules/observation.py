"""What a seat knows in the Duet. Whatever is not listed here cannot leak."""

from __future__ import annotations

from dataclasses import dataclass

from foxapple.core.seats import Seat
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import Event, Result
from foxapple.duet.rules.path import Path
from foxapple.duet.rules.position import Phase


@dataclass(frozen=True, slots=True)
class Observation:
    """One seat's hand, the open table, and that seat's memory. A spectator has no hand."""

    seat: Seat | None
    legal: tuple[str, ...]
    to_act: tuple[Seat, ...]
    result: Result | None
    options: Options
    first: Seat
    round: int
    phase: Phase
    path: Path
    decree: str | None
    """None only while a table pauses between rounds."""
    hand: tuple[str, ...]
    counts: tuple[int, int]
    """The sizes of A's and B's hands."""
    leader: Seat
    trick: tuple[str, ...]
    """The cards on the table, the leader's first."""
    gift: str | None
    """The card that this seat has committed. It stays in `hand` until the gifts cross."""
    events: tuple[Event, ...]
    hands: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    """Both hands, only in a look back at a finished game."""
