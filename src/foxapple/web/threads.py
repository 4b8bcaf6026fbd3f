"""The threads on which operations run, so that the event loop never waits for one."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from foxapple.core.errors import BusyError

T = TypeVar("T")

_THREADS = 4
"""In each pool. In a burst, more would only fight over the interpreter's lock."""


class Threads:
    """Reads have a pool apart from writes, so that a slow disk does not hold them up."""

    def __init__(self) -> None:
        self._pools = {
            False: ThreadPoolExecutor(_THREADS, "reads"),
            True: ThreadPoolExecutor(_THREADS, "writes"),
        }
        self._searching: set[asyncio.Future[Any]] = set()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    async def run(self, work: Callable[[], T], writes: bool = False) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pools[writes], work)

    async def search(self, work: Callable[[], T]) -> T:
        """Run work that may wait for the scheduler, on a thread of its own.

        It is a daemon, since a compiler cannot be interrupted and Ctrl-C must not wait for one.
        """
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=run, name="request", daemon=True).start()
        self._searching.add(waiting := asyncio.wrap_future(outcome))
        try:
            return await waiting
        except asyncio.CancelledError:
            if waiting in self._searching:
                raise
            raise BusyError("error.limit.stopping") from None
        finally:
            self._searching.discard(waiting)

    def stop_waiting(self) -> None:
        """Refuse each request whose search is still going."""
        while self._searching:
            self._searching.pop().cancel()
