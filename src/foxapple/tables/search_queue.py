"""A bound on slow work: a few jobs run, a few more wait, and the rest are refused at once."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any, TypeVar

from foxapple.tables.errors import BusyError

T = TypeVar("T")


class Gate:
    """Of the `places`, `running` are at work. One asker may hold a third of them."""

    def __init__(self, running: int, places: int) -> None:
        self._places = places
        self._turns = threading.Semaphore(running)
        self._lock = threading.Lock()
        self._inside: dict[Future[Any], str | None] = {}

    def run(self, job: Callable[[], T], asker: str | None = None) -> T:
        """Wait for the job's result. It runs on a daemon thread: a kernel or a compiler cannot be
        interrupted, and Ctrl-C must not wait for one."""
        outcome: Future[T] = Future()
        with self._lock:
            held = list(self._inside.values()).count(asker) if asker else 0
            if len(self._inside) >= self._places or held >= max(1, self._places // 3):
                raise BusyError("error.limit.searches")
            self._inside[outcome] = asker
        try:
            threading.Thread(target=self._work, args=(job, outcome), daemon=True).start()
            return outcome.result()
        finally:
            with self._lock:
                del self._inside[outcome]

    def close(self) -> None:
        """Refuse everyone, also those who are waiting."""
        with self._lock:
            self._places = 0
            for outcome in self._inside:
                with suppress(InvalidStateError):
                    outcome.set_exception(BusyError("error.limit.stopping"))

    def _work(self, job: Callable[[], T], outcome: Future[T]) -> None:
        with self._turns, suppress(InvalidStateError):
            try:
                if not outcome.done():
                    outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)
