"""Group commit: the moves that arrive together are made in one transaction, on one thread.

A flush, and waking a thread, each cost more than the move itself. Sharing them keeps a busy server
cheap, and keeps the disk's speed from capping the number of moves.
"""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from foxapple.core.errors import BusyError, FoxappleError, StorageError
from foxapple.storage.database import Database
from foxapple.web.threads import Threads

LINGER = 0.03
"""Seconds from one batch to the next on a busy server. One with few tables in play never waits."""
PATIENCE = 0.25
"""Once more than a batch has waited for this many seconds, new moves are refused, not queued."""
_LARGEST = 64
_RECENT = 16


class _Move(NamedTuple):
    table: str
    work: Callable[[], object]
    answer: asyncio.Future[object]
    came: float


class _SpoiltError(Exception):
    """A move has failed, perhaps halfway, so its batch's transaction must be given up."""


class Batcher:
    def __init__(self, database: Database, threads: Threads) -> None:
        self._database, self._threads = database, threads
        self._waiting: list[_Move] = []
        self._recent: deque[tuple[str, float]] = deque(maxlen=_RECENT)
        self._draining: asyncio.Task[None] | None = None

    def run(self, table: str, work: Callable[[], object]) -> asyncio.Future[object]:
        """Return the work's answer, or its refusal, once its whole batch is on disk."""
        now = time.monotonic()
        if len(self._waiting) >= _LARGEST and now - self._waiting[0].came > PATIENCE:
            raise BusyError("error.limit.busy")
        move = _Move(table, work, asyncio.get_running_loop().create_future(), now)
        self._waiting.append(move)
        self._recent.append((table, now))
        self._draining = self._draining or asyncio.create_task(self._drain())
        return move.answer

    async def _drain(self) -> None:
        while self._waiting:
            # In the order of their tables, so that two processes take their locks alike.
            batch = sorted(self._waiting[:_LARGEST], key=lambda move: move.table)
            del self._waiting[:_LARGEST]
            began = time.monotonic()
            outcomes = await self._threads.run(partial(self._make, batch), writes=True)
            for move, outcome in zip(batch, outcomes, strict=True):
                if move.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    move.answer.set_exception(outcome)
                else:
                    move.answer.set_result(outcome)
            busy = len({table for table, came in self._recent if came > began - 0.25}) > _RECENT / 2
            if busy and len(self._waiting) < _LARGEST:
                await asyncio.sleep(began + LINGER - time.monotonic())
        self._draining = None

    def _make(self, batch: list[_Move]) -> list[object]:
        """Make moves together. If one spoils that, make each alone, so that only it fails."""
        try:
            with self._database.write("shared"):
                return [_outcome(move, alone=len(batch) == 1) for move in batch]
        except _SpoiltError:
            return [outcome for move in batch for outcome in self._make([move])]
        except Exception as error:
            return [error] * len(batch)


def _outcome(move: _Move, alone: bool) -> object:
    try:
        return move.work()
    except Exception as error:
        if isinstance(error, FoxappleError) and not isinstance(error, StorageError):
            return error  # a refusal comes before any write
        if alone:
            raise
        raise _SpoiltError from error
