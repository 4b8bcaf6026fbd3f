"""What a coach says: a hint before a move, and a verdict after it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypedDict

from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.locales import Message, MessageJson

Grade: TypeAlias = Literal["best", "good", "forced", "slip", "mistake", "decisive"]


class HintJson(TypedDict):
    move: str
    reason: MessageJson
    moves: dict[str, Json]


class VerdictJson(TypedDict):
    number: int
    seat: Seat
    move: str
    verdict: Grade
    reason: MessageJson
    standing: float
    cost: float
    better: str | None
    line: list[str]


@dataclass(frozen=True, slots=True)
class Hint:
    """The coach's move, its reason, and the outcome of every legal move."""

    move: str
    reason: Message
    moves: Mapping[str, Json] = field(default_factory=dict)

    def to_json(self) -> HintJson:
        return {"move": self.move, "reason": self.reason.to_json(), "moves": dict(self.moves)}


@dataclass(frozen=True, slots=True)
class Verdict:
    """The coach's judgement of one move of a game.

    `standing` is the game's worth after the move, on the game's own scale: seat A's exact value,
    or a team's chance to win. `cost` is how much of it the move threw away, and `line` is the
    `better` move followed by best play.
    """

    number: int
    seat: Seat
    move: str
    verdict: Grade
    reason: Message
    standing: float
    cost: float = 0
    better: str | None = None
    line: tuple[str, ...] = ()

    def to_json(self) -> VerdictJson:
        return {
            "number": self.number,
            "seat": self.seat,
            "move": self.move,
            "verdict": self.verdict,
            "reason": self.reason.to_json(),
            "standing": self.standing,
            "cost": self.cost,
            "better": self.better,
            "line": list(self.line),
        }
