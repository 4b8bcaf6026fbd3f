"""The JSON that tables send to the page. `page/js/types/wire.d.ts` has the same shapes."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

from foxapple.core.journey import EarnedJson, StageJson
from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.core.state import OutcomeJson, ViewJson
from foxapple.tables.requests import Ending, Kind


class RequestJson(TypedDict):
    id: int
    kind: Kind
    by: Seat
    same_deal: bool
    seats: list[Seat]
    costly: bool
    """Whether agreeing would mark the game as helped."""
    ending: NotRequired[Ending]
    ended: NotRequired[int]


class ProposalJson(TypedDict):
    phrase: str
    move: str


class CoachJson(TypedDict):
    allowed: list[Seat]


class SeriesJson(TypedDict):
    points: NotRequired[int]
    games: NotRequired[int]
    duplicate: bool
    number: int
    score: dict[Seat, int]
    over: bool
    winner: Seat | None


class TableFields(TypedDict):
    """What a table adds to a game's view. No game's view may have a field of the same name."""

    id: str
    game: str
    options: Json
    version: int
    seat: Seat | None
    partner: str
    names: dict[Seat, str | None]
    bots: dict[Seat, str]
    waiting: bool
    reserved: bool
    reopened: list[Seat]
    cancelled: bool
    paused: bool
    ready: list[Seat]
    assisted: bool
    deal: str
    deal_for: Seat
    date: str | None
    stage: StageJson | None
    earned: EarnedJson | None
    open_tricks: bool
    undo: Literal["free", "assisted"] | None
    coach: CoachJson
    requests: list[RequestJson]
    answered: list[RequestJson]
    offer: Json | None
    """The request that an answer without an id would go to, in its released spelling."""
    proposals: dict[Seat, ProposalJson]
    next: str | None
    series: SeriesJson | None
    talk: list[str]
    previews: NotRequired[dict[str, Json]]


class TableView(ViewJson, TableFields):
    """All that one seat is told. The game's own fields stand beside these."""


class Summary(TypedDict):
    """What is stored beside a table, so that a list of games replays none of them."""

    game: str
    options: Json
    partner: str
    names: dict[Seat, str | None]
    result: Json | None
    moves: int
    assisted: bool
    waiting: bool
    cancelled: NotRequired[bool]
    date: NotRequired[str | None]
    stage: NotRequired[str | None]
    host: NotRequired[Seat]
    awaited: list[Seat]
    asked: NotRequired[list[Seat]]


class GameLine(TypedDict):
    """One game in a list, from one `seat`."""

    id: str
    game: str
    options: Json
    partner: str
    names: dict[Seat, str | None]
    result: Json | None
    outcome: OutcomeJson | None
    moves: int
    assisted: bool
    waiting: bool
    cancelled: bool
    date: str | None
    stage: StageJson | None
    seat: Seat


class SavedGame(GameLine):
    """One game in a visitor's list, with the tokens of the seats that they hold."""

    your_turn: bool
    asked: bool
    """Whether a request waits for their answer."""
    unread: int
    updated: float
    tokens: dict[Seat, str]


class BestScore(TypedDict):
    game: str
    options: Json
    score: int


class SeatingJson(TypedDict):
    id: str
    seat: Seat
    token: str
    invite: NotRequired[str]
    tokens: NotRequired[dict[Seat, str]]
