"""Loading and saving tables, under optimistic versions."""

from __future__ import annotations

import json
import threading
import time

import sqlalchemy as sa
from cachetools import LRUCache

from foxapple.core.parsing import Json
from foxapple.tables.errors import NotFoundError
from foxapple.tables.keys import ID_PATTERN
from foxapple.tables.storage import document
from foxapple.tables.storage.database import Database
from foxapple.tables.storage.feed import notify_change
from foxapple.tables.storage.schema import listings, tables
from foxapple.tables.storage.visitors import Claim, Visitors
from foxapple.tables.table import Table

REMEMBERED = 4000
"""How many tables are kept replayed in memory."""
_BATCH = 500

_LOAD = sa.select(tables.c.document).where(tables.c.id == sa.bindparam("key"))
_SAVE = tables.update().where(
    tables.c.id == sa.bindparam("key"), tables.c.version == sa.bindparam("before")
)
_TOUCH = listings.update().where(listings.c.table_id == sa.bindparam("key"))


class Store:
    """Reads always ask the database. Memory saves replaying a game that has not changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._visitors = Visitors(database)
        self._lock = threading.Lock()
        self._known: LRUCache[str, tuple[str, Table]] = LRUCache(REMEMBERED)

    def load(self, id: str) -> Table:
        text = None
        if ID_PATTERN.fullmatch(id):
            with self._database.read() as connection:
                text = connection.scalar(_LOAD, {"key": id})
        if text is None:
            raise NotFoundError("error.table.missing")
        with self._lock:
            known = self._known.get(id)
        table = known[1] if known and known[0] == text else document.load(text)
        self._remember(table, text)
        return table

    def remembered(self, id: str) -> Table | None:
        """Return the version that this process last saw, which may be out of date."""
        with self._lock:
            known = self._known.get(id)
        return known[1] if known else None

    def add(self, table: Table, claim: Claim | None = None) -> None:
        row = _row(table)

        def insert(connection: sa.Connection) -> None:
            connection.execute(tables.insert(), row | {"id": table.id})
            if claim:
                self._visitors.list_table(connection, table, claim, row["updated"])

        self._database.commit(insert)
        self._remember(table, row["document"])

    def save(
        self, before: Table, table: Table, follower: Table | None = None, claim: Claim | None = None
    ) -> bool:
        """Replace `before`, unless someone else already has. All the rest goes with it."""
        row = _row(table)

        def update(connection: sa.Connection) -> bool:
            now = row["updated"] = time.time()
            saved = connection.execute(_SAVE, row | {"key": table.id, "before": before.version})
            if not saved.rowcount:
                return False
            connection.execute(_TOUCH, {"key": table.id, "updated": now})
            if claim:
                self._visitors.list_table(connection, table, claim, now)
            if follower:
                first = _row(follower)
                connection.execute(tables.insert(), first | {"id": follower.id})
                self._visitors.list_follower(connection, table, follower, first["updated"])
            if not before.state.result and (score := table.score) is not None:
                self._visitors.add_score(connection, table, score)
            if not self._database.sqlite:
                notify_change(connection, table.id, table.version)
            return True

        if saved := self._database.commit(update):
            self._remember(table, row["document"])
        return saved

    def claim(self, table: Table, claim: Claim) -> None:
        with self._database.write() as connection:
            self._visitors.list_table(connection, table, claim, time.time())

    def check(self) -> None:
        """Raises `StorageError` unless the database answers."""
        with self._database.read() as connection:
            connection.scalar(_LOAD, {"key": ""})

    def bots_due(self, before: float) -> list[str]:
        query = sa.select(tables.c.id).where(tables.c.bot_due <= before).order_by(tables.c.bot_due)
        with self._database.read() as connection:
            return list(connection.scalars(query.limit(_BATCH)))

    def shelve(self, table: Table) -> None:
        """Stop counting a bot's turn as due, since nobody is waiting for it."""
        with self._database.write() as connection:
            connection.execute(_SAVE, {"key": table.id, "before": table.version, "bot_due": None})

    def prune(self, cutoff: float, finished_only: bool) -> int:
        """In small transactions, so that games in play are not held up."""
        old = [tables.c.updated < cutoff, *([tables.c.finished] if finished_only else [])]
        batch = sa.select(tables.c.id).where(*old).limit(_BATCH)
        delete = tables.delete().where(tables.c.id.in_(batch), *old).returning(tables.c.id)
        count = 0
        while True:
            with self._database.write() as connection:
                ids = list(connection.scalars(delete))
                connection.execute(listings.delete().where(listings.c.table_id.in_(ids)))
            if not ids:
                return count
            count += len(ids)
            time.sleep(0.02)  # SQLite has no queue of writers, so leave the others a gap

    def _remember(self, table: Table, text: str) -> None:
        with self._lock:
            self._known[table.id] = (text, table)


def _row(table: Table) -> Json:
    now = time.time()
    return {
        "version": table.version,
        "updated": now,
        "bot_due": now if table.bot_to_act else None,
        "finished": table.state.result is not None,
        "summary": json.dumps(table.summary(), separators=(",", ":")),
        "document": document.dump(table),
    }
