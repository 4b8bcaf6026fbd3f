"""Who is watching which table or inbox, and what each of them is pushed. It lives on the loop."""

from __future__ import annotations

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from foxapple.core.errors import BusyError, FoxappleError, NoSeatError, NotFoundError, StorageError
from foxapple.core.seats import Seat
from foxapple.play.service import Tables
from foxapple.players.identity import held_player
from foxapple.storage.feed import Feed
from foxapple.storage.news import News
from foxapple.tables.table import Table
from foxapple.web.limits import Limits
from foxapple.web.presence import Presence
from foxapple.web.threads import Threads
from foxapple.web.watcher import Watcher

T = TypeVar("T")

_READ_TOGETHER = 100


@dataclass(slots=True)
class _Room:
    watchers: list[Watcher] = field(default_factory=list)
    players: set[str | None] = field(default_factory=set)
    present: list[Seat] | None = None


class Hub:
    """The open sockets, by table and by player."""

    def __init__(self, tables: Tables, limits: Limits, threads: Threads) -> None:
        self._tables, self._limits, self._threads = tables, limits, threads
        self._presence = Presence(tables.database, threads, self._show_presence)
        self._rooms: dict[str, _Room] = {}
        self._inboxes: dict[str, list[Watcher]] = defaultdict(list)
        self._sockets: Counter[str] = Counter()
        self._open = 0
        self._unshown: deque[Table] = deque()
        self._woken = False
        self._stale: set[str] = set()
        self._doubted: set[str] = set()
        """The players whose inboxes' devices may have been signed out."""
        self._wake = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._tables.store.listeners.append(self._saved)
        self._tables.database.listeners.append(self._told)
        feed = Feed(self._tables.database, lambda news: self._soon(self._hear, news))
        tasks = [asyncio.create_task(job) for job in (self._reread(), self._presence.run())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            feed.close()
            self._tables.store.listeners.remove(self._saved)
            self._tables.database.listeners.remove(self._told)

    @contextmanager
    def admit(self, address: str, factor: int) -> Iterator[None]:
        """Count a socket from the moment that it opens, before it has said who it is."""
        allowed = self._limits.sockets_per_address * factor
        if self._open >= self._limits.sockets or self._sockets[address] >= allowed:
            raise BusyError("error.limit.sockets")
        self._open += 1
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._open -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    @contextmanager
    def watch_table(self, table: Table, watcher: Watcher) -> Iterator[None]:
        id, room = table.id, self._rooms.get(table.id) or _Room()
        # Counted apart, so that a crowd of spectators cannot keep a player out.
        allowed = self._limits.sockets_per_seat if watcher.seat else self._limits.spectators
        if sum(each.seat == watcher.seat for each in room.watchers) >= allowed:
            raise BusyError("error.limit.sockets")
        self._rooms[id] = room
        room.watchers.append(watcher)
        self._show(table)
        del table  # a socket may stay open for days, and must not keep this version in memory
        room.present = None
        self._presence.set(id, {each.seat for each in room.watchers})
        self._look_again({id}, set())  # it may have changed since the caller read it
        try:
            yield
        finally:
            room.watchers.remove(watcher)
            self._presence.set(id, {each.seat for each in room.watchers})
            if not room.watchers:
                del self._rooms[id]

    @contextmanager
    def watch_inbox(self, player: str, watcher: Watcher) -> Iterator[None]:
        self._inboxes[player].append(watcher)
        self._look_again(set(), {player})
        try:
            yield
        finally:
            self._inboxes[player].remove(watcher)
            if not self._inboxes[player]:
                del self._inboxes[player]

    def is_watched(self, id: str) -> bool:
        return id in self._rooms

    def _saved(self, table: Table) -> None:
        """Waking the loop costs more than a push, so it is woken once for a batch of moves."""
        if table.id in self._rooms:
            self._unshown.append(table)
            if not self._woken:
                self._woken = True
                self._soon(self._show_saved, self._unshown)

    def _show_saved(self, tables: deque[Table]) -> None:
        self._woken = False
        while tables:
            self._show(tables.popleft())

    def _told(self, news: News) -> None:
        """This process's own changes to tables are shown as they are saved."""
        if news.access or not self._inboxes.keys().isdisjoint(news.inboxes):
            self._soon(self._hear, News(inboxes=news.inboxes, access=news.access))

    def _soon(self, call: Callable[[T], None], argument: T) -> None:
        with suppress(RuntimeError):  # the loop has closed, and with it every socket
            self._loop.call_soon_threadsafe(call, argument)

    def _show(self, table: Table) -> None:
        if room := self._rooms.get(table.id):
            room.players.update(each.player for each in table.holders)
            for watcher in room.watchers:
                watcher.show(table)

    def _show_presence(self, id: str, seats: list[Seat]) -> None:
        if (room := self._rooms.get(id)) and seats != room.present:
            room.present = seats
            for watcher in room.watchers:
                watcher.push({"type": "presence", "seats": seats})

    def _hear(self, news: News) -> None:
        self._presence.hear(news)
        if news.gap:
            return self._look_again(set(self._rooms), set(self._inboxes))
        for player in news.inboxes - news.access:
            for watcher in self._inboxes.get(player, ()):
                watcher.push({"type": "inbox"})
        stale = {
            id
            for id, version in news.tables.items()
            if id in self._rooms and any(w.version < version for w in self._rooms[id].watchers)
        }
        if news.access:
            stale.update(id for id, room in self._rooms.items() if room.players & news.access)
        return self._look_again(stale, news.access)

    def _look_again(self, tables: set[str], players: set[str]) -> None:
        if tables or players:
            self._stale |= tables
            self._doubted |= players
            self._wake.set()

    async def _reread(self) -> None:
        """Fetch the tables that may have changed, and check the devices that may have gone."""
        while await self._wake.wait():
            self._wake.clear()
            ids = [self._stale.pop() for _ in range(min(_READ_TOGETHER, len(self._stale)))]
            players, self._doubted = self._doubted, set()
            asking = [(each, w) for each in players for w in self._inboxes.get(each, ())]
            try:
                tables, held = await self._threads.run(partial(self._read, ids, asking))
            except StorageError:
                await asyncio.sleep(0.5)
                self._look_again(set(ids), players)
                continue
            for id, table in tables.items():
                if isinstance(table, Table):
                    self._show(table)
                elif room := self._rooms.get(id):
                    for watcher in room.watchers:
                        watcher.outbox.put_nowait(table)
            for (_, watcher), still in zip(asking, held, strict=True):
                watcher.push({"type": "inbox"})
                if not still:
                    watcher.outbox.put_nowait(NoSeatError("error.player.signed-out"))
            if self._stale:
                self._wake.set()

    def _read(
        self, ids: list[str], asking: list[tuple[str, Watcher]]
    ) -> tuple[dict[str, Table | FoxappleError], list[bool]]:
        tables: dict[str, Table | FoxappleError] = {}
        with self._tables.database.read() as connection:
            for id in ids:
                try:
                    tables[id] = self._tables.get(id)
                except (NotFoundError, StorageError) as error:  # it is gone, or damaged
                    tables[id] = error
            held = [held_player(connection, w.who.key, player) == player for player, w in asking]
        return tables, held
