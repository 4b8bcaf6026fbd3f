"""What SQLite needs to be durable, and safe between processes."""

from __future__ import annotations

import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from foxapple.tables.errors import StorageError

WAIT = 5
"""Seconds to wait for a lock or a connection."""
RACY_CHECKPOINTS = sqlite3.sqlite_version_info < (3, 51, 3)
IN_BROWSER = sys.platform == "emscripten"
"""There the one file is copied to storage after each change, so it may have no log beside it."""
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
    versions the writers of different processes also take turns, by locking an empty second file.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._threads = threading.Lock()
        self._locked_until = 0.0
        self._lock_file: sqlite3.Connection | None = None
        self.between_processes = False
        """Whether to use the second file. It is not made beside another program's database."""

    def close(self) -> None:
        with self._threads:
            if self._lock_file:
                self._lock_file.close()
            self._lock_file = None

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._threads:
            if time.monotonic() < self._locked_until:
                raise StorageError("error.storage.locked", name=self._path)
            try:
                if self.between_processes:
                    self._lock_processes()
                yield
            except StorageError as error:
                if error.message.key == "error.storage.locked":
                    self._locked_until = time.monotonic() + _REST
                raise
            finally:
                if self._lock_file:
                    self._lock_file.rollback()

    def _lock_processes(self) -> None:
        try:
            if self._lock_file is None:
                file = sqlite3.connect(f"{self._path}-lock", WAIT, check_same_thread=False)
                file.execute("PRAGMA journal_mode = MEMORY")
                self._lock_file = file
            self._lock_file.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if is_locked(error):
                raise StorageError("error.storage.locked", name=self._path) from None
            raise StorageError(
                "error.storage.read-only", name=self._path, cause=str(error)
            ) from None


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache
