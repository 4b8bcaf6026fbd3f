"""Bots' turns on a server: taken at once, off the request's thread, and never left hanging."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from foxapple.core.errors import BusyError, NotFoundError, StorageError
from foxapple.play.service import Tables
from foxapple.scheduler import Asker
from foxapple.tables.table import Table

log = logging.getLogger("foxapple")

QUICK_BOTS = ("random", "easy")
"""The bots that load no kernel."""
GRACE = 2.0
"""Seconds for which a turn is left to the process that caused it, before any other takes it."""
PATIENCE = 30.0
"""Seconds for which a bot thinks on after the last look at its table. A later look resumes it."""
SWEEP = 0.5
RETRY = 10.0


@dataclass(slots=True)
class _Turn:
    table: Table
    """The newest version heard of."""
    looked: float = field(default_factory=time.monotonic)
    began: bool = False


class _Failure(NamedTuple):
    bot: tuple[str, str]
    retry: float


class BotRunner:
    """Moves for every bot whose turn it is, in the share of whoever made the table.

    A turn is marked as due in the same transaction as the move before it, so a sweep finds those
    that a dead process left. Two processes may both think; the table's version lets one move.
    """

    def __init__(self, tables: Tables, watched: Callable[[str], bool] = lambda id: False) -> None:
        self._tables = tables
        self._watched = watched
        self._lock = threading.Lock()
        self._turns: dict[str, _Turn] = {}
        self._failures: dict[str, _Failure] = {}
        self._warm: set[str] = set()
        self._stopped = threading.Event()
        self._sweeper = threading.Thread(target=self._sweep, name="bot-sweep", daemon=True)
        tables.store.wake_bots = self.notice
        self._sweeper.start()

    def close(self) -> None:
        self._stopped.set()
        self._tables.store.wake_bots = lambda table: None

    def check(self) -> None:
        """Raise `StorageError` if some bot has failed to move, and has not moved since."""
        if self._failures or not self._sweeper.is_alive():
            raise StorageError("error.bots.failing")

    def notice(self, table: Table) -> None:
        """Take any turn that is due at a table which has changed, or has been looked at."""
        if not table.bots:
            return
        with self._lock:
            if turn := self._turns.get(table.id):
                turn.looked = time.monotonic()
                turn.table = max(turn.table, table, key=lambda each: each.version)
            elif table.bot_to_act and not self._resting(table.id):
                turn = self._turns[table.id] = _Turn(table)
                asker = Asker(table.share, partial(self._awaited, turn, table))
                done = partial(self._finish, turn, table)
                self._tables.scheduler.submit(partial(self._move, table), asker, done)
            elif table.terms.partner not in QUICK_BOTS and table.game.name not in self._warm:
                self._warm.add(table.game.name)
                threading.Thread(target=self._warm_up, args=(table,), daemon=True).start()

    def _resting(self, id: str) -> bool:
        return id in self._failures and self._failures[id].retry > time.monotonic()

    def _warm_up(self, table: Table) -> None:
        """Load the kernels while the person thinks. A failure shows again at the bot's turn."""
        with suppress(Exception):
            table.game.warm_up()

    def _awaited(self, turn: _Turn, table: Table) -> bool:
        if self._stopped.is_set() or turn.table.record.moves != table.record.moves:
            return False
        if not turn.began or self._watched(table.id):  # waiting in the queue is not its fault
            turn.began, turn.looked = True, time.monotonic()
        return time.monotonic() - turn.looked < PATIENCE

    def _move(self, table: Table) -> None:
        bot = (table.game.name, table.terms.partner)
        try:
            self._tables.bot_move(table.id)
        except BusyError:
            raise
        except NotFoundError:
            return
        except Exception as error:  # the turn stays due, so a later sweep tries again
            stored = isinstance(error, StorageError)
            if stored:  # no traceback: SQLAlchemy's would quote the row, hidden cards and all
                log.warning("A bot could not move. %s", error)
            else:
                log.error("A bot could not move", exc_info=error)
            with self._lock:
                pause = GRACE if stored else RETRY
                self._failures[table.id] = _Failure(bot, time.monotonic() + pause)
        else:
            with self._lock:
                self._failures = {id: f for id, f in self._failures.items() if f.bot != bot}

    def _finish(self, turn: _Turn, table: Table) -> None:
        with self._lock:
            del self._turns[table.id]
        if self._stopped.is_set():
            return
        if turn.table.version > table.version:
            self.notice(turn.table)
        elif time.monotonic() - turn.looked >= PATIENCE:
            with suppress(StorageError):
                self._tables.store.shelve(table)

    def _sweep(self) -> None:
        grace = 0.0  # at the start, every due turn may have been this server's
        while not self._stopped.is_set():
            with suppress(StorageError):
                self._take_up(self._tables.store.bots_due(time.time() - grace))
                grace = GRACE
            self._stopped.wait(SWEEP)

    def _take_up(self, due: list[str]) -> None:
        with self._lock:
            rested = [id for id in self._failures if not self._resting(id)]
            for id in set(rested).difference(due):
                del self._failures[id]
        for id in due:
            if id not in self._turns and not self._resting(id):
                with suppress(StorageError, NotFoundError):
                    self.notice(self._tables.get(id))
