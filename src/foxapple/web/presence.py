"""Which seats have a page open at each table, in this process and in the database's others."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from foxapple.core.errors import StorageError
from foxapple.core.seats import Seat
from foxapple.storage.database import Database
from foxapple.storage.news import News
from foxapple.web.threads import Threads

HEARTBEAT = 2.0
"""Seconds between a process's signs of life. Its players count as gone after three are missed."""
_GATHER = 0.05
_TOLD_TOGETHER = 200


class Presence:
    """Calls `show` with a table and all its present seats. A lone process writes nothing."""

    def __init__(
        self, database: Database, threads: Threads, show: Callable[[str, list[Seat]], None]
    ) -> None:
        self._database, self._threads, self._show = database, threads, show
        self._here: dict[str, list[Seat]] = {}
        self._elsewhere: dict[str, dict[str, list[Seat]]] = {}
        self._heard: dict[str, float] = {}
        self._untold: set[str] = set()
        self._asking = False
        """Whether to ask the others for all that they have."""
        self._wake = asyncio.Event()

    def set(self, id: str, seats: Iterable[Seat | None]) -> None:
        self._note(self._here, id, sorted(filter(None, seats)))
        if self._heard:
            self._untold.add(id)
            self._wake.set()

    def hear(self, news: News) -> None:
        stranger = news.presence is not None and news.sender not in self._heard
        if news.gap or news.asking or stranger:
            self._asking |= news.gap or stranger
            self._untold.update(self._here)
            self._wake.set()
        if news.presence is not None:
            self._heard[news.sender] = time.monotonic()
            for id, seats in news.presence.items():
                self._note(self._elsewhere.setdefault(news.sender, {}), id, seats)

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await self._wake.wait()
            await asyncio.sleep(_GATHER)
            self._wake.clear()
            for name, heard in list(self._heard.items()):
                if heard < time.monotonic() - 3 * HEARTBEAT:
                    del self._heard[name]
                    for id in self._elsewhere.pop(name, {}):
                        self._note({}, id, [])
            if self._heard or self._asking:
                await self._tell()

    async def _tell(self) -> None:
        ids = [self._untold.pop() for _ in range(min(_TOLD_TOGETHER, len(self._untold)))]
        asking, self._asking = self._asking, False
        try:
            seats = {id: self._here.get(id, []) for id in ids}
            await self._threads.run(partial(self._publish, seats, asking), writes=True)
        except StorageError:
            self._untold.update(ids)
            self._asking = True
        else:
            if self._untold:
                self._wake.set()

    def _publish(self, seats: dict[str, list[Seat]], asking: bool) -> None:
        with self._database.write("shared"):
            self._database.news.presence, self._database.news.asking = seats, asking

    def _note(self, place: dict[str, list[Seat]], id: str, seats: list[Seat]) -> None:
        place[id] = seats
        if not seats:
            del place[id]
        everywhere = (self._here, *self._elsewhere.values())
        self._show(id, sorted({seat for each in everywhere for seat in each.get(id, ())}))
