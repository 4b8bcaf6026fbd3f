"""Requests that need the other player's consent, as data with an identity."""

from __future__ import annotations

from typing import Literal, TypeAlias

from msgspec import Struct

from foxapple.core.seats import Seat

RequestKind: TypeAlias = Literal["undo", "resign", "rematch", "coach"]
RequestEnding: TypeAlias = Literal["accepted", "declined", "withdrawn", "lapsed"]


class Request(Struct, frozen=True):
    """One seat's wish to undo, give up, play again, or change who has hints."""

    kind: RequestKind
    by: Seat = "A"
    same_deal: bool = False
    seats: tuple[Seat, ...] = ()
    """The seats that are to have hints."""
    id: int = 0
    """The table's version when the request was made. An answer names it."""
    ending: RequestEnding | None = None
    ended: int = 0
    """The table's version when the request ended."""

    @property
    def terms(self) -> tuple[RequestKind, bool, tuple[Seat, ...], Seat | None]:
        """What would happen. Each seat's undo takes back its own move, so two undos differ."""
        return self.kind, self.same_deal, self.seats, self.by if self.kind == "undo" else None
