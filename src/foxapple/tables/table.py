"""A table: one game and the people around it, as a value, and what each seat may see of it."""

from __future__ import annotations

import datetime
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from foxapple.core.game import BOTS, Bot, Game
from foxapple.core.journey import Stage
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other
from foxapple.core.state import State, View
from foxapple.games import GAMES, game_journey
from foxapple.tables.errors import ForbiddenError, NoSeatError
from foxapple.tables.keys import matches
from foxapple.tables.requests import Request
from foxapple.tables.scheduler import Share
from foxapple.tables.series import Series
from foxapple.tables.wire import ProposalJson, RequestJson, Summary, TableFields, TableView

PHRASES = ("hello", "good-luck", "well-played", "oops", "thanks", "one-moment", "again")


@dataclass(frozen=True, slots=True, repr=False)
class Table:
    """One game with its seats. It holds every secret: show a player only `view` or `to_json`."""

    id: str
    record: Record
    options: Json
    partner: str
    """A bot's name, "friend" (two devices) or "local" (two people at one screen)."""
    host: Seat
    tokens: Mapping[Seat, str]
    """The hash of each seat's token."""
    bot_seed: int
    invite: str | None = None
    """The hash of the invite, until it is used."""
    version: int = 1
    since: Mapping[Seat, int] = field(default_factory=lambda: {"A": 1, "B": 1})
    """The oldest version that each seat may act on. It lets both move at once against one."""
    deal: str = "random"
    deal_for: Seat = "A"
    date: str | None = None
    seed: int | None = None
    pause: bool = False
    ready: tuple[Seat, ...] = SEATS
    open_tricks: bool = False
    """Whether moves that the rules turn face down stay open, as a memory aid."""
    coached: tuple[Seat, ...] = ()
    requests: tuple[Request, ...] = ()
    """The open requests, oldest first: at most one of each kind from each seat."""
    series: Series | None = None
    next: str | None = None
    answered: tuple[Request, ...] = ()
    """The last request of each kind from each seat to have ended, oldest first."""
    proposals: Mapping[Seat, str] = field(default_factory=dict)
    """The phrase with which each seat has suggested the next move."""
    invites: int = 0
    """How many invites have been made."""
    cancelled: bool = False
    """Whether the game was called off: before anyone joined, or when a friendship ended."""
    reserved: bool = False
    """Whether the free seat was kept for a friend, who needs no invite."""
    joins: int = 0
    """How many times someone has come in by an invite."""
    seat_invites: Mapping[Seat, str] = field(default_factory=dict)
    """The hash of an invite back into a seat whose player has lost it."""
    earlier_tokens: Mapping[Seat, str] = field(default_factory=dict)
    """The first token of such a seat. It still works, so that nobody can be put out this way."""
    origin: str | None = None
    """The id that a game from a profile file had at first."""
    share: Share = field(default_factory=Share)
    """Whose share of the cores its bot thinks in."""
    stage: str | None = None
    """The stage of the game's journey that is played here, or "daily"."""
    undone: bool = False
    """Whether a move has been taken back."""

    @property
    def game(self) -> Game:
        return GAMES[self.record.game]

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def bots(self) -> dict[Seat, str]:
        return {other(self.host): self.partner} if self.partner in BOTS else {}

    @property
    def people(self) -> tuple[Seat, ...]:
        return (self.host,) if self.partner in BOTS else SEATS

    @property
    def waiting(self) -> bool:
        """Whether the friend has yet to join."""
        return self.invite is not None and not self.cancelled

    @property
    def two_devices(self) -> bool:
        return self.partner == "friend" and self.invite is None and not self.cancelled

    @property
    def paused(self) -> bool:
        return self.pause and len(self.ready) < len(SEATS) and self.state.between_rounds

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return () if self.paused or self.cancelled else self.state.to_act

    @property
    def bot_to_act(self) -> Seat | None:
        return next((seat for seat in self.bots if seat in self.to_act), None)

    @property
    def due(self) -> tuple[Seat, ...]:
        """The seats that have to move, or to get ready."""
        unready = tuple(seat for seat in SEATS if seat not in self.ready)
        return unready if self.paused and not self.cancelled else self.to_act

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that a friend is waiting for, to move or to answer."""
        asked = (other(request.by) for request in self.requests)
        return (*self.due, *asked) if self.two_devices else ()

    @property
    def category(self) -> str:
        """The game and its options, as the key of a best score."""
        return json.dumps({"game": self.game.name} | self.options, sort_keys=True)

    @property
    def offer(self) -> Request | None:
        """The oldest open request."""
        return self.requests[0] if self.requests else None

    @property
    def talk(self) -> tuple[str, ...]:
        """The phrases that may be sent now."""
        if not self.two_devices or not (self.state.talk_open or self.paused):
            return ()
        return PHRASES if self.paused else (*PHRASES, *self.game.proposals(self.state))

    @property
    def score(self) -> int | None:
        """What this game counts for among best scores: an unaided win, without house rules."""
        result = self.state.result
        if not (result and self.game.cooperative and self.host in result.winners):
            return None
        plain = self.options.keys() == self.game.read_options({}).keys()
        return result.points_for(self.host) if plain and not self.record.assisted else None

    def make_bot(self) -> Bot:
        if stage := find_stage(self.record.game, self.stage, self.date):
            return self.game.make_bot(stage.bot, self.bot_seed)
        return self.game.make_bot(self.partner, self.bot_seed)

    def changed(self, **fields: Any) -> Table:
        """Return the next version of the table."""
        return replace(self, version=self.version + 1, **fields)

    def seat_of(self, token: str | None) -> Seat:
        """Return the seat that a token opens; raises `NoSeatError`."""
        for seat, stored in (*self.tokens.items(), *self.earlier_tokens.items()):
            if token and matches(token, stored):
                return seat
        raise NoSeatError("error.table.token")

    def view(self, seat: Seat | None) -> View:
        view = self.state.view(seat)
        return view.before_deal() if self.paused else view

    def offer_to(self, seat: Seat | None) -> Request | None:
        """Return the oldest request that `seat` may agree to, or else its own oldest."""
        return min(self.requests, key=lambda request: request.by == seat, default=None)

    def undo_point(self, seat: Seat) -> int | None:
        """Return how many moves an undo by `seat` keeps. At one screen, the last choice goes."""
        if self.next or self.cancelled or self.state.setting_up:
            return None
        points = map(self.record.undo_point, SEATS if self.partner == "local" else (seat,))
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
        return self.record

    def finished_record(self) -> Record:
        if self.state.result is None:
            raise ForbiddenError("error.table.unfinished")
        return self.record

    def summary(self) -> Summary:
        result = self.state.result
        return {
            "game": self.record.game,
            "options": self.options,
            "partner": self.partner,
            "names": {seat: self.record.names.get(seat) for seat in SEATS},
            "result": result.to_json() if result else None,
            "moves": len(self.record.moves),
            "assisted": self.record.assisted,
            "waiting": self.waiting,
            "cancelled": self.cancelled,
            "date": self.date,
            "stage": self.stage,
            "host": self.host,
            "awaited": list(self.due),
            "asked": [other(request.by) for request in self.requests],
        }

    def to_json(self, seat: Seat | None) -> TableView:
        """Return all that `seat`, or a spectator, is told."""
        view, offer = self.view(seat), self.offer_to(seat)
        stage = find_stage(self.record.game, self.stage, self.date)
        fields: TableFields = {
            "id": self.id,
            "game": self.record.game,
            "options": self.options,
            "version": self.version,
            "seat": seat,
            "partner": self.partner,
            "names": {seat: self.record.names.get(seat) for seat in SEATS},
            "bots": self.bots,
            "waiting": self.waiting,
            "reserved": self.reserved and self.waiting,
            "reopened": list(self.seat_invites),
            "cancelled": self.cancelled,
            "paused": self.paused,
            "ready": list(self.ready) if self.paused else [],
            "assisted": self.record.assisted,
            "deal": self.deal,
            "deal_for": self.deal_for,
            "date": self.date,
            "stage": stage.to_json() if stage else None,
            "earned": stage.earned(self.record, self.undone) if stage else None,
            "open_tricks": self.open_tricks,
            "undo": self.undo_cost(seat or self.host) if seat or self.partner == "local" else None,
            "coach": {"allowed": list(self.coached)},
            "requests": [self._request_json(request) for request in self.requests],
            "answered": [self._request_json(request) for request in self.answered],
            "offer": _offer_json(offer) if offer else None,
            "proposals": self._proposals_json() if seat and self.proposals else {},
            "next": self.next,
            "series": self.series.to_json(view.result) if self.series else None,
            "talk": list(self.talk) if seat else [],
        }
        if seat in self.coached and view.legal and (previews := self.game.previews(view)):
            fields["previews"] = previews
        idle: Json = {"legal": [], "to_act": []} if self.cancelled else {}
        return cast(TableView, {**view.to_json(), **fields, **idle})

    def _request_json(self, request: Request) -> RequestJson:
        undoing = request.kind == "undo" and not request.ending and not self.record.assisted
        data: RequestJson = {
            "id": request.id,
            "kind": request.kind,
            "by": request.by,
            "same_deal": request.same_deal,
            "seats": list(request.seats),
            "costly": undoing and self.undo_cost(request.by) == "assisted",
        }
        if request.ending:
            data["ending"], data["ended"] = request.ending, request.ended
        return data

    def _proposals_json(self) -> dict[Seat, ProposalJson]:
        moves = self.game.proposals(self.state)
        return {
            seat: {"phrase": said, "move": moves[said]} for seat, said in self.proposals.items()
        }


def find_stage(game: str, id: str | None, date: str | None) -> Stage | None:
    """Return the stage that a table names, if it names one; raises `OptionError`."""
    if id is None:
        return None
    day = datetime.date.fromisoformat(date) if date else datetime.date.min
    return game_journey(game).stage(id, day)


def _offer_json(request: Request) -> Json:
    details: dict[str, Json] = {
        "rematch": {"same_deal": request.same_deal},
        "coach": {"seats": list(request.seats)},
    }
    return {"kind": request.kind, "by": request.by} | details.get(request.kind, {})
