"""A table: one game and the people around it, as a value, and what each seat may see of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from foxapple.core.game import BOTS, Game
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other
from foxapple.core.state import State, View
from foxapple.games import GAMES
from foxapple.tables.errors import ForbiddenError, NoSeatError
from foxapple.tables.keys import matches
from foxapple.tables.series import Series

PHRASES = ("hello", "good-luck", "well-played", "oops", "thanks", "one-moment", "again")
PROPOSALS = {"forest-A": "forest A", "forest-B": "forest B"}
"""Phrases that propose a move. Each is open while a legal move ends in those words."""


class Offer(NamedTuple):
    """A request that waits for the other device's consent."""

    kind: Literal["undo", "resign", "rematch", "coach"]
    by: Seat
    same_deal: bool = False
    seats: tuple[Seat, ...] = ()

    def to_json(self) -> Json:
        details: dict[str, Json] = {
            "rematch": {"same_deal": self.same_deal},
            "coach": {"seats": list(self.seats)},
        }
        return {"kind": self.kind, "by": self.by} | details.get(self.kind, {})


@dataclass(frozen=True, slots=True, repr=False)
class Table:
    """It holds every secret of the game: show a player only `view` or `to_json`."""

    id: str
    record: Record
    options: Json
    partner: str
    """A bot's name, "friend" (two devices) or "local" (two people at one screen)."""
    host: Seat
    tokens: Mapping[Seat, str]
    """Hashes, as is `invite`."""
    bot_seed: int
    invite: str | None = None
    version: int = 1
    since: Mapping[Seat, int] = field(default_factory=lambda: {"A": 1, "B": 1})
    """The oldest version that a seat's move may name: since then, its choice is the same."""
    deal: str = "random"
    deal_for: Seat = "A"
    date: str | None = None
    seed: int | None = None
    pause: bool = False
    ready: tuple[Seat, ...] = SEATS
    open_tricks: bool = False
    coached: tuple[Seat, ...] = ()
    offer: Offer | None = None
    series: Series | None = None
    next: str | None = None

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
        """The friend has not joined yet."""
        return self.invite is not None

    @property
    def two_devices(self) -> bool:
        return self.partner == "friend" and not self.waiting

    @property
    def paused(self) -> bool:
        return self.pause and self.state.between_rounds and len(self.ready) < len(SEATS)

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return () if self.paused else self.state.to_act

    @property
    def bot_to_act(self) -> Seat | None:
        return next((seat for seat in self.bots if seat in self.to_act), None)

    @property
    def talk(self) -> tuple[str, ...]:
        """The phrases that may be sent now."""
        if not self.two_devices or not (self.state.talk_open or self.paused):
            return ()
        legal = () if self.paused else self.state.legal()
        proposals = [p for p, end in PROPOSALS.items() if any(m.endswith(end) for m in legal)]
        return (*PHRASES, *proposals)

    @property
    def score(self) -> int | None:
        """What this game counts for among best scores: an unaided win, without house rules."""
        result = self.state.result
        if not (result and self.game.cooperative and self.host in result.winners):
            return None
        plain = self.options.keys() == self.game.read_options({}).keys()
        return result.points_for(self.host) if plain and not self.record.assisted else None

    def changed(self, **fields: Any) -> Table:
        """The next version."""
        return replace(self, version=self.version + 1, **fields)

    def seat_of(self, token: str | None) -> Seat:
        for seat, stored in self.tokens.items():
            if token and matches(token, stored):
                return seat
        raise NoSeatError("error.table.token")

    def view(self, seat: Seat | None) -> View:
        view = self.state.view(seat)
        return view.before_deal() if self.paused else view

    def undo_point(self, seat: Seat) -> int | None:
        """How many moves an undo by `seat` would keep. At one screen, the last choice goes."""
        if self.next or self.state.setting_up:
            return None
        points = map(self.record.undo_point, SEATS if self.partner == "local" else (seat,))
        return max((point for point in points if point is not None), default=None)

    def undo_cost(self, seat: Seat) -> Literal["free", "assisted"] | None:
        """An undo is free until it would take back something hidden that a person has seen."""
        if (point := self.undo_point(seat)) is None:
            return None
        then, unseen_deal = self.record.states[point], int(self.paused)
        seen = any(
            self.state.secrets_seen(s) - unseen_deal > then.secrets_seen(s) for s in self.people
        )
        return "assisted" if seen else "free"

    def export(self) -> Record:
        """The record, once it gives nothing away."""
        if self.state.result is None and (self.game.secret or self.state.setting_up):
            raise ForbiddenError(f"error.table.{'secret' if self.game.secret else 'face-down'}")
        return self.record

    def finished_record(self) -> Record:
        if self.state.result is None:
            raise ForbiddenError("error.table.unfinished")
        return self.record

    def summary(self) -> Json:
        """What a list of games shows, stored so that a list replays none of them."""
        result = self.state.result
        unready = [seat for seat in SEATS if seat not in self.ready]
        return {
            "game": self.record.game,
            "options": self.options,
            "partner": self.partner,
            "names": {seat: self.record.names.get(seat) for seat in SEATS},
            "result": result and result.to_json(),
            "moves": len(self.record.moves),
            "assisted": self.record.assisted,
            "waiting": self.waiting,
            "awaited": unready if self.paused else list(self.to_act),
        }

    def to_json(self, seat: Seat | None) -> Json:
        """All that `seat`, or a spectator, is told."""
        view = self.view(seat)
        data = view.to_json() | {
            "id": self.id,
            "game": self.record.game,
            "options": self.options,
            "version": self.version,
            "seat": seat,
            "partner": self.partner,
            "names": {seat: self.record.names.get(seat) for seat in SEATS},
            "bots": self.bots,
            "waiting": self.waiting,
            "paused": self.paused,
            "ready": list(self.ready) if self.paused else [],
            "assisted": self.record.assisted,
            "deal": self.deal,
            "deal_for": self.deal_for,
            "date": self.date,
            "open_tricks": self.open_tricks,
            "undo": seat and self.undo_cost(seat),
            "coach": {"allowed": list(self.coached)},
            "offer": self.offer and self.offer.to_json(),
            "next": self.next,
            "series": self.series and self.series.to_json(view.result),
            "talk": list(self.talk) if seat else [],
        }
        if seat in self.coached and view.legal and (previews := self.game.previews(view)):
            data["previews"] = previews
        return data
