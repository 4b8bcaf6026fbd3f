"""All tables of one database: every change is checked, saved, and then announced."""

from __future__ import annotations

from collections.abc import Callable
from typing import Self, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from foxapple.core.advice import Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import BusyError, ConflictError, ForbiddenError, IllegalMoveError
from foxapple.core.game import Game
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import Seat, resigner
from foxapple.core.state import State, View
from foxapple.play import matching
from foxapple.play.store import Store
from foxapple.players.friends import require_friends
from foxapple.results.level import challenge_of
from foxapple.scheduler import QUEUED_SEARCHES, Scheduler
from foxapple.storage.database import Database
from foxapple.tables import actions, consent
from foxapple.tables.actions import Change
from foxapple.tables.holders import Identity
from foxapple.tables.requests import Request
from foxapple.tables.setup import with_head_start
from foxapple.tables.table import Table

T = TypeVar("T")

_ATTEMPTS = 50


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
        self.scheduler = Scheduler(queued_searches)
        self._reviews: LRUCache[object, list[Verdict]] = LRUCache(64)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.database.close()

    def get(self, id: str) -> Table:
        return self.store.load(id)

    def change(self, id: str, act: Callable[[Table], Change]) -> Table:
        """Apply `act` to the stored version. If that or its holders change first, judge it afresh.

        `act` may search, so it runs before the transaction, unless the caller has begun one.
        """
        judged_inside = self.database.writing
        for _ in range(_ATTEMPTS):
            before = self.get(id)
            change = act(before)
            if change.table is before:
                return before
            if (follower := change.follower) and follower.terms.fair and (pair := before.pair):
                players = pair if follower.terms.host == "A" else pair[::-1]
                anew = follower.record.start != before.record.start
                change = Change(change.table, self.evened(follower, *players, deal_again=anew))
            with self.database.write("shared") as connection:
                if not judged_inside and self.get(id).holders != before.holders:
                    continue
                reaches_out = change.follower or set(change.table.requests) - set(before.requests)
                if reaches_out and before.two_devices and before.pair:
                    require_friends(connection, *before.pair)
                if self.store.save(before, *change):
                    return change.table
        raise BusyError("error.limit.contended")

    def act(self, id: str, who: Identity, act: Callable[[Table, Seat], Table]) -> Table:
        """Apply one of `actions` for the seat that the caller holds."""
        return self.change(id, lambda table: Change(act(table, table.seat_of(who))))

    def move(self, id: str, who: Identity, move: str, version: int | None = None) -> Table:
        def make(table: Table) -> Change:
            actions.check_move(table, seat := table.seat_of(who), move, version)
            if resigner(move):
                return consent.ask(table, Request("resign", seat), version, self.deal)
            if table.paused or table.idle:
                raise IllegalMoveError(f"error.table.{'paused' if table.paused else 'waiting'}")
            return Change(actions.play(table, seat, move))

        return self.change(id, make)

    def bot_move(self, id: str) -> Table:
        """Make one bot's move, if one is due. Whoever else tries at once, one move counts."""

        def think(table: Table) -> Change:
            if (seat := table.bot_to_act) is None:
                return Change(table)
            move = table.make_bot().move(table.view(seat))
            if table.challenge is None and any(each.player for each in table.holders):
                table = replace(table, challenge=challenge_of(table))  # it may search, as this does
            return Change(actions.play(table, seat, move))

        return self.change(id, think)

    def ready(self, id: str, who: Identity, version: int | None = None) -> Table:
        return self.act(id, who, lambda table, seat: actions.get_ready(table, seat, version))

    def ask(self, id: str, who: Identity, request: Request, version: int | None = None) -> Table:
        """Carry out a request for the caller's seat, or put it to the other device."""

        def ask(table: Table) -> Change:
            own = replace(request, by=table.seat_of(who))
            seated = {each.seat for each in table.holders if each.player}
            if request.kind == "rematch" and not seated.issuperset(table.people):
                raise ForbiddenError("error.table.no-player")
            return consent.ask(table, own, version, self.deal)

        return self.change(id, ask)

    def answer(self, id: str, who: Identity, accept: bool, request: int) -> Table:
        return self.change(
            id, lambda t: consent.answer(t, t.seat_of(who), accept, request, self.deal)
        )

    def advise(self, id: str, who: Identity, ask: Callable[[Game, View, int], T]) -> T:
        """Ask the coach about the seat's view and nothing more, and mark the game as assisted."""
        table = self.get(id)
        seat = table.seat_of(who)
        if not table.may_hint(seat):
            raise ForbiddenError("error.table.no-coach")
        if seat not in table.to_act:
            raise ConflictError("error.table.no-hint")
        advice = self.scheduler.run(lambda: ask(table.game, table.view(seat), table.terms.bot_seed))
        self.act(id, who, actions.note_hint)
        return advice

    def review(self, table: Table) -> list[Verdict]:
        """Return the coach's verdicts. Both players ask for them, and again after a reload."""
        record = table.finished_record()
        with self.database.read() as connection:
            level = matching.level_of(connection, table)
        key = (level, str(Record(record.start, record.moves)))
        return self.scheduler.once(self._reviews, key, lambda: table.game.review(record, 0, level))

    def evened(self, table: Table, host: str, second: str, deal_again: bool) -> Table:
        """Give a new table the head start that its two players need now."""
        with self.database.read() as connection:
            given = matching.head_start(connection, table.game, host, table.terms.host, second)
        if deal_again:
            return with_head_start(table, given, self.deal)
        return replace(table, head_start=given and replace(given, second=False, winnable=False))

    def deal(
        self, game: Game, options: Json, first: Seat, chance: Chance, kind: str, seat: Seat
    ) -> State:
        if kind == "random":
            return game.deal(options, first, chance)
        return self.scheduler.run(lambda: game.deal(options, first, chance, kind, seat))
