"""What SQLite needs to be durable, safe between processes, and copied while in use."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa

from foxapple.core.errors import StorageError

WAIT = 5
"""Seconds to wait for a lock or a connection."""
OLDEST = (3, 35)
"""The first version with RETURNING."""
RACY_CHECKPOINTS = sqlite3.sqlite_version_info < (3, 51, 3)
_REST = 1.0
"""Seconds for which, after one writer has waited in vain, those behind it do not wait again."""


def make_engine(url: sa.URL) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST:
        needed = ".".join(map(str, OLDEST))
        raise StorageError("error.storage.old-sqlite", found=sqlite3.sqlite_version, needed=needed)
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
            if not error_name(error).startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def error_name(error: BaseException) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlite_errorname", ""))


def copy(source: str, target: Path) -> None:
    """Write the whole database, as of one moment, to a new file; raises `StorageError`."""
    try:
        os.close(os.open(target, os.O_CREAT | os.O_EXCL, 0o600))
    except FileExistsError:
        raise StorageError("error.backup.exists", file=str(target)) from None
    except OSError as error:
        raise StorageError(
            "error.backup.failed", file=str(target), cause=str(error.strerror)
        ) from None
    try:
        with (
            closing(sqlite3.connect(f"{Path(source).as_uri()}?mode=rw", WAIT, uri=True)) as old,
            closing(sqlite3.connect(target.absolute())) as new,
        ):
            old.execute("SELECT version_num FROM alembic_version")  # `backup` would wait for ever
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
    except BaseException as error:
        target.unlink()
        if isinstance(error, sqlite3.Error):
            raise StorageError("error.backup.failed", file=str(target), cause=str(error)) from None
        raise


class WriterLock:
    """Lets one writer in at a time. Waiting here is fairer and quicker than SQLite's retries.

    Before 3.51.3, SQLite can lose a commit that races with another process's checkpoint (the
    "WAL-reset bug" of sqlite.org/wal.html). A checkpoint is part of a commit, so with those
    versions the writers of different processes also take turns, by locking an empty second file.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._threads = threading.Lock()
        self._processes: AbstractContextManager[object] = nullcontext()
        self._locked_until = 0.0

    def include_processes(self) -> None:
        """Use the second file from now on. It is not made beside another program's database."""
        from filelock import FileLock  # the offline app is one process, and does without it

        self._processes = FileLock(f"{self._path}-lock", WAIT, poll_interval=0.002)

    @contextmanager
    def held(self) -> Iterator[None]:
        locked = StorageError("error.storage.locked", name=self._path)
        with self._threads:
            if time.monotonic() < self._locked_until:
                raise locked
            try:
                with self._processes:
                    yield
            except TimeoutError:
                self._locked_until = time.monotonic() + _REST
                raise locked from None
            except OSError as error:
                cause = str(error.strerror)
                raise StorageError(
                    "error.storage.read-only", name=self._path, cause=cause
                ) from None
            except StorageError as error:
                if error.message == locked.message:
                    self._locked_until = time.monotonic() + _REST
                raise


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache
