"""Worker processes that run tasks, give their results in order, and are watched for hangs.

No library's pool fits. The time limit is for each move inside a task, and a worker that ends must
be traced to that move. `concurrent.futures` and loky fail every task when one worker ends. Pebble
times only whole tasks, and never reports a worker that exits with status 0.
"""

from __future__ import annotations

import atexit
import io
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, Self, TypeVar

from foxapple.core.errors import FoxappleError
from foxapple.core.game import Game
from foxapple.games import GAMES, register
from foxapple.locales import Message
from foxapple.matches.players import Watch
from foxapple.matches.status import Status

Task = TypeVar("Task")
T = TypeVar("T")

_AHEAD = 8
"""Tasks that each worker may be ahead of the reader, so that one slow task leaves nobody idle."""
_TICK = 0.25
"""The longest single wait, in seconds. Time that a suspended program misses does not count."""
_PARTING = 30.0
"""Seconds that an idle worker gets to run its bots' exit handlers."""


@dataclass
class _Job(Generic[T]):
    """What has come back from one task so far."""

    results: deque[T] = field(default_factory=deque)
    done: bool = False
    error: BaseException | None = None


@dataclass
class _Worker(Generic[T]):
    process: BaseProcess
    pipe: Connection
    status: Status
    job: _Job[T] | None = None
    call: int = 0
    """The number of the bot's call that it was last seen in."""
    waited: float = 0

    def time_in_call(self, passed: float) -> float:
        """Return how long its bot's current call has lasted, now that more time has `passed`."""
        before, self.call = self.call, self.status.number
        self.waited = self.waited + passed if self.call and self.call == before else 0
        return self.waited

    def receive(self) -> None:
        """Take in one message, or the news that the process has ended."""
        assert self.job is not None
        try:
            kind, value = self.pipe.recv()
        except (EOFError, OSError):
            self.died()
            return
        if kind == "result":
            self.job.results.append(value)
        else:
            self._finish(value)

    def died(self) -> None:
        self.process.join(1)
        self.stop(Message.of("cli.bot.exited", status=str(self.process.exitcode)))

    def stop(self, cause: Message) -> None:
        """End the process, and blame the bot that it was running."""
        self.process.kill()
        self.process.join()
        call = self.status.read()
        self._finish(call.fault(cause) if call else FoxappleError("cli.match.died"))

    def _finish(self, error: BaseException | None) -> None:
        assert self.job is not None
        self.job.done, self.job.error = True, error
        self.job = None


class Workers(Generic[Task, T]):
    """Up to `jobs` processes, each started when it is first needed, that call `work` on tasks.

    `work` tells its `Watch` whenever it runs a user's bot. A bot that takes over `time_limit`
    seconds, or ends its process, is then reported like one that has raised.
    """

    def __init__(
        self, work: Callable[[Task, Watch], Iterable[T]], jobs: int, time_limit: float | None
    ) -> None:
        self._work, self._jobs, self._limit = work, jobs, time_limit or math.inf
        self._workers: list[_Worker[T]] = []

    def __enter__(self) -> Self:
        atexit.register(self.close)  # or a half-read match would keep Python from exiting
        return self

    def __exit__(self, *exception: object) -> None:
        atexit.unregister(self.close)
        self.close()

    def run(self, tasks: Iterable[Task]) -> Iterator[T]:
        """Yield every task's results in order. An error is raised after the results before it."""
        left = iter(tasks)
        jobs: deque[_Job[T]] = deque()
        while True:
            while self._has_room(jobs) and (task := next(left, None)) is not None:
                jobs.append(self._assign(task))
            if not jobs:
                return
            if jobs[0].results:
                yield jobs[0].results.popleft()
            elif not jobs[0].done:
                self._listen()
            elif error := jobs.popleft().error:
                raise error

    def close(self) -> None:
        """Kill the busy workers, and let the idle ones leave by themselves."""
        for worker in self._workers:
            if worker.job:
                worker.process.kill()
            worker.pipe.close()
        try:
            for worker in self._workers:
                worker.process.join(_PARTING)
        finally:
            for worker in self._workers:
                worker.process.kill()

    def _has_room(self, jobs: deque[_Job[T]]) -> bool:
        idle = sum(worker.job is not None for worker in self._workers) < self._jobs
        return idle and len(jobs) < self._jobs * _AHEAD and not any(job.error for job in jobs)

    def _assign(self, task: Task) -> _Job[T]:
        worker = next((one for one in self._workers if one.job is None), None) or self._start()
        worker.job = _Job()
        with suppress(ConnectionError):  # listening to a dead worker reports it
            worker.pipe.send(task)
        return worker.job

    def _start(self) -> _Worker[T]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        status, games = Status(context), list(GAMES.values())
        process = context.Process(target=_serve, args=(theirs, status, games, self._work))
        with theirs, _interrupt_held():
            process.start()
            self._workers.append(_Worker(process, ours, status))
        return self._workers[-1]

    def _listen(self) -> None:
        """Wait a moment for the busy workers, and stop any whose bot has run out of time."""
        busy, began = [worker for worker in self._workers if worker.job], time.monotonic()
        ready = wait([worker.pipe for worker in busy], _TICK)
        passed = min(time.monotonic() - began, _TICK)
        for worker in busy:
            if worker.pipe in ready:
                worker.receive()
            elif worker.time_in_call(passed) > self._limit:
                worker.stop(Message.of("cli.bot.slow", seconds=f"{self._limit:g}"))
            elif not worker.process.is_alive() and not worker.pipe.poll():
                worker.died()  # a child of its bot's still holds the pipe open


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Block Ctrl-C. A worker inherits the mask, so the signal cannot reach it while it starts."""
    if sys.platform == "win32":
        yield
        return
    # The first lock starts multiprocessing's resource tracker, whose start would lift the mask.
    multiprocessing.get_context("spawn").Lock()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(
    pipe: Connection, status: Status, games: list[Game], work: Callable[[Task, Watch], Iterable[T]]
) -> None:
    """Run a worker's tasks until its parent closes the pipe."""
    _settle_in()
    for game in games:
        if game.name not in GAMES:
            register(game)
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            try:
                for result in work(task, status.write):
                    pipe.send(("result", result))
            except BaseException as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                pipe.send(("end", error))
            else:
                pipe.send(("end", None))


def _settle_in() -> None:
    """Leave Ctrl-C to the parent, never outlive it, and give bots a script's standard streams."""
    signal.signal(signal.SIGINT, lambda *_: None)  # a bot's children would inherit SIG_IGN
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    with suppress(OSError):
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
