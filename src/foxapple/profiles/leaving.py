"""Ending access: signing a device out, parting from a friend, and deleting a player.

Each needs a transaction that runs alone, so that nothing is added for someone who has just gone.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from foxapple.core.errors import StorageError
from foxapple.core.seats import Seat
from foxapple.play import lists
from foxapple.play.service import Tables
from foxapple.players.friends import between
from foxapple.storage import schema
from foxapple.storage.schema import devices, friends, links, messages, passkeys, results, seats
from foxapple.tables import actions
from foxapple.tables.actions import Change
from foxapple.tables.table import Table


def sign_out(
    tables: Tables, connection: sa.Connection, player: str, device: str, own: bool
) -> None:
    """Take a player off a device. Unless it is the caller's `own`, all that it could know ends too.

    That is the links and passkeys made on it, and every token and loan of the player's seats.
    """
    for table in (devices,) if own else (devices, links, passkeys):
        connection.execute(table.delete().where(table.c.player == player, table.c.device == device))
    if not own:
        owned = seats.alias()
        theirs = sa.select(owned.c.table_id, owned.c.seat).where(
            owned.c.holder == player, owned.c.role == "owner"
        )
        for table, *only in ((seats, seats.c.role != "owner"), (links,)):
            lent = sa.tuple_(table.c.table_id, table.c.seat).in_(theirs)
            connection.execute(table.delete().where(lent, *only))
        shown = (links.c.player == player, links.c.kind == "device")
        connection.execute(links.delete().where(*shown))
    tables.database.news.access.add(player)


def part(tables: Tables, connection: sa.Connection, one: str, two: str) -> None:
    """End a friendship. Unfinished games are called off; finished ones stay in each one's list."""
    for table in (friends, messages):
        connection.execute(table.delete().where(between(table, one, two)))
    for each in lists.games(connection, [one], lists.with_player(two)):
        if each["partner"] == "friend" and (each["asked"] or not each["outcome"]):
            with suppress(StorageError):
                tables.change(each["id"], lambda table: Change(actions.cancel(table)))
    tables.database.news.inboxes.update((one, two))


def delete_player(tables: Tables, connection: sa.Connection, player: str) -> None:
    """Delete all that is a player's. A shared game stays the other's, without this name."""
    news = tables.database.news
    news.inboxes.update(
        connection.scalars(sa.select(friends.c.other).where(friends.c.player == player))
    )
    news.access.add(player)
    ids = sa.select(seats.c.table_id).where(seats.c.holder == player)
    leave_tables(tables, connection, player, set(connection.scalars(ids)))
    tables.store.delete_rooms(connection, schema.rooms.c.player == player)
    shared = results.update().where(results.c.other == player)
    connection.execute(shared.values(other=None, stored=time.time()))
    gone = schema.aliases.update().where(schema.aliases.c.player == player)
    connection.execute(gone.values(player=""))
    connection.execute(schema.aliases.insert(), {"alias": player, "player": ""})
    connection.execute(schema.players.delete().where(schema.players.c.id == player))
    for table in schema.metadata.sorted_tables:
        for name in {"player", "other"}.intersection(table.c.keys()):
            connection.execute(table.delete().where(table.c[name] == player))


def leave_tables(
    tables: Tables, connection: sa.Connection, player: str, ids: Collection[str]
) -> None:
    """Give up a player's seats. Unless they were a guest, the game is called off or deleted."""
    opposite = seats.alias()
    played_with = sa.exists().where(
        opposite.c.table_id == seats.c.table_id,
        opposite.c.seat != seats.c.seat,
        opposite.c.holder != player,
    )
    for each in lists.games(connection, [player], seats.c.role != "guest", played_with):
        if each["id"] in ids and (each["named"] or each["asked"] or not each["outcome"]):
            with suppress(StorageError):
                tables.change(each["id"], partial(_without, seat=each["seat"]))
    drop_tables(tables, connection, [player], ids)


def drop_tables(
    tables: Tables, connection: sa.Connection, players: Collection[str], ids: Iterable[str]
) -> None:
    """Take these players' seats away, and delete each table of theirs that is nobody else's."""
    own = sa.select(seats.c.table_id).where(seats.c.holder.in_(players))
    held = defaultdict(list)
    for row in connection.execute(seats.select().where(seats.c.table_id.in_(own))):
        held[row.table_id].append(row)
    deserted, taken = [], list[Any]()
    for id in ids:
        ours = [row for row in held[id] if row.holder in players]
        owned = {row.seat for row in ours if row.role == "owner"}
        spoken_for = {row.seat for row in ours}
        staying = [
            row
            for row in held[id]
            if row not in ours and (not owned or row.role == "owner" or row.seat not in spoken_for)
        ]
        if any(row.role != "invited" for row in staying):
            taken += (row for row in held[id] if row not in staying)
        else:
            deserted.append(id)
    tables.store.delete(connection, deserted)
    if taken:
        delete = (
            "DELETE FROM seats WHERE table_id = :table_id AND seat = :seat AND holder = :holder"
        )
        connection.execute(sa.text(delete), [row._asdict() for row in taken])


def _without(table: Table, seat: Seat) -> Change:
    names = {each: name for each, name in table.record.names.items() if each != seat}
    return Change(actions.cancel(table).changed(record=table.record.marked(names=names)))
