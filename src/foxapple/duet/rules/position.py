"""Where everything lies in a game of the Duet. `turns` changes it, and `State` wraps both."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from foxapple.core.seats import SEATS, Seat, read_seat
from foxapple.duet.rules.cards import DECK
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import Event, Result
from foxapple.duet.rules.path import Path

Phase: TypeAlias = Literal["play", "foxes", "swap", "give", "move", "forest", "pause", "over"]


@dataclass(frozen=True)
class Position:
    """The cards, the path and the choice that is awaited, with both hands and the later deals."""

    options: Options
    first: Seat
    deals: tuple[tuple[str, ...], ...] = field(repr=False)
    path: Path
    round: int = 0
    hands: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    decree: str = DECK[0]
    leader: Seat = "A"
    trick: tuple[str, ...] = ()
    phase: Phase = "play"
    to_act: tuple[Seat, ...] = ()
    gifts: tuple[str | None, str | None] = (None, None)
    result: Result | None = None
    events: tuple[Event, ...] = field(default=(), repr=False)

    def hand(self, seat: Seat) -> tuple[str, ...]:
        return self.hands[(seat if seat in SEATS else read_seat(seat)) == "B"]
