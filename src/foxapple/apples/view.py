"""What a seat knows in 22 Apples: the whole position, once the tokens are face up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from foxapple.apples.drawing import as_svg, as_text
from foxapple.apples.orchard import LONG
from foxapple.apples.outcome import Event, Result
from foxapple.core.game import Json, Seat

if TYPE_CHECKING:
    from foxapple.apples.state import State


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

    def veiled(self) -> View:
        return self

    def __str__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str:
        return as_svg(self)

    def to_json(self) -> Json:
        state = self.state
        baskets = state.baskets if state else ((0, 0), (0, 0))
        return {
            "legal": list(self.legal),
            "rash": list(self.rash),
            "to_act": list(self.to_act),
            "result": self.result and self.result.to_json(),
            "events": [{"n": n, **event.to_json()} for n, event in enumerate(self.events)],
            "position": state and str(state),
            "width": state.width if state else LONG[0],
            "cells": list(state.cells) if state else ["?"] * (LONG[0] * LONG[1]),
            "picker": state and state.picker,
            "beside": state and state.beside,
            "dog": state and state.dog,
            "dog_to_move": bool(state and state.dog_to_move),
            "baskets": {"A": list(baskets[0]), "B": list(baskets[1])},
        }
