"""A game's journey and its daily, as data: the table that each stage lays, and its stars."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import TypedDict

from foxapple.core.parsing import Json, read_choice
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.locales import Message, MessageJson

DAILY = "daily"
PLAYER: Seat = "A"
"""The seat of whoever plays a stage. A second person takes the bot's place."""


class StageJson(TypedDict):
    id: str
    title: MessageJson
    picture: str
    rival: bool
    goals: list[MessageJson]


class EarnedJson(TypedDict):
    """What a finished game has brought. `goals` tells which of the stage's were met."""

    goals: list[bool]
    points: int
    moves: int


@dataclass(frozen=True, slots=True)
class Stage:
    """One game to win. Tables and progress store its `id`, so that must never change."""

    game: str
    id: str
    picture: str
    """An SVG file under the page's folder, without its ending."""
    options: Json
    bot: str
    deal: str = "random"
    first: Seat | None = None
    """None draws the starter."""
    rival: bool = False
    """Whether the bot goes by the stage's title and picture."""
    score: int | None = None
    """The points that earn the third star. With none, a game without an undo does."""
    lesson: str | None = None
    """The topic to learn first."""
    idea: Json = field(default_factory=dict)
    """A record's own fields and `moves`, and the `line` that shows the stage's idea there."""

    def words(self, *part: str) -> Message:
        """Return the stage's title, or else its ``story`` or its ``idea``."""
        name = (DAILY,) if self.id == DAILY else (self.game, self.id)
        return Message(".".join(("journey", *name, *part)))

    def earned(self, record: Record, undone: bool) -> EarnedJson | None:
        if (result := record.state.result) is None:
            return None
        won, points = PLAYER in result.winners, result.points_for(PLAYER)
        third = not undone if self.score is None else points >= self.score
        goals = [won, won and not record.assisted, won and third]
        return {"goals": goals, "points": points, "moves": len(record.moves)}

    def to_json(self) -> StageJson:
        third = "no-undo" if self.score is None else "score"
        goals = ("win", "unaided", third)
        return {
            "id": self.id,
            "title": self.words().to_json(),
            "picture": self.picture,
            "rival": self.rival,
            "goals": [
                Message.of(f"journey.goal.{goal}", score=self.score or 0).to_json()
                for goal in goals
            ],
        }


@dataclass(frozen=True, slots=True)
class Journey:
    """The stages in order, and the daily of each day of the week, from Monday."""

    stages: tuple[Stage, ...] = ()
    week: tuple[Stage, ...] = ()

    @classmethod
    def read(cls, game: str, data: Json) -> Journey:
        stages = tuple(Stage(game, **each) for each in data["stages"])
        return cls(stages, tuple(Stage(game, DAILY, **each) for each in data["week"]))

    def stage(self, id: object, date: datetime.date, gentle: bool = False) -> Stage:
        """Return a stage or the daily, which is as on Monday if `gentle`; raises `OptionError`."""
        day = 0 if gentle else date.weekday()
        known = {each.id: each for each in (*self.stages, *self.week[day:][:1])}
        return known[read_choice("stage", id, known)]
