"""A table: one game and the people around it, as a value."""

from __future__ import annotations

import datetime
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from foxapple.core.errors import ForbiddenError, NoSeatError, StorageError
from foxapple.core.game import Bot, Game
from foxapple.core.journey import EarnedJson, Stage
from foxapple.core.keys import new_id
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other
from foxapple.core.state import State, View
from foxapple.games import GAMES, game_journey, read_record
from foxapple.scheduler import Share
from foxapple.tables.holders import Holder, Identity, names_at, player_at, seats_held
from foxapple.tables.requests import Request
from foxapple.tables.series import Series

PEOPLE = ("friend", "local")
"""The partners that are no bot: a person on another device, or a person at the same screen."""

Status: TypeAlias = Literal["waiting", "playing", "cancelled", "declined"]
"""A table waits for a friend to join. A finished game is still "playing": it can be undone."""


class Terms(Struct, frozen=True, kw_only=True):
    """How a table was set. It stays the same for the whole game."""

    options: Json
    partner: str
    """A bot's name, or one of `PEOPLE`."""
    host: Seat = field(name="seat")
    bot_seed: int
    deal: str = "random"
    deal_for: Seat = "A"
    seed: int | None = None
    stage: str | None = None
    """The stage of the game's journey that is played here, or "daily"."""
    date: str | None = None
    gentle: bool = False
    """Whether this is a newcomer's daily."""
    even: bool = False
    """Whether the bot was picked for the player's rating."""
    fair: bool = False
    """Whether the weaker of two players gets a head start."""
    pause: bool = False
    open_tricks: bool = False
    """Whether moves that the rules turn face down stay open, as a memory aid."""


class HeadStart(Struct, frozen=True):
    """What the weaker seat has been given, as a `Handicap`. It counts down as it is used."""

    seat: Seat
    points: Annotated[int, Meta(ge=0, le=5000)]
    second: bool
    winnable: bool
    take_backs: int
    hints: int
    hinted_at: int | None = None
    """The length of the log at the last hint, which may be seen again for nothing."""


class Turn(Struct, frozen=True):
    """What holds only until the next move."""

    since: dict[Seat, int] = field(default_factory=lambda: {"A": 1, "B": 1})
    """The oldest version that each seat may act on. It lets both move at once against one."""
    ready: tuple[Seat, ...] = SEATS
    proposals: dict[Seat, str] = {}
    """The phrase with which each seat has suggested the next move."""


class Table(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One game with its seats. It holds every secret: show a player only a view of it."""

    id: str
    origin: str
    """The game's own id. Its copies, in files and on other devices, share it."""
    record: Record
    past: tuple[str, ...] = ()
    """The game's `log` up to and including its last undo."""
    terms: Terms
    version: int = 1
    status: Status = "playing"
    turn: Turn = Turn()
    coached: tuple[Seat, ...] = ()
    requests: tuple[Request, ...] = ()
    """The open requests, oldest first: at most one of each kind from each seat."""
    answered: tuple[Request, ...] = ()
    """The last request of each kind from each seat to have ended, oldest first."""
    head_start: HeadStart | None = None
    challenge: int | None = None
    """The rating of the bot in this game, allowing for the start and the deal."""
    series: Series | None = None
    next: str | None = None
    room: str | None = None
    """The club room that this game counts in. It has no hints, undo or rematch."""
    share: Share = Share()
    """Whose share of the cores its bot thinks in."""
    holders: tuple[Holder, ...] = ()
    """Read with the table each time, and no part of its document."""

    def __repr__(self) -> str:
        return f"<Table {self.id}>"  # no cards in a log

    @classmethod
    def load(cls, document: str, known: Table | None = None) -> Table:
        """Read a document, checking each move that the `known` version lacks."""
        try:
            data = msgspec.json.decode(document)
            return msgspec.convert(data | {"record": _catch_up(data["record"], known)}, cls)
        except (ValueError, KeyError, TypeError, msgspec.MsgspecError) as error:
            raise StorageError("error.storage.damaged") from error

    def dump(self) -> str:
        return msgspec.json.encode(replace(self, record=self.record.to_json(), holders=())).decode()

    def changed(self, **fields: Any) -> Table:
        """Return the next version of the table."""
        return replace(self, version=self.version + 1, **fields)

    @property
    def game(self) -> Game:
        return GAMES[self.record.game]

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def stage(self) -> Stage | None:
        return find_stage(self.record.game, self.terms.stage, self.terms.date, self.terms.gentle)

    @property
    def earned(self) -> EarnedJson | None:
        """What a finished stage has earned. One that went on from a record earns nothing."""
        stage = self.stage if self.terms.deal != "imported" else None
        return stage.earned(self.record, bool(self.past)) if stage else None

    @property
    def log(self) -> tuple[str, ...]:
        return full_log(self.past, self.record.moves)

    @property
    def ending(self) -> str | None:
        """The id of the finished game's result. After an undo, the game can end in another."""
        return new_id(" ".join((self.origin, *self.log))) if self.state.result else None

    @property
    def bots(self) -> dict[Seat, str]:
        terms = self.terms
        return {} if terms.partner in PEOPLE else {other(terms.host): terms.partner}

    @property
    def people(self) -> tuple[Seat, ...]:
        return SEATS if self.terms.partner in PEOPLE else (self.terms.host,)

    @property
    def waiting(self) -> bool:
        return self.status == "waiting"

    @property
    def cancelled(self) -> bool:
        return self.status in ("cancelled", "declined")

    @property
    def one_screen(self) -> bool:
        return self.terms.partner == "local"

    @property
    def two_devices(self) -> bool:
        return self.terms.partner == "friend" and self.status == "playing"

    @property
    def paused(self) -> bool:
        return self.terms.pause and len(self.turn.ready) < len(SEATS) and self.state.between_rounds

    @property
    def idle(self) -> bool:
        """Whether nobody may move. Only a program, with no pause, moves before a friend joins."""
        return self.cancelled or (self.waiting and self.terms.pause)

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return () if self.paused or self.idle else self.state.to_act

    @property
    def bot_to_act(self) -> Seat | None:
        return next((seat for seat in self.bots if seat in self.to_act), None)

    @property
    def due(self) -> tuple[Seat, ...]:
        """The seats that have to move, or to get ready."""
        if self.paused and not self.cancelled:
            return tuple(seat for seat in SEATS if seat not in self.turn.ready)
        return self.to_act

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that a friend is waiting for: to come, to move or to answer."""
        if self.waiting:
            return (other(self.terms.host),)
        asked = (other(request.by) for request in self.requests)
        return (*self.due, *asked) if self.two_devices else ()

    @property
    def hushed(self) -> bool:
        """Whether the rules forbid the two friends to talk just now."""
        return self.two_devices and not (self.state.talk_open or self.paused)

    @property
    def names(self) -> dict[Seat, str]:
        return names_at(self.holders, self.record.names, self.terms.deal, self.terms.partner)

    def player(self, seat: Seat) -> Holder | None:
        return player_at(self.holders, seat)

    @property
    def pair(self) -> tuple[str, str] | None:
        """The players at A and at B, if the seats are two different players'."""
        a, b = (each and each.player for each in map(self.player, SEATS))
        return (a, b) if a and b and a != b else None

    def seats_of(self, who: Identity) -> list[Seat]:
        return seats_held(self.holders, who, self.one_screen)

    def seat_of(self, who: Identity) -> Seat:
        """Return the seat that a caller acts for; raises `NoSeatError`."""
        seats = self.seats_of(who)
        if not seats or (who.seat and who.seat not in seats):
            raise NoSeatError("error.table.no-seat" if who.player else "error.table.token")
        return who.seat or seats[0]

    def viewer(self, who: Identity) -> Seat | None:
        """Return the seat whose view a caller gets, or None for a spectator's.

        A wrong token is refused, and so is a seat that is named and not held.
        """
        if who.seat or (who.key and not who.player):
            return self.seat_of(who)
        return seats[0] if len(seats := self.seats_of(who)) == 1 else None

    def may_hint(self, seat: Seat) -> bool:
        given = self.head_start
        own = given and given.seat == seat and (given.hints > 0 or given.hinted_at == len(self.log))
        return seat in self.coached or bool(own)

    def make_bot(self) -> Bot:
        return self.game.make_bot(self.terms.partner, self.terms.bot_seed)

    def view(self, seat: Seat | None) -> View:
        view = self.state.view(seat)
        return view.before_deal() if self.paused else view

    def undo_point(self, seat: Seat) -> int | None:
        """Return how many moves an undo by `seat` keeps. At one screen, the last choice goes."""
        if self.next or self.cancelled or self.state.setting_up or self.room:
            return None
        points = map(self.record.undo_point, SEATS if self.one_screen else (seat,))
        return max((point for point in points if point is not None), default=None)

    def undo_cost(self, seat: Seat) -> Literal["free", "assisted"] | None:
        """An undo is free until it would take back something hidden that a person has seen."""
        if (point := self.undo_point(seat)) is None:
            return None
        then, now, unseen_deal = self.record.states[point], self.state, int(self.paused)
        seen = any(now.secrets_seen(person, then) > unseen_deal for person in self.people)
        return "assisted" if seen else "free"

    def export(self) -> Record:
        """Return the record, once it gives nothing away; raises `ForbiddenError`."""
        if self.state.result is None and (self.game.secret or self.state.setting_up):
            raise ForbiddenError(f"error.table.{'secret' if self.game.secret else 'face-down'}")
        return self.record.marked(names=self.names)

    def finished_record(self) -> Record:
        if self.state.result is None:
            raise ForbiddenError("error.table.unfinished")
        return self.export()


def full_log(past: tuple[str, ...], moves: tuple[str, ...]) -> tuple[str, ...]:
    """Return all that was done in a game, in order. An undo is one more entry, so it only grows.

    So of two copies of a game, the newer is the one whose log begins with the other's.

    >>> full_log(("a1", "b1", "undo 1"), ("a1", "c1"))
    ('a1', 'b1', 'undo 1', 'c1')
    """
    kept = int(past[-1].removeprefix("undo ")) if past else 0
    return (*past, *moves[kept:])


def find_stage(game: str, id: str | None, date: str | None, gentle: bool = False) -> Stage | None:
    """Return the stage that a table names, if it names one; raises `OptionError`."""
    if id is None:
        return None
    day = datetime.date.fromisoformat(date) if date else datetime.date.min
    return game_journey(game).stage(id, day, gentle)


def _catch_up(data: Json, known: Table | None) -> Record:
    if known:
        record, moves = known.record, data["moves"]
        if record.to_json() == data | {"moves": moves[: len(record.moves)]}:
            for move in moves[len(record.moves) :]:
                record = record.play(move)
            return record
    return read_record(data)
