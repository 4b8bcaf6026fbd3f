"""Work spread over processes, in order, which stops at once when its reader does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from foxapple.core.errors import FoxappleError

T = TypeVar("T")

_AHEAD = 8
"""Tasks queued for each worker: enough that one slow task leaves nobody idle."""


@contextmanager
def spread(work: Callable[[int], T], tasks: Iterable[int], jobs: int) -> Iterator[Iterator[T]]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _settle_in)

    def results() -> Iterator[T]:
        waiting: deque[Future[T]] = deque()
        for task in tasks:
            with _interrupt_held():
                waiting.append(pool.submit(work, task))
            if len(waiting) >= jobs * _AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    try:
        yield results()
    except BrokenProcessPool:
        raise FoxappleError("cli.match.died") from None
    finally:
        # Killing a worker halfway through sending a result would leave the pool reading for ever,
        # so its end of that pipe is closed as well.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        vars(pool)["_result_queue"]._writer.close()
        pool.shutdown()


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Workers inherit the mask, so Ctrl-C cannot reach one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in() -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
