"""A bound on slow work: a few jobs run, a few more wait, and the rest are refused at once."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from foxapple.tables.errors import BusyError


class Gate:
    """Of the `places`, `running` are at work. One asker may hold a third of them."""

    def __init__(self, running: int, places: int) -> None:
        self._places = places
        self._turns = threading.Semaphore(running)
        self._lock = threading.Lock()
        self._inside: Counter[str | None] = Counter()

    @contextmanager
    def enter(self, asker: str | None = None) -> Iterator[None]:
        with self._lock:
            greedy = asker is not None and self._inside[asker] >= max(1, self._places // 3)
            if greedy or self._inside.total() >= self._places:
                raise BusyError("error.limit.searches")
            self._inside[asker] += 1
        try:
            with self._turns:
                yield
        finally:
            with self._lock:
                self._inside -= Counter([asker])
