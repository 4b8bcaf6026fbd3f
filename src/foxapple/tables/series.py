"""A series: linked tables, played to a number of points or of games."""

from typing import NotRequired, TypedDict

from msgspec import Struct

from foxapple.core.errors import OptionError
from foxapple.core.parsing import read_keys, read_number
from foxapple.core.seats import Seat
from foxapple.core.state import Result

DEFAULT_POINTS = 5
LONGEST = 999


class SeriesJson(TypedDict):
    points: NotRequired[int]
    games: NotRequired[int]
    duplicate: bool
    number: int
    score: dict[Seat, int]
    over: bool
    winner: Seat | None


class Series(Struct, frozen=True):
    """A series as one of its games begins. A duplicate one plays each deal from both sides."""

    points: int | None
    games: int | None
    duplicate: bool = False
    number: int = 1
    score_a: int = 0
    score_b: int = 0

    @classmethod
    def read(cls, raw: object, duplicate: bool) -> "Series | None":
        if raw is None:
            return cls(None, 2, True) if duplicate else None
        given = read_keys(raw, ("points", "games"))
        if len(given) > 1:
            raise OptionError("error.table.series")
        if "games" not in given:
            points = read_number("points", given.get("points", DEFAULT_POINTS), 1, LONGEST)
            return cls(points, None, duplicate)
        games = read_number("games", given["games"], 1, LONGEST)
        if duplicate and games % 2:
            raise OptionError("error.table.duplicate", games=games)
        return cls(None, games, duplicate)

    @property
    def mirror_next(self) -> bool:
        """This game's deal has yet to be played from the other side."""
        return self.duplicate and self.number % 2 == 1

    def score(self, result: Result | None) -> tuple[int, int]:
        gain_a, gain_b = (result.points_for("A"), result.points_for("B")) if result else (0, 0)
        return self.score_a + gain_a, self.score_b + gain_b

    def over(self, result: Result | None) -> bool:
        if result is None or self.mirror_next:
            return False
        if self.points is None:
            return self.number == self.games
        return max(self.score(result)) >= self.points

    def following(self, result: Result) -> "Series":
        """The series as the next game begins; a new one, if this game has ended it."""
        if self.over(result):
            return Series(self.points, self.games, self.duplicate)
        return Series(self.points, self.games, self.duplicate, self.number + 1, *self.score(result))

    def to_json(self, result: Result | None) -> SeriesJson:
        (a, b), over = self.score(result), self.over(result)
        winner: Seat | None = None if not over or a == b else "A" if a > b else "B"
        data: SeriesJson = {
            "duplicate": self.duplicate,
            "number": self.number,
            "score": {"A": a, "B": b},
            "over": over,
            "winner": winner,
        }
        if self.points is not None:
            data["points"] = self.points
        if self.games is not None:
            data["games"] = self.games
        return data
