"""The one scheduler for slow work: bots' turns, hints, reviews, puzzles, sheets and chosen deals.

The cores go round the addresses that have work, and within an address round its devices. A search
gives up its core at each `checkpoint`, so a short one never waits for a long one to end.
"""

from __future__ import annotations

import itertools
import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from foxapple.core.errors import BusyError
from foxapple.core.slicing import BETWEEN_SLICES

T = TypeVar("T")

QUEUED_SEARCHES = 120
"""How many searches one address may be waiting for. A whole class may share an address."""
_QUEUED_FOR_DEVICE = 4
ADDRESSES = 4
"""How many addresses' full shares the scheduler takes in all."""
SLICE = 0.01
LONG = 0.25
"""Seconds of work after which a search counts as long, and may hold much memory."""
_LONG_FOR_DEVICE, _LONG_FOR_ADDRESS = 2, 4
_BEGUN_FOR_DEVICE, _BEGUN_FOR_ADDRESS = 24, 96
_THREADS_A_CORE = 4


class Share(NamedTuple):
    """Whose work something is. Both parts are only compared, and may be empty."""

    address: str = ""
    device: str = ""


class Asker(NamedTuple):
    """Who is waiting for the current request, and a way to ask whether they still are."""

    share: Share = Share()
    waiting: Callable[[], bool] = lambda: True
    factor: int = 1
    """How many times the usual allowance their address has."""


class AbandonedError(BusyError):
    """Nobody awaits this work any more, so it was stopped."""


ASKER: ContextVar[Asker] = ContextVar("asker", default=Asker())  # noqa: B039  # it is immutable


@contextmanager
def asking(asker: Asker) -> Iterator[None]:
    """Count the searches and the new tables of this block as `asker`'s."""
    before = ASKER.set(asker)
    try:
        yield
    finally:
        ASKER.reset(before)


@dataclass(eq=False, slots=True)
class _Job:
    asker: Asker
    thread: threading.Thread | None = None
    """For background work that has not begun."""
    go: threading.Event = field(default_factory=threading.Event)
    begun: bool = False
    running: bool = False
    since: float = 0
    worked: float = 0
    kept: bool = False
    """Whether it holds one of the few places for long searches."""


class Scheduler:
    """Shares the cores fairly between searches. It starts a thread only for `submit`."""

    def __init__(self, queued: int = QUEUED_SEARCHES, cores: int | None = None) -> None:
        self._queued = queued
        self._cores = cores or os.cpu_count() or 1
        self._lock = threading.Lock()
        self._jobs: list[_Job] = []
        self._awaited: Counter[Share | str] = Counter()
        self._served: dict[Share | str, int] = {}
        self._clock = itertools.count(1)
        self._gates = WeakValueDictionary[object, threading.Semaphore]()
        self._closed = False

    def run(self, work: Callable[[], T]) -> T:
        """Do the current asker's work in this thread, in its turn; raises `BusyError`."""
        job = _Job(asker := ASKER.get())
        shares = Counter[Share | str]((asker.share, asker.share.address))
        with self._lock:
            self._admit(asker)
            self._awaited += shares
            self._add(job)
        try:
            return self._work(job, work)
        finally:
            with self._lock:
                self._awaited -= shares

    def once(self, answers: MutableMapping[object, T], key: object, work: Callable[[], T]) -> T:
        """Return `answers[key]`. Of those who find it missing at once, one runs the work for it."""
        with self._lock:
            gate = self._gates.setdefault(key, threading.Semaphore())
        with gate:
            with self._lock:
                if key in answers:
                    return answers[key]
            answer = self.run(work)
            with self._lock:
                answers[key] = answer
        return answer

    def submit(self, work: Callable[[], None], asker: Asker, done: Callable[[], None]) -> None:
        """Do work in the background, in its turn. `done` is called however it ends."""
        job = _Job(asker)

        def run() -> None:
            try:
                self._work(job, work)
            except BusyError:
                pass
            finally:
                done()

        # A daemon, since a compiler cannot be interrupted and Ctrl-C must not wait for one.
        job.thread = threading.Thread(target=run, name="search", daemon=True)
        with self._lock:
            if not self._closed:
                self._add(job)

    def close(self) -> None:
        """Refuse new work, and stop each search at its next checkpoint."""
        with self._lock:
            self._closed = True
            for job in self._jobs:
                job.go.set()

    def _admit(self, asker: Asker) -> None:
        if self._closed:
            raise BusyError("error.limit.stopping")
        if (
            self._awaited[asker.share] >= _QUEUED_FOR_DEVICE
            or self._awaited[asker.share.address] >= self._queued * asker.factor
            or self._awaited.total() // 2 >= self._queued * ADDRESSES  # each is counted twice
        ):
            raise BusyError("error.limit.searches")

    def _add(self, job: _Job) -> None:
        self._jobs.append(job)
        self._dispatch()

    def _work(self, job: _Job, work: Callable[[], T]) -> T:
        before = BETWEEN_SLICES.set(lambda: self._checkpoint(job))
        try:
            self._await_turn(job)
            return work()
        finally:
            BETWEEN_SLICES.reset(before)
            with self._lock:
                self._jobs.remove(job)
                self._dispatch()

    def _checkpoint(self, job: _Job) -> None:
        if (elapsed := time.monotonic() - job.since) < SLICE:
            return
        with self._lock:
            job.worked += elapsed
            job.running = False
            job.go.clear()
            self._dispatch()
        self._await_turn(job)

    def _await_turn(self, job: _Job) -> None:
        while not self._closed:
            if not job.asker.waiting():
                raise AbandonedError("error.limit.abandoned")
            if job.go.wait(0.2) and not self._closed:
                job.since = time.monotonic()
                return
        raise BusyError("error.limit.stopping")

    def _dispatch(self) -> None:
        """Give each free core to the job whose turn it is. The lock is held."""
        while not self._closed and (job := self._next()):
            job.begun = job.running = True
            job.kept = job.worked > LONG
            share, now = job.asker.share, next(self._clock)
            self._served[share] = self._served[share.address] = now
            self._jobs.append(self._jobs.pop(self._jobs.index(job)))
            job.go.set()
            if thread := job.thread:
                job.thread = None
                thread.start()
        if len(self._served) > 4 * len(self._jobs) + 64:
            live = _count(self._jobs)
            self._served = {key: turn for key, turn in self._served.items() if key in live}

    def _next(self) -> _Job | None:
        running = [job for job in self._jobs if job.running]
        if len(running) >= _THREADS_A_CORE * self._cores:
            return None
        busy, served = _count(running), self._served
        begun = _count([job for job in self._jobs if job.begun])
        kept = _count([job for job in self._jobs if job.kept])

        def may_run(job: _Job) -> bool:
            share = job.asker.share
            # Some work has no checkpoints, so an address with no core may share a busy one.
            if job.running or (len(running) >= self._cores and busy[share.address]):
                return False
            if not job.begun:
                return (
                    begun[share] < _BEGUN_FOR_DEVICE and begun[share.address] < _BEGUN_FOR_ADDRESS
                )
            if job.worked > LONG and not job.kept:
                return kept[share] < _LONG_FOR_DEVICE and kept[share.address] < _LONG_FOR_ADDRESS
            return True

        def place(job: _Job) -> tuple[int, ...]:
            share = job.asker.share
            address = busy[share.address], served.get(share.address, 0)
            return (*address, busy[share], served.get(share, 0), job.worked > LONG)

        return min(filter(may_run, self._jobs), key=place, default=None)


def _count(jobs: list[_Job]) -> Counter[Share | str]:
    """Count jobs by device, and by address."""
    shares = [job.asker.share for job in jobs]
    return Counter([*shares, *(share.address for share in shares)])
