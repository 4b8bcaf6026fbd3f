"""Who is watching which table, and what each of them is pushed. It lives on the event loop."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.profiles.wire import TalkLine
from foxapple.tables import Table, Tables
from foxapple.tables.errors import BusyError, NotFoundError, StorageError
from foxapple.tables.keys import new_id
from foxapple.tables.storage.feed import Feed
from foxapple.web.inboxes import Inboxes
from foxapple.web.limits import Limits
from foxapple.web.watcher import Watcher

T = TypeVar("T")

HEARTBEAT = 2.0
"""Seconds between a process's signs of life. Its players count as gone after three are missed."""


@dataclass(slots=True)
class _Room:
    watchers: list[Watcher] = field(default_factory=list)
    elsewhere: dict[str, list[Seat]] = field(default_factory=dict)
    """The seats that are connected to each other process."""
    present: list[Seat] = field(default_factory=list)

    @property
    def here(self) -> list[Seat]:
        return sorted({watcher.seat for watcher in self.watchers if watcher.seat})


class Hub:
    """The open sockets, by table."""

    def __init__(self, tables: Tables, limits: Limits) -> None:
        self._tables, self._limits = tables, limits
        self._name = new_id()
        self.inboxes = Inboxes()
        self._rooms: dict[str, _Room] = {}
        self._sockets: Counter[str] = Counter()
        self._open = 0
        self._heard: dict[str, float] = {}
        self._stale: set[str] = set()
        self._wake = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._tables.listeners.append(self._saved)
        self._tables.store.listeners.append(self._told)
        self._feed = Feed(self._tables.database, self._relay)
        tasks = [asyncio.create_task(job) for job in (self._reread(), self._beat())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self._feed.close()
            self._tables.listeners.remove(self._saved)
            self._tables.store.listeners.remove(self._told)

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
    def watch(self, table: Table, seat: Seat | None) -> Iterator[Watcher]:
        room = self._rooms.get(table.id) or _Room()
        # Counted apart, so that a crowd of spectators cannot keep a player out.
        allowed = self._limits.sockets_per_seat if seat else self._limits.spectators
        if sum(watcher.seat == seat for watcher in room.watchers) >= allowed:
            raise BusyError("error.limit.sockets")
        self._rooms[table.id] = room
        watcher = Watcher(seat)
        watcher.show(table)
        room.watchers.append(watcher)
        if not self._show_presence(room):
            watcher.push({"type": "presence", "seats": room.present})
        self._tell_presence(table.id, room, ask=len(room.watchers) == 1)
        self._mark_stale(table.id)  # it may have changed since the caller read it
        try:
            yield watcher
        finally:
            room.watchers.remove(watcher)
            self._show_presence(room)
            self._tell_presence(table.id, room)
            if not room.watchers:
                del self._rooms[table.id]

    def is_watched(self, id: str) -> bool:
        return id in self._rooms

    def say(self, id: str, line: TalkLine) -> None:
        """Pass a message to a table's players in every process. Any thread may call this."""
        news = {"type": "talk", "id": id, "line": line}
        self._soon(self._hear, news)
        self._feed.send(news | {"from": self._name})

    def _relay(self, news: Json) -> None:
        """Most news is of this process's own changes, which need not wake the loop again."""
        if news.get("from") != self._name and (news["type"] != "changed" or self._behind(news)):
            self._soon(self._hear, news)

    def _behind(self, change: Json) -> bool:
        room = self._rooms.get(change["id"])
        return bool(room and any(w.version < change["version"] for w in tuple(room.watchers)))

    def _told(self, visitors: Sequence[str]) -> None:
        if any(visitor in self.inboxes for visitor in visitors):
            self._soon(self.inboxes.nudge, visitors)
        self._feed.send({"type": "inbox", "from": self._name, "visitors": visitors})

    def _saved(self, table: Table) -> None:
        if table.id in self._rooms:
            self._soon(self._show, table)

    def _soon(self, call: Callable[[T], None], argument: T) -> None:
        with suppress(RuntimeError):  # the loop has closed, and with it every socket
            self._loop.call_soon_threadsafe(call, argument)

    def _show(self, table: Table) -> None:
        if room := self._rooms.get(table.id):
            for watcher in room.watchers:
                watcher.show(table)

    def _hear(self, news: Json) -> None:
        sender, kind = news.get("from"), news["type"]
        stranger = sender is not None and sender not in self._heard
        if sender:
            self._heard[sender] = time.monotonic()
        if kind in ("gap", "inbox"):
            self.inboxes.nudge(news.get("visitors"))
        if kind == "gap" or stranger:
            for id, each in self._rooms.items():
                self._mark_stale(id)
                self._tell_presence(id, each, ask=True)
        if (room := self._rooms.get(news.get("id", ""))) is None:
            return
        if kind == "changed":
            if self._behind(news):
                self._mark_stale(news["id"])
        elif kind == "talk":
            line: TalkLine = news["line"]
            for watcher in (each for each in room.watchers if each.seat):
                watcher.push({"type": "talk", "line": line})
                if phrase := line["phrase"]:
                    watcher.push({"type": "phrase", "seat": line["seat"], "phrase": phrase})
        elif kind == "presence":
            room.elsewhere[news["from"]] = news["seats"]
            self._show_presence(room)
            if news["ask"]:
                self._tell_presence(news["id"], room)

    def _show_presence(self, room: _Room) -> bool:
        present = sorted(set(room.here).union(*room.elsewhere.values()))
        if present == room.present:
            return False
        room.present = present
        for watcher in room.watchers:
            watcher.push({"type": "presence", "seats": present})
        return True

    def _tell_presence(self, id: str, room: _Room, ask: bool = False) -> None:
        news = {"type": "presence", "from": self._name, "id": id, "seats": room.here, "ask": ask}
        self._feed.send(news)

    def _mark_stale(self, id: str) -> None:
        self._stale.add(id)
        self._wake.set()

    async def _reread(self) -> None:
        """Fetch the tables that another process may have changed, a few at a time."""
        while await self._wake.wait():
            self._wake.clear()
            while batch := [self._stale.pop() for _ in range(min(20, len(self._stale)))]:
                tables, failed = await run_in_threadpool(self._load, batch)
                for table in tables:
                    self._show(table)
                self._stale.update(id for id in failed if id in self._rooms)
                if failed and not tables:
                    await asyncio.sleep(0.5)

    def _load(self, ids: list[str]) -> tuple[list[Table], list[str]]:
        tables, failed = [], []
        for id in ids:
            try:
                with suppress(NotFoundError):
                    tables.append(self._tables.get(id))
            except StorageError:
                failed.append(id)
        return tables, failed

    async def _beat(self) -> None:
        while True:
            self._feed.send({"type": "alive", "from": self._name})
            await asyncio.sleep(HEARTBEAT)
            cutoff = time.monotonic() - 3 * HEARTBEAT
            for name in [name for name, heard in self._heard.items() if heard < cutoff]:
                del self._heard[name]
                for room in self._rooms.values():
                    if room.elsewhere.pop(name, None):
                        self._show_presence(room)
