"""Making one profile of two, with nothing lost from either."""

from __future__ import annotations

import json

import sqlalchemy as sa

from foxapple.tables import keys
from foxapple.tables.storage import Database, schema

_COUNTED = (schema.tallies,)
_BEST = (schema.bests, schema.friend_bests)
_DROPPED = (schema.transfers, schema.notices)


def merge_values(ours: object, theirs: object, progress: bool) -> object:
    """Return one preference from two. Where they differ ours wins, but progress is never lost.

    >>> merge_values({"a": 1, "b": [1]}, {"a": 2, "b": [2], "c": 3}, progress=True)
    {'a': 2, 'b': [1, 2], 'c': 3}
    """
    if isinstance(ours, dict) and isinstance(theirs, dict):
        if not progress:  # a choice inside, such as a board, is only whole or nothing
            return theirs | {name: value for name, value in ours.items() if value not in (None, "")}
        return {key: merge_values(ours.get(key), theirs.get(key), True) for key in ours | theirs}
    if progress and isinstance(ours, list) and isinstance(theirs, list):
        return [*ours, *(item for item in theirs if item not in ours)]
    if progress and isinstance(ours, str) and isinstance(theirs, str):
        return max(ours, theirs)  # dates
    if progress and isinstance(ours, int | float) and isinstance(theirs, int | float):
        return max(ours, theirs)
    return theirs if ours is None else ours


def is_progress(name: str) -> bool:
    """Whether a preference holds what was earned, and not what was chosen."""
    return name.startswith(("puzzles", "lessons", "progress"))


def merge_profiles(database: Database, connection: sa.Connection, source: str, target: str) -> None:
    """Move all that is stored under the secret `source` to the secret `target`."""
    old, new = keys.digest(source), keys.digest(target)
    _move_listings(database, connection, source, target)
    _move_preferences(database, connection, old, new)
    for table in _DROPPED:
        connection.execute(table.delete().where(table.c.visitor == old))
    for table in schema.metadata.sorted_tables:
        if "friend" in table.c:  # two profiles that played each other are not their own friend
            both = (old, new)
            connection.execute(
                table.delete().where(table.c.visitor.in_(both), table.c.friend.in_(both))
            )
        for name in ("visitor", "friend"):
            if name in table.c:
                _rename(database, connection, table.c[name], old, new)


def _move_listings(database: Database, connection: sa.Connection, source: str, target: str) -> None:
    listings = schema.listings
    moved = listings.delete().where(listings.c.visitor == keys.digest(source)).returning(listings)
    for row in connection.execute(moved).mappings().all():
        held = {name: row[name] for name in ("sealed_a", "sealed_b") if row[name]}
        resealed = {name: keys.seal(keys.unseal(v, source), target) for name, v in held.items()}
        kept = {name: row[name] for name in ("table_id", "updated", "awaited", "unread")}
        database.put(connection, listings, kept | resealed | {"visitor": keys.digest(target)})


def _move_preferences(database: Database, connection: sa.Connection, old: str, new: str) -> None:
    table = schema.preferences
    named = (table.c.name, table.c.value)
    ours = {
        r.name: r.value for r in connection.execute(table.select().where(table.c.visitor == new))
    }
    moved = table.delete().where(table.c.visitor == old).returning(*named)
    for name, text in connection.execute(moved).all():
        value = merge_values(
            json.loads(ours.get(name, "null")), json.loads(text), is_progress(name)
        )
        database.put(connection, table, {"visitor": new, "name": name, "value": json.dumps(value)})


def _rename(
    database: Database, connection: sa.Connection, column: sa.Column[str], old: str, new: str
) -> None:
    """Change a profile's hash in one column, combining the rows that then have one key."""
    table = column.table
    if not column.primary_key:
        connection.execute(table.update().where(column == old), {column.name: new})
        return
    combine = database.add if table in _COUNTED else database.put_new
    combine = database.keep_best if table in _BEST else combine
    for row in (
        connection.execute(table.delete().where(column == old).returning(table)).mappings().all()
    ):
        combine(connection, table, {**row, column.name: new})
