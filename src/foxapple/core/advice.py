"""What a coach says: a hint before a move, a verdict after it, and a lesson after the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, TypedDict

from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat, resigner
from foxapple.locales import Message, MessageJson

Grade: TypeAlias = Literal["best", "good", "forced", "slip", "mistake", "decisive"]

MIDDLING = "medium"
"""The bot whose strength a review assumes of both players, unless it is given another."""
MUCH, SOME = 0.15, 0.05
"""The least loss of chance that makes a turning move, and the least for a seat's costliest.
Between beginners, who let each other off, few moves lose much."""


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
    played_line: list[str]
    praise: bool
    chance: float
    chance_lost: float
    turning: bool
    idea: str | None


class ComparisonJson(TypedDict):
    move: str
    best: str
    reason: MessageJson
    cost: float
    line: list[str]
    played_line: list[str]
    chance_lost: float


class TakeawayJson(TypedDict):
    lesson: MessageJson
    number: int | None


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
    `better` move followed by best play. `played_line` is the move itself followed by best play,
    given wherever `line` is. `praise` marks a hard move that was found; `reason` then says why.

    The rest is about people, not perfect play. `chance` is seat A's or the team's chance to win
    after the move, between players of the review's level, and `chance_lost` is how much of the
    mover's chance it threw away. `turning` is set by `mark_turning`. `idea` is the one
    of the game's ``puzzles.IDEAS`` that the move missed.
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
    played_line: tuple[str, ...] = ()
    praise: bool = False
    chance: float = 0.5
    chance_lost: float = 0
    turning: bool = False
    idea: str | None = None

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
            "played_line": list(self.played_line),
            "praise": self.praise,
            "chance": self.chance,
            "chance_lost": self.chance_lost,
            "turning": self.turning,
            "idea": self.idea,
        }


def mark_turning(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Mark the two moves of each seat that lost it the most chance, if they lost enough."""
    turning: set[int] = set()
    for seat in SEATS:
        costly = [each for each in verdicts if each.seat == seat and each.chance_lost >= SOME]
        costly.sort(key=lambda each: (each.chance_lost, each.number))
        turning.update(each.number for each in costly[-2:] if each.chance_lost >= MUCH)
        turning.update(each.number for each in costly[-1:])
    return [replace(each, turning=each.number in turning) for each in verdicts]


def mistakes(verdicts: Sequence[Verdict], cooperative: bool) -> list[Verdict]:
    """Return the moves that lost a person a real chance, and for which there was a better one.

    A cooperative game's grades are about chances already; a duel's are about perfect play.
    """

    def costly(each: Verdict) -> bool:
        fault = each.verdict in ("slip", "mistake", "decisive")
        return each.turning or (fault and (cooperative or each.chance_lost >= SOME))

    return [each for each in verdicts if costly(each) and each.better and not resigner(each.move)]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The answer to "Why not this one?": a legal move set against the coach's own.

    `cost` is on the scale of a `Verdict`, and is 0 if the move is as good. `line` starts with
    `best`, and `played_line` with `move`. Both go on with best play, as far as the view can tell.
    Where `cost` is exact, `chance_lost` tells of a move that is clearly worse for a person.
    """

    move: str
    best: str
    reason: Message
    cost: float = 0
    line: tuple[str, ...] = ()
    played_line: tuple[str, ...] = ()
    chance_lost: float = 0

    def to_json(self) -> ComparisonJson:
        return {
            "move": self.move,
            "best": self.best,
            "reason": self.reason.to_json(),
            "cost": self.cost,
            "line": list(self.line),
            "played_line": list(self.played_line),
            "chance_lost": self.chance_lost,
        }


@dataclass(frozen=True, slots=True)
class Takeaway:
    """One lesson from a game, and the `number` of the move that shows it best, if any does."""

    lesson: Message
    number: int | None = None

    def to_json(self) -> TakeawayJson:
        return {"lesson": self.lesson.to_json(), "number": self.number}
