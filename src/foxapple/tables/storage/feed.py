"""News from other processes on the same database."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

import sqlalchemy as sa

from foxapple.core.parsing import Json
from foxapple.tables.errors import StorageError
from foxapple.tables.storage.database import Database
from foxapple.tables.storage.schema import tables
from foxapple.tables.storage.sqlite import WAIT

CHANNEL = "foxapple"
POLL = 0.2
_OVERLAP = 1.0
"""Seconds by which polls overlap: a change is dated a moment before it is committed."""
# One row, since the driver gives up the interpreter's lock for each, and a busy server pays for it.
_VERSIONS = sa.select(sa.func.json_group_object(tables.c.id, tables.c.version, type_=sa.Text))


def notify_change(connection: sa.Connection, id: str, version: int) -> None:
    """PostgreSQL delivers it when, and only if, the transaction commits."""
    _notify(connection, {"type": "changed", "id": id, "version": version})


def _notify(connection: sa.Connection, news: Json) -> None:
    connection.execute(sa.select(sa.func.pg_notify(CHANNEL, json.dumps(news))))


class Feed:
    """Calls `hear`, on a thread of its own, with news of changed tables and with what is sent.

    News of type "gap" says that some may have been missed, so every table must be read again.
    PostgreSQL carries news by LISTEN and NOTIFY. SQLite is polled, and carries only changes.
    """

    def __init__(self, database: Database, hear: Callable[[Json], None]) -> None:
        self._database = database
        self._hear = hear
        self._stopped = threading.Event()
        self._outbox: SimpleQueue[Json] = SimpleQueue()
        for job in (self._poll,) if database.sqlite else (self._listen, self._post):
            threading.Thread(target=job, name="feed", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()

    def send(self, news: Json) -> None:
        """Tell every process, this one included, without waiting and without a guarantee."""
        if not self._database.sqlite:
            self._outbox.put(news)

    def _poll(self) -> None:
        since = time.time()
        seen: set[tuple[str, int]] = set()
        while not self._stopped.wait(POLL):
            now = time.time()
            recent = tables.c.updated > min(since, now) - _OVERLAP
            with suppress(StorageError):
                with self._database.read() as connection:
                    found = set(
                        json.loads(connection.scalars(_VERSIONS.where(recent)).one()).items()
                    )
                for id, version in found - seen:
                    self._hear({"type": "changed", "id": id, "version": version})
                since, seen = now, found

    def _listen(self) -> None:
        import psycopg

        engine = self._database.engine
        _, settings = engine.dialect.create_connect_args(engine.url)
        settings = {"connect_timeout": WAIT, "keepalives_idle": 30, **settings, "autocommit": True}
        while not self._stopped.is_set():
            with suppress(psycopg.Error), psycopg.connect(**settings) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                self._hear({"type": "gap"})  # only now, so that nothing falls in between
                while not self._stopped.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        with suppress(ValueError):
                            self._hear(json.loads(notice.payload))
            self._stopped.wait(0.5)

    def _post(self) -> None:
        while not self._stopped.is_set():
            with suppress(Empty, StorageError):
                batch = [self._outbox.get(timeout=0.5)]
                batch += [self._outbox.get() for _ in range(self._outbox.qsize())]
                with self._database.write() as connection:
                    for news in batch:
                        _notify(connection, news)
