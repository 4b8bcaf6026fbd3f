"""Loading and saving tables, under optimistic versions. This is the one place where a game ends."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from cachetools import LRUCache
from msgspec.structs import replace

from foxapple.core.errors import NotFoundError
from foxapple.core.keys import ID_PATTERN
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat
from foxapple.play import lists
from foxapple.players import friends, results
from foxapple.results.result import results_of
from foxapple.storage.database import Database, Statement, put
from foxapple.storage.schema import links, rooms, seats, tables
from foxapple.tables.holders import Holder, Role
from foxapple.tables.table import Table
from foxapple.tables.views import summary

REMEMBERED = 4000
"""How many tables are kept replayed in memory."""
_BATCH = 500

_LOAD = Statement(
    "SELECT t.updated,"
    " CASE WHEN t.version = :version AND t.updated = :updated THEN NULL ELSE t.document END,"
    " s.seat, s.role, CASE WHEN s.role = 'token' THEN s.holder ELSE d.device END, p.id,"
    " COALESCE(p.name, ''), COALESCE(p.face, ''), d.subscription IS NOT NULL"
    " FROM tables t LEFT JOIN seats s ON s.table_id = t.id LEFT JOIN players p ON p.id = s.holder"
    " LEFT JOIN devices d ON d.player = s.holder WHERE t.id = :id"
    " ORDER BY s.seat, s.holder, d.device"
)
_SAVE = Statement(
    "UPDATE tables SET version = :version, updated = :updated, bot_due = :bot_due,"
    " finished = :finished, summary = :summary, document = :document"
    " WHERE id = :id AND version = :before"
)
_TOUCH = Statement(
    "UPDATE seats SET played = :played, stored = :now, hidden = hidden AND :by_bot,"
    " awaited = (seat = 'A' AND :a) OR (seat = 'B' AND :b) WHERE table_id = :id"
)


class Store:
    """Reads always ask the database. Memory saves replaying a game that has not changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.listeners: list[Callable[[Table], None]] = []
        """Each is given every table that this process has saved."""
        self.wake_bots: Callable[[Table], None] = lambda table: None
        """It is given those that are in play here, and not those brought from elsewhere."""
        self._lock = threading.Lock()
        self._known: LRUCache[str, tuple[float, Table]] = LRUCache(REMEMBERED)

    def load(self, id: str) -> Table:
        """Return a table with who holds its seats now; raises `NotFoundError`."""
        with self._lock:
            updated, known = self._known.get(id, (0.0, None))
        rows: Sequence[Any] = ()
        if ID_PATTERN.fullmatch(id):
            with self._database.read() as connection:
                stamp = {"version": known.version if known else 0, "updated": updated}
                rows = _LOAD.run(connection, {"id": id, **stamp}).fetchall()
        if not rows:
            raise NotFoundError("error.table.missing")
        updated, document = rows[0][:2]
        table = known if known and document is None else Table.load(document, known)
        holders = tuple(Holder(*row[2:]) for row in rows if row[2])
        if table is not known or holders != table.holders:
            table = replace(table, holders=holders)
            self._database.once_saved(lambda: self._remember(table, updated))
        return table

    def add(self, table: Table, played: float | None = None) -> None:
        """Store a new table with its holders. One from elsewhere has the time it was `played`."""
        row = _row(table, played)
        with self._database.write() as connection:
            connection.execute(tables.insert(), row | {"origin": table.origin, "room": table.room})
            held = {(each.seat, each.player or each.key): each.role for each in table.holders}
            for (seat, holder), role in held.items():
                self.seat(connection, table, seat, holder or "", role, played)
            self._saved(table, row["updated"], played)

    def seat(
        self,
        connection: sa.Connection,
        table: Table,
        seat: Seat,
        holder: str,
        role: Role,
        played: float | None = None,
    ) -> None:
        """Give a seat to a player, or to the hash of a token."""
        now, key = time.time(), {"table_id": table.id, "seat": seat, "holder": holder}
        state = {"played": min(now, played or now), "stored": now, "hidden": False}
        put(connection, seats, **key, **state, role=role, awaited=seat in table.awaited)
        if role != "token":
            self._database.news.inboxes.add(holder)

    def save(
        self,
        before: Table,
        table: Table,
        follower: Table | None = None,
        played: float | None = None,
    ) -> bool:
        """Replace `before`, unless someone else already has. All that follows goes with it."""
        row = _row(table, played)
        with self._database.write("shared") as connection:
            if not _SAVE.run(connection, row | {"before": before.version}).rowcount:
                return False
            self._database.news.tables[table.id] = table.version
            self._saved(table, now := row["updated"], played)
            # Where a game was played has its own result, which this must not come before.
            when = now if played is None else played + 0.001
            if any(each.player for each in table.holders):
                a, b = map(table.awaited.__contains__, SEATS)
                marks = {"a": a, "b": b, "by_bot": before.bot_to_act is not None}
                _TOUCH.run(
                    connection, marks | {"id": table.id, "now": now, "played": min(when, now)}
                )
            if table.ending != before.ending:
                for player, result in results_of(table, when).items():
                    results.add(connection, player, [result])
            if before.waiting and not table.waiting:
                connection.execute(links.delete().where(links.c.table_id == table.id))
            if follower:
                self.add(follower)
                self._tell_friends(connection, None, follower)
            self._tell_friends(connection, before, table)
        return True

    def delete(self, connection: sa.Connection, ids: Collection[str]) -> None:
        """Delete tables, with their seats and invites. Results stay."""
        for column in (tables.c.id, seats.c.table_id, links.c.table_id):
            connection.execute(
                column.table.delete().where(column == sa.bindparam("gone")),
                [{"gone": id} for id in ids or [""]],
            )

    def delete_rooms(self, connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
        """Delete club rooms with their members and tables, and return how many tables went."""
        inside = tables.c.room.in_(sa.select(rooms.c.id).where(*conditions))
        ids = list(connection.scalars(sa.select(tables.c.id).where(inside)))
        connection.execute(rooms.delete().where(*conditions))
        self.delete(connection, ids)
        return len(ids)

    def bots_due(self, before: float) -> list[str]:
        query = sa.select(tables.c.id).where(tables.c.bot_due <= before).order_by(tables.c.bot_due)
        with self._database.read() as connection:
            return list(connection.scalars(query.limit(_BATCH)))

    def shelve(self, table: Table) -> None:
        """Stop counting a bot's turn as due, since nobody is waiting for it."""
        same = tables.update().where(tables.c.id == table.id, tables.c.version == table.version)
        with self._database.write("shared") as connection:
            connection.execute(same.values(bot_due=None))

    def prune(self, cutoff: float, finished_only: bool) -> int:
        """Delete old tables in small transactions, so that games in play are not held up.

        A club room's tables go only with their room, which is never finished.
        """
        old = [tables.c.updated < cutoff, *([tables.c.finished] if finished_only else [])]
        batch = sa.select(tables.c.id).where(*old, tables.c.room.is_(None)).limit(_BATCH)
        count = 0
        if not finished_only:
            played = sa.exists().where(tables.c.room == rooms.c.id, tables.c.updated >= cutoff)
            with self._database.write("alone") as connection:
                count = self.delete_rooms(connection, rooms.c.updated < cutoff, ~played)
        while True:
            with self._database.write("alone") as connection:
                self.delete(connection, ids := list(connection.scalars(batch)))
            if not ids:
                return count
            count += len(ids)
            time.sleep(0.02)  # SQLite has no queue of writers, so leave the others a gap

    def _tell_friends(self, connection: sa.Connection, before: Table | None, table: Table) -> None:
        if table.terms.partner != "friend":
            return
        self._database.news.inboxes.update(each.player for each in table.holders if each.player)
        for player, seat in {(h.player, h.seat) for h in table.holders if h.subscribed}:
            asked = any(each.by != seat and each.id == table.version for each in table.requests)
            newly = seat in table.awaited and not (
                before and before.two_devices and seat in before.awaited
            )
            if player and table.two_devices and (asked or newly):
                friends.notify(connection, player, table.id, "request" if asked else "turn")
        pair = table.pair if before and before.hushed and not table.hushed else None
        if pair and friends.any_held(connection, *pair) and not lists.hushing(connection, *pair):
            friends.deliver(connection, *pair)

    def _saved(self, table: Table, updated: float, played: float | None) -> None:
        def announce() -> None:
            self._remember(table, updated)
            for listener in self.listeners:
                listener(table)
            if played is None:
                self.wake_bots(table)

        self._database.once_saved(announce)

    def _remember(self, table: Table, updated: float) -> None:
        with self._lock:
            self._known[table.id] = (updated, table)


def _row(table: Table, played: float | None) -> Json:
    now = time.time()
    return {
        "id": table.id,
        "version": table.version,
        "updated": now,
        "bot_due": now if table.bot_to_act and played is None else None,
        "finished": table.state.result is not None or table.cancelled,
        "summary": msgspec.json.encode(summary(table)).decode(),
        "document": table.dump(),
    }
