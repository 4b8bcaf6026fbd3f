"""What a seat knows in 22 Apples: the whole position, once the tokens are face up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from foxapple.apples.rules.drawing import as_svg, as_text
from foxapple.apples.rules.orchard import LONG
from foxapple.apples.rules.outcome import Event, Result
from foxapple.core.seats import Seat
from foxapple.core.state import ViewJson, view_json

if TYPE_CHECKING:
    from foxapple.apples.rules.state import State


class ApplesViewJson(ViewJson):
    position: str | None
    width: int
    cells: list[str | None]
    picker: int | None
    beside: int | None
    dog: int | None
    dog_to_move: bool
    baskets: dict[Seat, list[int]]


@dataclass(frozen=True, slots=True)
class View:
    """A seat's moves and the position. `state` is none until the long orchard's row is chosen."""

    game: ClassVar[str] = "apples"

    seat: Seat | None
    legal: tuple[str, ...]
    to_act: tuple[Seat, ...]
    result: Result | None
    events: tuple[Event, ...]
    state: State | None

    @property
    def rash(self) -> tuple[str, ...]:
        """The takes that overflow, if a safe one exists."""
        losing = tuple(filter(self.state.overflows, self.legal)) if self.state else ()
        return losing if len(losing) < len(self.legal) else ()

    def before_deal(self) -> View:
        return self

    def __str__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str:
        return as_svg(self)

    def to_json(self) -> ApplesViewJson:
        state = self.state
        baskets = state.baskets if state else ((0, 0), (0, 0))
        return {
            **view_json(self, [{"n": n, **e.to_json()} for n, e in enumerate(self.events)]),
            "position": str(state) if state else None,
            "width": state.width if state else LONG[0],
            "cells": list(state.cells) if state else ["?"] * (LONG[0] * LONG[1]),
            "picker": state.picker if state else None,
            "beside": state.beside if state else None,
            "dog": state.dog if state else None,
            "dog_to_move": bool(state and state.dog_to_move),
            "baskets": {"A": list(baskets[0]), "B": list(baskets[1])},
        }
