"""Bots' turns on a server: taken at once, off the request's thread, and never left hanging."""

from __future__ import annotations

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from foxapple.tables.errors import NotFoundError, StorageError
from foxapple.tables.service import Tables
from foxapple.tables.table import Table

log = logging.getLogger("foxapple")

QUICK_BOTS = ("random", "easy")
GRACE = 2.0
"""Seconds for which a turn is left to the process that caused it, before any other takes it."""
SWEEP = 0.5
RETRY = 10.0


class _Lane:
    """Worker threads. They are daemons, so that stopping never waits for a compiler."""

    def __init__(self, name: str, threads: int) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._threads = threads
        self.put = self._jobs.put
        for _ in range(threads):
            threading.Thread(target=self._work, name=name, daemon=True).start()

    def close(self) -> None:
        for _ in range(self._threads):
            self.put(None)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Exception:
                log.exception("A bot's job failed")


class BotRunner:
    """Moves for every bot whose turn it is.

    A turn is marked as due in the same transaction as the move before it, so a sweep finds those
    that a dead process left. Two processes may both think; the table's version lets one move.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._quick = _Lane("quick-bots", 2)
        # More threads than cores: a short search shares a core rather than wait for a long one.
        self._searching = _Lane("searching-bots", min(16, max(4, 2 * (os.cpu_count() or 1))))
        self._lock = threading.Lock()
        self._taken: dict[str, bool] = {}
        """The tables in a lane, and whether each has changed again since it was put there."""
        self._failed: dict[str, float] = {}
        self._warm: set[str] = set()
        self._stopped = threading.Event()
        tables.listeners.append(self.notice)
        threading.Thread(target=self._sweep, name="bot-sweep", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()
        self._tables.listeners.remove(self.notice)
        self._quick.close()
        self._searching.close()

    def notice(self, table: Table) -> None:
        """Take the bot's turn if it is due, and have its kernels loaded before it is."""
        if not table.bots or table.state.result:
            return
        lane = self._quick if table.partner in QUICK_BOTS else self._searching
        with self._lock:
            if lane is self._searching and table.game.name not in self._warm:
                self._warm.add(table.game.name)
                lane.put(table.game.warm_up)
            if table.bot_to_act:
                if table.id not in self._taken:
                    lane.put(partial(self._take_turn, table.id))
                self._taken[table.id] = True

    def _take_turn(self, id: str) -> None:
        try:
            while self._keep(id):
                self._tables.bot_move(id)
        except Exception as error:
            with self._lock:
                del self._taken[id]
            self._give_up(id, error)

    def _keep(self, id: str) -> bool:
        """Whether there is more to do at a table; if not, it is let go."""
        with self._lock:
            if self._taken[id] and not self._stopped.is_set():
                self._taken[id] = False
                return True
            del self._taken[id]
            return False

    def _give_up(self, id: str, error: Exception) -> None:
        """The turn stays due, so a later sweep tries again."""
        if isinstance(error, StorageError | NotFoundError):
            self._failed[id] = time.monotonic() + GRACE
        else:
            self._failed[id] = time.monotonic() + RETRY
            log.error("A bot could not move", exc_info=error)

    def _sweep(self) -> None:
        grace = 0.0  # at the start, every due turn may have been this server's
        while not self._stopped.is_set():
            try:
                due = self._tables.store.bots_due(time.time() - grace)
            except StorageError:
                due = []
            for id, until in list(self._failed.items()):
                if until < time.monotonic():
                    del self._failed[id]
            for id in due:
                if id not in self._taken and id not in self._failed:
                    try:
                        self.notice(self._tables.get(id))
                    except (StorageError, NotFoundError) as error:
                        self._give_up(id, error)
            grace = GRACE
            self._stopped.wait(SWEEP)
