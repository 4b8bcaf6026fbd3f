"""What a seat knows in the Duet. Whatever is not listed here cannot leak."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, TypeAlias

from foxapple.core.game import Json, Seat
from foxapple.duet.drawing import as_svg, as_text
from foxapple.duet.options import Options
from foxapple.duet.outcome import Event, Result
from foxapple.duet.path import Path

Phase: TypeAlias = Literal["play", "foxes", "swap", "give", "move", "forest", "pause", "over"]


@dataclass(frozen=True, slots=True)
class View:
    """One seat's hand, the open table, and that seat's memory. A spectator has no hand."""

    game: ClassVar[str] = "duet"
    rash: ClassVar[tuple[str, ...]] = ()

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

    @property
    def round_start(self) -> int:
        """Where in `events` this round's deal is."""
        events, start = self.events, len(self.events) - 1
        while events[start].kind != "deal":
            start -= 1
        return start

    def veiled(self) -> View:
        return replace(
            self,
            legal=(),
            to_act=(),
            round=self.round - 1,
            phase="pause",
            decree=None,
            hand=(),
            counts=(0, 0),
            events=self.events[: self.round_start],
        )

    def __str__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str:
        return as_svg(self)

    def to_json(self) -> Json:
        """Of the events, only this round's: the cards of earlier ones have been reshuffled."""
        start = self.round_start
        events = enumerate(self.events[start:], start)
        data = self.path.to_json() | {
            "legal": list(self.legal),
            "to_act": list(self.to_act),
            "result": self.result and self.result.to_json(),
            "round": self.round,
            "phase": self.phase,
            "decree": self.decree,
            "counts": {"A": self.counts[0], "B": self.counts[1]},
            "leader": self.leader,
            "trick": list(self.trick),
            "switches": self.options.switches,
            "board": self.options.board.to_json(),
            "events": [{"n": n, **event.to_json()} for n, event in events if event.kind != "hand"],
        }
        if self.seat:
            data |= {"hand": list(self.hand), "gift": self.gift}
        if self.hands:
            data["hands"] = {"A": list(self.hands[0]), "B": list(self.hands[1])}
        return data
