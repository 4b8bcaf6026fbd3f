"""A room: its members and their games, as a value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from msgspec import Struct
from msgspec.structs import replace

from foxapple.core.errors import ConflictError, NotFoundError, OptionError
from foxapple.core.game import Game
from foxapple.core.keys import new_id
from foxapple.core.names import read_name
from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.core.state import Result
from foxapple.games import GAMES

MAX_MEMBERS = 100
WIN = 2
"""The points that a duel shares out: both to its winner, or one each for a draw."""


class Member(Struct, frozen=True):
    """A guest of one room. A member is not a player, so nothing of theirs outlives the room."""

    name: str
    key: str | None
    """The hash of their device's secret. One who plays on paper has none."""
    away: bool = False


class RoomGame(Struct, frozen=True):
    """One game of a pair. If it is played `online`, its table has the same id."""

    id: str
    round: int
    pair: int
    seats: dict[Seat, str]
    """The members' ids. A seat that is left out is the bot's, or on paper the host's."""
    online: bool
    score: int | None = None
    """Seat A's points, once they are known."""


class Standing(TypedDict):
    id: str
    name: str
    place: int
    points: int
    games: int
    away: bool
    paper: bool


class Room(Struct, frozen=True, kw_only=True):
    """It holds the seed of every deal: show a member only a view of it."""

    id: str
    code: str
    game_name: str
    options: Json
    bot: str
    seed: str
    open: bool = True
    """Whether the door lets new people in."""
    round: int = 0
    members: dict[str, Member] = {}
    games: tuple[RoomGame, ...] = ()

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def current(self) -> list[RoomGame]:
        return [each for each in self.games if each.round == self.round]

    @property
    def unfinished(self) -> list[RoomGame]:
        return [each for each in self.current if each.score is None]

    def unpaired(self, round: int) -> list[str]:
        """Return the members who are here and have no game in a round."""
        paired = {id for each in self.games if each.round == round for id in each.seats.values()}
        return [id for id, each in self.members.items() if not each.away and id not in paired]

    def member_with(self, key: str | None) -> str | None:
        return next((id for id, each in self.members.items() if key and each.key == key), None)

    def member(self, id: str) -> Member:
        if id not in self.members:
            raise NotFoundError("error.club.member")
        return self.members[id]

    def admit(self, name: str, key: str | None) -> Room:
        if len(self.members) >= MAX_MEMBERS:
            raise ConflictError("error.club.full", most=MAX_MEMBERS)
        return self.with_member(new_id(), Member(self.free_name(name), key))

    def free_name(self, typed: str, owner: str | None = None) -> str:
        """Return a typed name, unless it is empty or another member's."""
        if not (name := read_name(typed)):
            raise OptionError("error.club.no-name")
        taken = (each.name.casefold() for id, each in self.members.items() if id != owner)
        if name.casefold() in taken:
            raise ConflictError("error.club.name", name=name)
        return name

    def with_member(self, id: str, member: Member) -> Room:
        return replace(self, members=self.members | {id: member})

    def with_game(self, game: RoomGame) -> Room:
        """Replace the game that has this one's id. One with no members left is dropped."""
        games = (game if each.id == game.id else each for each in self.games)
        return replace(self, games=tuple(each for each in games if each.seats))

    def score_of(self, result: Result) -> int:
        if self.game.cooperative:
            return result.points_for("A")
        return WIN * ("A" in result.winners) if result.winners else WIN // 2

    def points(self, game: RoomGame) -> dict[Seat, int]:
        if game.score is None:
            return {}
        return {"A": game.score, "B": game.score if self.game.cooperative else WIN - game.score}

    def earnings(self) -> Iterator[tuple[str, int, int]]:
        """Yield a member's id, a round and the points, for each finished game of each member."""
        for game in self.games:
            if points := self.points(game):
                yield from ((id, game.round, points[seat]) for seat, id in game.seats.items())

    def standings(self) -> list[Standing]:
        """Return the members by their points. Equal points share a place."""
        points, games = Counter[str](), Counter[str]()
        for id, _, gain in self.earnings():
            points[id] += gain
            games[id] += 1
        order = sorted(self.members, key=lambda id: -points[id])
        totals = [points[id] for id in order]
        return [
            {
                "id": id,
                "name": self.members[id].name,
                "place": totals.index(points[id]) + 1,
                "points": points[id],
                "games": games[id],
                "away": self.members[id].away,
                "paper": self.members[id].key is None,
            }
            for id in order
        ]
