"""All tables of one database: every change is checked, saved, and then announced."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from foxapple.core.advice import Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.game import Game
from foxapple.core.parsing import Json, read_number
from foxapple.core.seats import Seat, other
from foxapple.core.state import State
from foxapple.games import get_game, read_record
from foxapple.tables import actions
from foxapple.tables.actions import Change
from foxapple.tables.errors import BusyError, ConflictError, ForbiddenError
from foxapple.tables.keys import Visitor, digest, new_secret
from foxapple.tables.search_queue import Gate
from foxapple.tables.setup import Setup, lay_table, read_name, read_seats
from foxapple.tables.storage import Claim, Database, Store, Visitors
from foxapple.tables.table import Offer, Table

QUEUED_SEARCHES = 12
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


class Tables:
    """The tables in the database at a SQLAlchemy URL; by default, SQLite in the data folder.

    Any number of threads and processes may share them. A method that changes a table returns
    its new version once that is on disk, and refuses with a `FoxappleError`. Bots move only
    when `bot_move` is called: by the terminal itself, or by a server's `BotRunner`.
    """

    def __init__(self, db: str | None = None, queued_searches: int = QUEUED_SEARCHES) -> None:
        self.database = Database(db)
        self.store = Store(self.database)
        self.visitors = Visitors(self.database)
        self.listeners: list[Callable[[Table], None]] = []
        """Each is told of every table that this process has saved."""
        # Separate queues, so that a flood of hints delays neither reviews nor new games.
        self.hints = Gate(2, queued_searches)
        self.chores = Gate(2, queued_searches)
        self._deals = Gate(2, queued_searches)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def stop_searching(self) -> None:
        """Turn away whoever waits for a search, so that a server can stop at once."""
        for gate in (self.hints, self.chores, self._deals):
            gate.close()

    def create(self, setup: Setup, visitor: Visitor | None = None) -> Seating:
        table = lay_table(setup, self._deal)
        seats = table.people if table.partner == "local" else (table.host,)
        tokens = {seat: new_secret() for seat in seats}
        invite = new_secret() if table.partner == "friend" else None
        record = actions.settled(table.record)
        table = replace(
            table,
            record=replace(record, assisted=record.assisted or self._seen_daily(table, visitor)),
            tokens={seat: digest(token) for seat, token in tokens.items()},
            invite=invite and digest(invite),
        )
        self.store.add(table, Claim(visitor, tokens) if visitor else None)
        self._announce(table)
        return Seating(table.id, table.host, tokens, invite)

    def get(self, id: str) -> Table:
        return self.store.load(id)

    def join(
        self, id: str, invite: str, name: str | None = None, visitor: Visitor | None = None
    ) -> Seating:
        token, name, seat = new_secret(), read_name(name), other(self.get(id).host)

        def sit_down(table: Table) -> Change:
            table = actions.join(table, invite, token, name)
            if self._seen_daily(table, visitor):
                table = replace(table, record=replace(table.record, assisted=True))
            return Change(table)

        self._change(id, sit_down, Claim(visitor, {seat: token}) if visitor else None)
        return Seating(id, seat, {seat: token})

    def reinvite(self, id: str, token: str | None) -> str:
        """A new invite; the earlier one stops working."""
        invite = new_secret()
        self._act(id, token, lambda table, _: Change(actions.reinvite(table, invite)))
        return invite

    def claim(self, id: str, token: str, visitor: Visitor) -> Table:
        """Put a seat that was carried from another device into this visitor's list."""
        table = self.get(id)
        self.store.claim(table, Claim(visitor, {table.seat_of(token): token}))
        return table

    def move(self, id: str, token: str | None, move: str, version: int | None = None) -> Table:
        """With a `version`, the move counts only if the seat's choice is still the same."""
        return self._act(id, token, lambda t, s: actions.move(t, s, move, version, self._deal))

    def bot_move(self, id: str) -> Table:
        """Make one bot's move, if one is due. Whoever else tries at once, one move counts."""

        def think(table: Table) -> Change:
            if (seat := table.bot_to_act) is None:
                return Change(table)
            bot = table.game.make_bot(table.partner, table.bot_seed)
            return Change(actions.play(table, seat, bot.move(table.view(seat))))

        return self._change(id, think)

    def ready(self, id: str, token: str | None) -> Table:
        return self._act(id, token, lambda table, seat: Change(actions.get_ready(table, seat)))

    def undo(self, id: str, token: str | None) -> Table:
        return self._request(id, token, Offer("undo", "A"))

    def resign(self, id: str, token: str | None) -> Table:
        return self._request(id, token, Offer("resign", "A"))

    def rematch(self, id: str, token: str | None, same_deal: bool = False) -> Table:
        """Also a series' next game. The new table is `next`, and takes the same tokens."""
        return self._request(id, token, Offer("rematch", "A", same_deal=same_deal))

    def coach(self, id: str, token: str | None, seats: Iterable[str]) -> Table:
        """Choose the seats that may have hints."""
        return self._request(id, token, Offer("coach", "A", seats=read_seats(seats, "seats")))

    def answer(self, id: str, token: str | None, accept: bool) -> Table:
        return self._act(id, token, lambda t, seat: actions.answer(t, seat, accept, self._deal))

    def hint(self, id: str, token: str | None) -> Hint:
        """The coach's move, from the seat's view alone. It marks the game as assisted."""
        table = self.get(id)
        seat = table.seat_of(token)
        if seat not in table.coached:
            raise ForbiddenError("error.table.no-coach")
        if seat not in table.to_act:
            raise ConflictError("error.table.no-hint")
        hint = self.hints.run(lambda: table.game.hint(table.view(seat), table.bot_seed), id)
        self._change(id, lambda table: Change(actions.mark_assisted(table)))
        return hint

    def review(self, id: str) -> list[Verdict]:
        record = self.get(id).finished_record()
        return self.chores.run(lambda: _review(str(replace(record, assisted=False, names={}))), id)

    def games(self, visitor: Visitor, before: float | None = None) -> list[Json]:
        """A page of the visitor's games, newest first, each with its seats' tokens."""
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
        return self._deals.run(lambda: game.deal(options, first, chance, kind, seat))

    def _seen_daily(self, table: Table, visitor: Visitor | None) -> bool:
        """Of someone with no list, it cannot be known that this is a first try."""
        if table.date is None or not table.game.secret:
            return False
        return visitor is None or self.visitors.has_tried(visitor, table)

    def _request(self, id: str, token: str | None, offer: Offer) -> Table:
        return self._act(
            id, token, lambda t, seat: actions.request(t, offer._replace(by=seat), self._deal)
        )

    def _act(self, id: str, token: str | None, act: Callable[[Table, Seat], Change]) -> Table:
        return self._change(id, lambda table: act(table, table.seat_of(token)))

    def _change(self, id: str, act: Callable[[Table], Change], claim: Claim | None = None) -> Table:
        """Apply `act` to the stored version. If another writer got in first, judge it afresh."""
        for _ in range(_ATTEMPTS):
            before = self.get(id)
            table, follower = act(before)
            if table is before:
                return table
            if self.store.save(before, table, follower, claim):
                self._announce(table)
                if follower:
                    self._announce(follower)
                return table
        raise BusyError("error.limit.contended")

    def _announce(self, table: Table) -> None:
        for listener in self.listeners:
            listener(table)


@lru_cache(maxsize=64)
def _review(text: str) -> list[Verdict]:
    """Both players ask for the same review, and each asks again after a reload."""
    record = read_record(text)
    return get_game(record.game).review(record, 0)
