"""Loading and saving tables, under optimistic versions."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import sqlalchemy as sa
from cachetools import LRUCache

from foxapple.core.parsing import Json
from foxapple.tables.errors import NotFoundError
from foxapple.tables.keys import ID_PATTERN
from foxapple.tables.storage import document
from foxapple.tables.storage.attention import Attention
from foxapple.tables.storage.database import Database
from foxapple.tables.storage.feed import notify_change
from foxapple.tables.storage.friendships import Friendships
from foxapple.tables.storage.schema import metadata, tables
from foxapple.tables.storage.visitors import Claim, Visitors
from foxapple.tables.table import Table

REMEMBERED = 4000
"""How many tables are kept replayed in memory."""
_BATCH = 500
_INSTANT = 0.001
"""A rematch is listed as this much newer than the game before it."""

Extra: TypeAlias = Callable[[sa.Connection, Table], None]

_LOAD = sa.select(tables.c.document).where(tables.c.id == sa.bindparam("key"))
_SAVE = tables.update().where(
    tables.c.id == sa.bindparam("key"), tables.c.version == sa.bindparam("before")
)


class Store:
    """Reads always ask the database. Memory saves replaying a game that has not changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._visitors = Visitors(database)
        self.attention = Attention(database)
        self.friendships = Friendships(database)
        self.listeners: list[Callable[[Sequence[str]], None]] = []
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

    def add(
        self,
        table: Table,
        claim: Claim | None = None,
        also: Extra | None = None,
        updated: float | None = None,
    ) -> None:
        """Store a new table. `also` is more work for the same transaction."""
        row = _row(table)
        listed = min(row["updated"], updated or row["updated"])  # an old game keeps its place
        with self._database.write() as connection:
            connection.execute(tables.insert(), row | {"id": table.id})
            if claim:
                self._visitors.list_table(connection, table, claim, listed)
            if also:
                also(connection, table)
        self._remember(table, row["document"])

    def save(
        self, before: Table, table: Table, follower: Table | None = None, claim: Claim | None = None
    ) -> bool:
        """Replace `before`, unless someone else already has. All the rest goes with it."""
        row = _row(table)
        with self._database.write() as connection:
            now = row["updated"] = time.time()
            saved = connection.execute(_SAVE, row | {"key": table.id, "before": before.version})
            if not saved.rowcount:
                return False
            if claim:
                self._visitors.list_table(connection, table, claim, now)
            if follower:
                connection.execute(tables.insert(), _row(follower) | {"id": follower.id})
                self._visitors.list_follower(connection, table, follower, now)
                self.attention.touch(connection, None, follower, now + _INSTANT)
            if table.partner == "friend":
                self.friendships.record(connection, before, table, follower)
            if not before.state.result and (score := table.score) is not None:
                self._visitors.add_score(connection, table, score)
            if not self._database.sqlite:
                notify_change(connection, table.id, table.version)
            visitors = self.attention.touch(connection, before, table, now)
        self._remember(table, row["document"])
        if table.partner == "friend":
            self.tell(visitors)
        return True

    def claim(self, table: Table, claim: Claim) -> None:
        with self._database.write() as connection:
            self._visitors.list_table(connection, table, claim, now := time.time())
            self.attention.touch(connection, table, table, now)

    def tell(self, visitors: Sequence[str]) -> None:
        """Let these visitors' open pages know that what waits for them may have changed."""
        for listener in self.listeners if visitors else ():
            self._database.once_saved(partial(listener, visitors))

    def delete(self, connection: sa.Connection, ids: Sequence[str]) -> None:
        """Delete tables, and all that is stored about them."""
        connection.execute(tables.delete().where(tables.c.id.in_(ids)))
        for each in metadata.sorted_tables:
            if "table_id" in each.c:
                connection.execute(each.delete().where(each.c.table_id.in_(ids)))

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
                self.delete(connection, ids)
            if not ids:
                return count
            count += len(ids)
            time.sleep(0.02)  # SQLite has no queue of writers, so leave the others a gap

    def _remember(self, table: Table, text: str) -> None:
        def remember() -> None:
            with self._lock:
                self._known[table.id] = (text, table)

        self._database.once_saved(remember)


def _row(table: Table) -> Json:
    now = time.time()
    return {
        "version": table.version,
        "updated": now,
        "bot_due": now if table.bot_to_act else None,
        "finished": table.state.result is not None or table.cancelled,
        "summary": json.dumps(table.summary(), separators=(",", ":")),
        "document": document.dump(table),
    }
