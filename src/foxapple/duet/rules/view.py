"""What a seat knows in the Duet. Whatever is not listed here cannot leak."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NotRequired, TypeAlias

from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.core.state import ViewJson, view_json
from foxapple.duet.rules.drawing import as_svg, as_text
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import Event, Result
from foxapple.duet.rules.path import Path, PathJson

Phase: TypeAlias = Literal["play", "foxes", "swap", "give", "move", "forest", "pause", "over"]


class DuetViewJson(ViewJson, PathJson):
    round: int
    phase: Phase
    decree: str | None
    counts: dict[Seat, int]
    leader: Seat
    trick: list[str]
    switches: Json
    board: Json
    hand: NotRequired[list[str]]
    gift: NotRequired[str | None]
    hands: NotRequired[dict[Seat, list[str]]]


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

    def before_deal(self) -> View:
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

    def to_json(self) -> DuetViewJson:
        """Return the view with this round's events only: earlier cards have been reshuffled."""
        start = self.round_start
        events = enumerate(self.events[start:], start)
        told = [{"n": n, **event.to_json()} for n, event in events if event.kind != "hand"]
        data: DuetViewJson = {
            **view_json(self, told),
            **self.path.to_json(),  # type: ignore[typeddict-item]  # it asks for the optional keys
            "round": self.round,
            "phase": self.phase,
            "decree": self.decree,
            "counts": {"A": self.counts[0], "B": self.counts[1]},
            "leader": self.leader,
            "trick": list(self.trick),
            "switches": self.options.switches,
            "board": self.options.board.to_json(),
        }
        if self.seat:
            data["hand"], data["gift"] = list(self.hand), self.gift
        if self.hands:
            data["hands"] = {"A": list(self.hands[0]), "B": list(self.hands[1])}
        return data
