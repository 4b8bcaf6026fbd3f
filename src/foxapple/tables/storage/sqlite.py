"""What SQLite needs to be durable, and safe between processes."""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from foxapple.tables.errors import StorageError

WAIT = 5
"""Seconds to wait for a lock or a connection."""
_REST = 1.0
"""Seconds for which, after one writer has waited in vain, those behind it do not wait again."""


def make_engine(url: sa.URL) -> sa.Engine:
    # The driver's own guesses at transactions are off; `Database.write` begins them.
    arguments = {"timeout": WAIT, "isolation_level": None}
    engine = sa.create_engine(
        url, connect_args=arguments, pool_size=8, max_overflow=-1, pool_use_lifo=True
    )
    sa.event.listen(engine, "connect", _make_durable)
    return engine


def use_write_ahead_log(connection: sa.Connection) -> None:
    """Switch the file to WAL, which lasts. Call it only once the file is known to be ours."""
    deadline = time.monotonic() + WAIT
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except sa.exc.OperationalError as error:
            # This one statement does not wait for another process that is creating the file.
            if not is_locked(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def error_name(error: BaseException) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlite_errorname", ""))


def is_locked(error: BaseException) -> bool:
    return error_name(error).startswith("SQLITE_BUSY")


class WriterLock:
    """Lets one writer in at a time. Waiting here is fairer and quicker than SQLite's retries.

    Before 3.51.3, SQLite can lose a commit that races with another process's checkpoint (the
    "WAL-reset bug" of sqlite.org/wal.html). A checkpoint is part of a commit, so with those
    versions a lock file keeps the writers of different processes apart as well.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._threads = threading.Lock()
        self._locked_until = 0.0
        self._processes: _FileLock | None = None

    def guard_processes(self) -> None:
        """Begin to use the lock file, if this SQLite needs it."""
        if sqlite3.sqlite_version_info < (3, 51, 3):
            self._processes = _FileLock(self._path)

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._threads:
            if time.monotonic() < self._locked_until:
                raise StorageError("error.storage.locked", name=self._path)
            try:
                if self._processes is None:
                    yield
                else:
                    with self._processes.held():
                        yield
            except StorageError as error:
                if error.message.key == "error.storage.locked":
                    self._locked_until = time.monotonic() + _REST
                raise


class _FileLock:
    def __init__(self, path: str) -> None:
        from filelock import FileLock

        self._path = path
        self._lock = FileLock(f"{path}-lock", timeout=WAIT, poll_interval=0.002)

    @contextmanager
    def held(self) -> Iterator[None]:
        try:
            self._lock.acquire()
        except TimeoutError:
            raise StorageError("error.storage.locked", name=self._path) from None
        except OSError as error:
            cause = error.strerror or str(error)
            raise StorageError("error.storage.read-only", name=self._path, cause=cause) from None
        try:
            yield
        finally:
            self._lock.release()


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache
