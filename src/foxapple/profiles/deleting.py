"""Deleting a profile, and what it stored."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from foxapple.core.seats import Seat
from foxapple.profiles import friends
from foxapple.tables import StorageError, Table, Tables, Visitor, actions
from foxapple.tables.errors import NotFoundError
from foxapple.tables.keys import digest
from foxapple.tables.scheduler import Share
from foxapple.tables.storage import schema

_BATCH = 200


def delete_profile(tables: Tables, profile: Visitor) -> None:
    """Delete everything. A game that another player still lists stays theirs, without this name."""
    visitor = digest(profile.secret)
    with tables.database.read() as connection:
        known = list(friends.list_friends(connection, visitor))
    for friend in known:
        friends.part(tables, visitor, friend)
    while _leave_some_tables(tables, visitor):
        pass
    with tables.database.write() as connection:
        games = schema.friend_games
        connection.execute(games.update().where(games.c.visitor == visitor), {"visitor": ""})
        for table in schema.metadata.sorted_tables:
            if "visitor" in table.c:
                connection.execute(table.delete().where(table.c.visitor == visitor))
    tables.store.tell([visitor])


def _leave_some_tables(tables: Tables, visitor: str) -> bool:
    """Work in small transactions, so that games in play are not held up. Say if there were any."""
    listings, stored = schema.listings, schema.tables
    own = listings.c.visitor == visitor
    listed = sa.select(listings, stored.c.summary).outerjoin(
        stored, stored.c.id == listings.c.table_id
    )
    with tables.database.read() as connection:
        rows = connection.execute(listed.where(own).limit(_BATCH)).all()
    shared = [row for row in rows if _has_two_devices(row.summary)]
    for row in shared:
        with suppress(NotFoundError, StorageError):
            tables.change(row.table_id, partial(_without_player, seat="A" if row.sealed_a else "B"))
    ids, kept = [row.table_id for row in rows], {row.table_id for row in shared}
    with tables.database.write() as connection:
        connection.execute(schema.messages.delete().where(schema.messages.c.table_id.in_(ids)))
        connection.execute(listings.delete().where(own, listings.c.table_id.in_(ids)))
        kept &= set(
            connection.scalars(sa.select(listings.c.table_id).where(listings.c.table_id.in_(kept)))
        )
        tables.store.delete(connection, [id for id in ids if id not in kept])
    return bool(rows)


def _has_two_devices(summary: str | None) -> bool:
    with suppress(ValueError, LookupError, TypeError):
        return bool(json.loads(summary or "")["partner"] == "friend")
    return False


def _without_player(table: Table, seat: Seat) -> actions.Change:
    names = {each: name for each, name in table.record.names.items() if each != seat}
    ended = actions.cancel(table)
    after = ended.changed(
        record=replace(table.record, names=names),
        tokens={each: token for each, token in table.tokens.items() if each != seat},
        earlier_tokens={each: t for each, t in table.earlier_tokens.items() if each != seat},
        share=Share(),
    )
    return actions.Change(after)
