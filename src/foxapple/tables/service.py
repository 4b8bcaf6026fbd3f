"""All tables of one database: every change is checked, saved, and then announced."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Self, TypeVar

from foxapple.core.advice import Comparison, Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError, IllegalMoveError
from foxapple.core.game import Game
from foxapple.core.parsing import Json, read_number
from foxapple.core.seats import Seat, other, resigner
from foxapple.core.state import State, View
from foxapple.games import get_game, read_record
from foxapple.tables import actions, consent
from foxapple.tables.actions import Change
from foxapple.tables.errors import BusyError, ConflictError, ForbiddenError, NotFoundError
from foxapple.tables.keys import Visitor, digest, invite_of, matches, new_id, new_secret
from foxapple.tables.requests import Request
from foxapple.tables.scheduler import ASKER, QUEUED_SEARCHES, Scheduler
from foxapple.tables.setup import Setup, lay_table, read_name, read_seats
from foxapple.tables.storage import Claim, Database, Store, Visitors
from foxapple.tables.storage.store import Extra
from foxapple.tables.table import Table
from foxapple.tables.wire import SavedGame, SeatingJson

T = TypeVar("T")

_ATTEMPTS = 50


@dataclass(frozen=True, slots=True)
class Seating:
    """A new place at a table. `tokens` holds both seats' when two people share a screen."""

    id: str
    seat: Seat
    tokens: dict[Seat, str] = field(repr=False)
    invite: str | None = field(default=None, repr=False)

    @property
    def token(self) -> str:
        return self.tokens[self.seat]

    def to_json(self) -> SeatingJson:
        data: SeatingJson = {"id": self.id, "seat": self.seat, "token": self.token}
        if self.invite:
            data["invite"] = self.invite
        if len(self.tokens) > 1:
            data["tokens"] = self.tokens
        return data


class Tables:
    """The tables in the database at a SQLAlchemy URL; by default, SQLite in the data folder.

    Any number of threads and processes may share them. A method that changes a table returns
    its new version once that is on disk, and refuses with a `FoxappleError`. Given the `version`
    that the player saw, it also refuses what comes late or twice. Bots move only when `bot_move`
    is called: by the terminal itself, or by a server's `BotRunner`.
    """

    def __init__(self, db: str | None = None, queued_searches: int = QUEUED_SEARCHES) -> None:
        self.database = Database(db)
        self.store = Store(self.database)
        self.visitors = Visitors(self.database)
        self.scheduler = Scheduler(queued_searches)
        self.listeners: list[Callable[[Table], None]] = []
        """Each is told of every table that this process has saved."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def stop_searching(self) -> None:
        """Turn away whoever waits for a search, so that a server can stop at once."""
        self.scheduler.close()

    def create(
        self,
        setup: Setup,
        visitor: Visitor | None = None,
        key: str | None = None,
        reserve: Extra | None = None,
    ) -> Seating:
        """Make a table. A visitor who repeats a `key` gets the same table again.

        `reserve` keeps the free seat for a friend, in the transaction that stores the table.
        """
        id = new_id(f"{visitor.secret} {key}" if visitor and key else None)
        if visitor and key:
            with suppress(NotFoundError):
                if seating := self.seating(id, visitor):
                    return seating
                id = new_id()  # they have since dropped that table from their list
        table = lay_table(id, setup, self._deal)
        seats = table.people if table.partner == "local" else (table.host,)
        tokens = {seat: new_secret() for seat in seats}
        invite = invite_of(tokens[table.host], 0) if table.partner == "friend" else None
        record = actions.with_automatic_moves(table.record)
        table = replace(
            table,
            record=replace(record, assisted=record.assisted or self._seen_daily(table, visitor)),
            tokens={seat: digest(token) for seat, token in tokens.items()},
            invite=invite and digest(invite),
            reserved=reserve is not None,
            share=ASKER.get().share,
        )
        self.store.add(table, Claim(visitor, tokens) if visitor else None, reserve)
        self._announce(table)
        return Seating(table.id, table.host, tokens, invite)

    def get(self, id: str) -> Table:
        return self.store.load(id)

    def seating(self, id: str, visitor: Visitor) -> Seating | None:
        """Return the seats that a visitor holds at a table, if any."""
        table = self.get(id)
        if not (tokens := self.visitors.tokens(visitor, id)):
            return None
        seat = table.host if table.host in tokens else other(table.host)
        return Seating(id, seat, tokens, _open_invite(table, tokens[seat]))

    def join(
        self, id: str, invite: str, name: str | None = None, visitor: Visitor | None = None
    ) -> Seating:
        """Take the free seat. The visitor who has taken it may repeat this, and gets it again."""
        table = self.get(id)
        held = self.visitors.tokens(visitor, id) if visitor and table.two_devices else {}
        back = [seat for seat, stored in table.seat_invites.items() if matches(invite, stored)]
        if back and other(back[0]) in held:
            raise ForbiddenError("error.table.own-invite")
        if len(held) == 1 and (table.host not in held or table.earlier_tokens):
            return Seating(id, next(iter(held)), held)
        return self.sit_down(id, lambda table: actions.invited_seat(table, invite), name, visitor)

    def sit_down(
        self, id: str, admit: Callable[[Table], Seat], name: str | None, visitor: Visitor | None
    ) -> Seating:
        """Give the seat that `admit` returns a new token. `admit` may refuse instead."""
        token, name, seat = new_secret(), read_name(name), admit(self.get(id))

        def sit(table: Table) -> Change:
            table = actions.join(table, admit(table), token, name)
            if table.joins == 1 and self._seen_daily(table, visitor):
                table = replace(table, record=replace(table.record, assisted=True))
            return Change(table)

        self.change(id, sit, Claim(visitor, {seat: token}) if visitor else None)
        return Seating(id, seat, {seat: token})

    def invite_back(self, id: str, token: str | None) -> str:
        """Return an invite into the other seat, for a partner who has lost it."""
        invite = new_secret()
        self.store.friendships.require_contact(id)
        self._act(id, token, lambda table, seat: Change(actions.invite_back(table, seat, invite)))
        return invite

    def invite(self, id: str, token: str | None) -> str | None:
        """Return the invite that is open now, if there is one and the host's token can tell it."""
        table = self.get(id)
        table.seat_of(token)
        return _open_invite(table, token or "")

    def reinvite(self, id: str, token: str | None) -> str:
        """Return a new invite. The earlier one stops working."""
        table = self._act(id, token, lambda table, _: Change(actions.reinvite(table, token or "")))
        return invite_of(token or "", table.invites)

    def claim(self, id: str, token: str, visitor: Visitor) -> Table:
        """Put a seat that was carried from another device into this visitor's list."""
        table = self.get(id)
        self.store.claim(table, Claim(visitor, {table.seat_of(token): token}))
        return table

    def move(self, id: str, token: str | None, move: str, version: int | None = None) -> Table:
        def make(table: Table, seat: Seat) -> Change:
            actions.check_move(table, seat, move, version)
            if resigner(move):
                return consent.ask(table, Request("resign", seat), version, self._deal)
            if table.paused:
                raise IllegalMoveError("error.table.paused")
            return Change(actions.play(table, seat, move))

        return self._act(id, token, make)

    def bot_move(self, id: str) -> Table:
        """Make one bot's move, if one is due. Whoever else tries at once, one move counts."""

        def think(table: Table) -> Change:
            if (seat := table.bot_to_act) is None:
                return Change(table)
            return Change(actions.play(table, seat, table.make_bot().move(table.view(seat))))

        return self.change(id, think)

    def ready(self, id: str, token: str | None, version: int | None = None) -> Table:
        return self._act(id, token, lambda t, seat: Change(actions.get_ready(t, seat, version)))

    def say(self, id: str, token: str | None, phrase: str) -> Table:
        """Check that a phrase may be sent now, and store it if it proposes a move."""
        return self._act(id, token, lambda table, seat: Change(actions.say(table, seat, phrase)))

    def undo(self, id: str, token: str | None, version: int | None = None) -> Table:
        return self._ask(id, token, Request("undo", "A"), version)

    def resign(self, id: str, token: str | None, version: int | None = None) -> Table:
        return self._ask(id, token, Request("resign", "A"), version)

    def rematch(
        self, id: str, token: str | None, same_deal: bool = False, version: int | None = None
    ) -> Table:
        """Ask for another game, or a series' next. It is the table's `next`, with its tokens."""
        return self._ask(id, token, Request("rematch", "A", same_deal), version)

    def coach(
        self, id: str, token: str | None, seats: Iterable[str], version: int | None = None
    ) -> Table:
        """Choose the seats that may have hints."""
        request = Request("coach", "A", seats=read_seats(seats, "seats"))
        return self._ask(id, token, request, version)

    def answer(self, id: str, token: str | None, accept: bool, request: int | None = None) -> Table:
        """Answer the request with this id, or with none the table's `offer_to` the seat."""
        return self._act(id, token, lambda t, s: consent.answer(t, s, accept, request, self._deal))

    def hint(self, id: str, token: str | None) -> Hint:
        """Return the coach's move, from the seat's view alone, and mark the game as assisted."""
        return self._advise(id, token, lambda game, view, seed: game.hint(view, seed))

    def compare(self, id: str, token: str | None, move: str) -> Comparison:
        """Set one of the seat's legal moves against the coach's. It counts as a hint."""
        return self._advise(id, token, lambda game, view, seed: game.compare(view, move, seed))

    def _advise(self, id: str, token: str | None, ask: Callable[[Game, View, int], T]) -> T:
        table = self.get(id)
        seat = table.seat_of(token)
        if seat not in table.coached:
            raise ForbiddenError("error.table.no-coach")
        if seat not in table.to_act:
            raise ConflictError("error.table.no-hint")
        advice = self.scheduler.run(lambda: ask(table.game, table.view(seat), table.bot_seed))
        self.change(id, lambda table: Change(actions.mark_assisted(table)))
        return advice

    def review(self, id: str) -> list[Verdict]:
        record = replace(self.get(id).finished_record(), assisted=False, names={})
        return self.scheduler.run(lambda: _review(str(record)))

    def games(self, visitor: Visitor, before: float | None = None) -> list[SavedGame]:
        """Return a page of the visitor's games, newest first, each with its seats' tokens."""
        return self.visitors.games(visitor, before)

    def prune(self, days: int, finished_only: bool = False) -> int:
        """Delete the games that nobody has touched for `days`; say how many. Best scores stay."""
        cutoff = time.time() - read_number("days", days, 0, 100_000) * 86_400
        return self.store.prune(cutoff, finished_only)

    def _deal(
        self, game: Game, options: Json, first: Seat, chance: Chance, kind: str, seat: Seat
    ) -> State:
        if kind == "random":
            return game.deal(options, first, chance)
        return self.scheduler.run(lambda: game.deal(options, first, chance, kind, seat))

    def _seen_daily(self, table: Table, visitor: Visitor | None) -> bool:
        """Of someone with no list, it cannot be known that this is a first try."""
        if table.date is None or not table.game.secret:
            return False
        return visitor is None or self.visitors.has_tried(visitor, table)

    def _ask(self, id: str, token: str | None, request: Request, version: int | None) -> Table:
        self.store.friendships.require_contact(id)
        return self._act(
            id,
            token,
            lambda t, seat: consent.ask(t, request._replace(by=seat), version, self._deal),
        )

    def _act(self, id: str, token: str | None, act: Callable[[Table, Seat], Change]) -> Table:
        def seated(table: Table) -> Change:
            return act(table, table.seat_of(token))

        # A change to the remembered version needs no read, since saving checks the version.
        if remembered := self.store.remembered(id):
            try:
                change = seated(remembered)
            except BusyError:
                raise
            except FoxappleError:
                pass  # only the stored version may refuse
            else:
                if change.table is not remembered and self._save(remembered, change):
                    return change.table
        return self.change(id, seated)

    def change(self, id: str, act: Callable[[Table], Change], claim: Claim | None = None) -> Table:
        """Apply `act` to the stored version. If another writer got in first, judge it afresh."""
        for _ in range(_ATTEMPTS):
            before = self.get(id)
            change = act(before)
            if change.table is before or self._save(before, change, claim):
                return change.table
        raise BusyError("error.limit.contended")

    def _save(self, before: Table, change: Change, claim: Claim | None = None) -> bool:
        if saved := self.store.save(before, *change, claim):
            for table in filter(None, change):
                self._announce(table)
        return saved

    def _announce(self, table: Table) -> None:
        for listener in self.listeners:
            self.database.once_saved(partial(listener, table))


def _open_invite(table: Table, token: str) -> str | None:
    invite = invite_of(token, table.invites)
    return invite if table.waiting and matches(invite, table.invite) else None


@lru_cache(maxsize=64)
def _review(text: str) -> list[Verdict]:
    """Both players ask for the same review, and each asks again after a reload."""
    record = read_record(text)
    return get_game(record.game).review(record, 0)
