"""The JSON about profiles that the page gets. `page/js/types/` has the same shapes."""

from __future__ import annotations

from typing import TypedDict

from foxapple.core.seats import Seat
from foxapple.tables.wire import BestScore, GameLine, SavedGame


class Person(TypedDict):
    name: str
    avatar: str
    """The name of a picture, or empty."""


class DeviceJson(TypedDict):
    id: str
    label: str
    added: float
    current: bool


class ProfileJson(Person):
    devices: list[DeviceJson]


class TransferJson(TypedDict):
    code: str
    seconds: int


class Holdings(Person):
    """How much a profile holds, for the question before a merge."""

    games: int
    friends: int


class TransferPreview(TypedDict):
    theirs: Holdings
    ours: Holdings
    same: bool
    """Whether this device already has that profile."""
    friend: bool
    """Whether that profile is a friend of this one, and so most likely another person's."""


class FriendJson(Person):
    id: str


class TallyJson(TypedDict):
    game: str
    played: int
    won: int
    friend_won: int
    points: int
    friend_points: int


class FriendGame(GameLine):
    started: float


class FriendPage(TypedDict):
    friend: FriendJson
    tallies: list[TallyJson]
    best: list[BestScore]
    games: list[FriendGame]


class ChallengeJson(GameLine):
    friend: FriendJson


class Inbox(TypedDict):
    tables: list[SavedGame]
    challenges: list[ChallengeJson]
    friends: list[FriendJson]


class TalkLine(TypedDict):
    """One thing said: a set `phrase`, or a player's own `text`."""

    key: str
    seat: Seat
    sent: float
    phrase: str | None
    text: str | None


class TalkJson(TypedDict):
    messages: list[TalkLine]
    friend: FriendJson | None


class ImportJson(TypedDict):
    added: int
    updated: int
    known: int
