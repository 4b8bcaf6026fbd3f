"""Making one player of two. It is a union: nothing is lost, and no game counts twice."""

import time
from collections import defaultdict

import msgspec
import sqlalchemy as sa

from foxapple.core.parsing import Json
from foxapple.play import lists
from foxapple.play.service import Tables
from foxapple.players import identity
from foxapple.players.friends import between
from foxapple.players.results import keeping_first
from foxapple.profiles.copies import Copy, copies_of
from foxapple.profiles.leaving import drop_tables, leave_tables, part
from foxapple.storage import schema
from foxapple.storage.database import insert
from foxapple.storage.schema import aliases, players, results, seats


def merge_players(tables: Tables, connection: sa.Connection, source: str, target: str) -> None:
    """Move all that is `source`'s to `target`, whose devices and theirs then hold one player.

    The transaction must run alone. Where both have chosen a name or a setting, `target`'s stays.
    """
    if source == target:
        return
    leave_tables(tables, connection, source, _games_against(connection, source, target))
    part(tables, connection, source, target)
    _drop_older_copies(tables, connection, source, target)
    old = connection.execute(
        players.delete().where(players.c.id == source).returning(players)
    ).one()
    fill_in(connection, target, old.name, old.face, msgspec.json.decode(old.settings))
    connection.execute(
        results.update()
        .where(between(results, source, target))
        .values(other=None, stored=time.time())
    )
    owned = sa.select(seats.c.table_id, seats.c.seat).where(
        seats.c.holder == source, seats.c.role == "owner"
    )
    borrowed = (seats.c.holder == target, sa.tuple_(seats.c.table_id, seats.c.seat).in_(owned))
    connection.execute(seats.delete().where(*borrowed))
    for table in schema.metadata.sorted_tables:
        for name in {"player", "other", "holder"}.intersection(table.c.keys()):
            _rename(connection, table.c[name], source, target)
    connection.execute(aliases.insert(), {"alias": source, "player": target})
    known = sa.select(schema.friends.c.other).where(schema.friends.c.player == target)
    tables.database.news.inboxes.update((source, target), connection.scalars(known))
    tables.database.news.access.update((source, target))


def fill_in(connection: sa.Connection, player: str, name: str, face: str, settings: Json) -> None:
    """Give a player the name, the face and the settings that they have not chosen yet."""
    own = identity.chosen(connection, player)
    both = msgspec.json.encode(settings | own["settings"]).decode()
    filled = {"name": own["name"] or name, "face": own["face"] or face, "settings": both}
    connection.execute(players.update().where(players.c.id == player), filled)


def _games_against(connection: sa.Connection, source: str, target: str) -> list[str]:
    """One player may not hold both seats of a game between two devices."""
    shared = lists.games(connection, [source], lists.with_player(target))
    return [each["id"] for each in shared if each["partner"] == "friend"]


def _drop_older_copies(tables: Tables, connection: sa.Connection, source: str, target: str) -> None:
    theirs = sa.select(schema.tables.c.origin).join(seats, seats.c.table_id == schema.tables.c.id)
    games: dict[str, dict[str, Copy]] = defaultdict(dict)
    for one, two in ((target, source), (source, target)):
        in_both = schema.tables.c.origin.in_(theirs.where(seats.c.holder == two).correlate(None))
        for copy in copies_of(connection, one, in_both):
            games[copy.origin][copy.table] = copy
    older = []
    for copies in games.values():
        kept: list[Copy] = []
        for copy in sorted(copies.values(), key=lambda c: (-len(c.log), c.setting_up, c.assisted)):
            if any(each.covers(copy) for each in kept):
                older.append(copy.table)
            else:
                kept.append(copy)
    drop_tables(tables, connection, (source, target), older)


def _rename(connection: sa.Connection, column: sa.Column[str], old: str, new: str) -> None:
    """Change a player's id in one column. Of two rows that would then have one key, one stays."""
    table = column.table
    changes = {column.name: new} | ({"stored": time.time()} if "stored" in table.c else {})
    if not column.primary_key:
        connection.execute(table.update().where(column == old).values(changes))
        return
    values = [sa.literal(changes[c.name], c.type) if c.name in changes else c for c in table.c]
    moved = insert(connection, table).from_select(
        table.c.keys(), sa.select(*values).where(column == old)
    )
    connection.execute(keeping_first(moved) if table is results else moved.on_conflict_do_nothing())
    connection.execute(table.delete().where(column == old))
