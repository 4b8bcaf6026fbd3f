"""What the rules report: the events of a game, and how it ended."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from foxapple.apples.rules.orchard import GOAL, token_name
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Names, Seat, other
from foxapple.core.state import filled_fields
from foxapple.locales import Message

Basket: TypeAlias = tuple[int, int]
"""Green and red apples."""


class Event(NamedTuple):
    kind: Literal["take", "dog", "dog-leaves", "resign"]
    seat: Seat
    square: str | None = None
    token: str | None = None

    def message(self, names: Names) -> Message:
        token = token_name(self.token) if self.token else ""
        key = f"event.apples.{self.kind}"
        return Message.of(key, name=names[self.seat], square=self.square or "", token=token)

    def to_json(self) -> Json:
        return filled_fields(self)


@dataclass(frozen=True, slots=True)
class Result:
    """The winner (none in a draw), why, and the series points that the winner gains."""

    winner: Seat | None
    reason: Literal["overflow", "exact", "stranded", "resigned"]
    points: int

    @property
    def winners(self) -> tuple[Seat, ...]:
        return (self.winner,) if self.winner else ()

    def points_for(self, seat: Seat) -> int:
        return self.points if self.winner == seat else 0

    def message(self, names: Names) -> Message:
        if self.winner is None:
            return Message.of("result.apples.draw")
        winner, loser = names[self.winner], names[other(self.winner)]
        return Message.of(f"result.apples.{self.reason}", winner=winner, loser=loser)

    def to_json(self) -> Json:
        return {"winner": self.winner, "reason": self.reason, "points": self.points}


def judge(baskets: tuple[Basket, Basket], stranded: bool) -> Result | None:
    """Return the result if the game has ended, checking the three endings in the rules' order."""
    for seat, basket in zip(SEATS, baskets, strict=True):
        if max(basket) > GOAL:
            return Result(other(seat), "overflow", 1)
        if basket == (GOAL, GOAL):
            return Result(seat, "exact", 2)
    if not stranded:
        return None
    lead = sum(baskets[0]) - sum(baskets[1])
    return Result(None, "stranded", 0) if lead == 0 else Result(SEATS[lead < 0], "stranded", 1)
