"""A seat's view of the Duet, as pages, bots and coaches get it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar, NotRequired

from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.core.state import ViewJson, view_json
from foxapple.duet.rules.drawing import as_svg, as_text
from foxapple.duet.rules.observation import Observation
from foxapple.duet.rules.outcome import score_parts
from foxapple.duet.rules.path import PathJson
from foxapple.duet.rules.position import Phase
from foxapple.duet.rules.winnable import why_unwinnable
from foxapple.locales import MessageJson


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
    score_parts: NotRequired[dict[str, int]]
    unwinnable: NotRequired[MessageJson]


@dataclass(frozen=True, slots=True)
class View(Observation):
    """What one seat has observed, which can be drawn or sent as JSON."""

    game: ClassVar[str] = "duet"
    rash: ClassVar[tuple[str, ...]] = ()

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
        if self.result and self.result.won:
            base, cards = self.options.board.score, sum(self.counts)
            data["score_parts"] = score_parts(base, cards, self.round, self.path.tiles)
        if self.options.own_board and (why := why_unwinnable(self.options)):
            data["unwinnable"] = why.to_json()
        return data
