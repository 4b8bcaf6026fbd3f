"""What saving a table does to a friendship: it begins one, and adds each game and its result."""

from __future__ import annotations

import time

import sqlalchemy as sa

from foxapple.core.seats import SEATS, Seat, other
from foxapple.tables.errors import ForbiddenError
from foxapple.tables.keys import ID_PATTERN, new_id
from foxapple.tables.storage.attention import HOLDS
from foxapple.tables.storage.database import Database
from foxapple.tables.storage.schema import (
    challenges,
    friend_bests,
    friend_games,
    friends,
    listings,
    tallies,
)
from foxapple.tables.table import Table


class Friendships:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self, connection: sa.Connection, before: Table, table: Table, follower: Table | None
    ) -> None:
        """Follow a change at a table between friends, in the transaction that saves it."""
        if table.joins > before.joins:
            self._befriend(connection, before, table)
        elif table.state.result != before.state.result:
            self._count(connection, before, -1)
            self._count(connection, table, 1)
        if before.waiting and not table.waiting:
            connection.execute(challenges.delete().where(challenges.c.table_id == table.id))
        if follower:
            self._befriend(connection, table, follower)

    def require_contact(self, id: str) -> None:
        """Refuse to reach the other player of a table once the two are friends no longer."""
        if not ID_PATTERN.fullmatch(id):
            return
        severed = sa.select(friend_games.c.seat).where(
            friend_games.c.table_id == id, friend_games.c.friend == ""
        )
        with self._database.read() as connection:
            if connection.scalar(severed.limit(1)):
                raise ForbiddenError("error.friend.gone")

    def _befriend(self, connection: sa.Connection, before: Table, table: Table) -> None:
        """Make friends of the profiles that last took each seat, and list the game as theirs."""
        known = {seat: visitor for visitor, _, seat in connection.execute(_games_of(before.id))}
        staying = {seat: known[seat] for seat in known if before.tokens[seat] == table.tokens[seat]}
        people = {
            seat: staying.get(seat) or self._holder(connection, table, seat) for seat in SEATS
        }
        if not (people["A"] and people["B"]) or people["A"] == people["B"]:
            return
        self._count(connection, table, -1)  # a seat may change hands after the end
        now = time.time()
        for seat in sorted(SEATS, key=people.__getitem__):  # one order of locks for everyone
            pair = {"visitor": people[seat], "friend": people[other(seat)]}
            name = table.record.names.get(other(seat), "")
            connection.execute(
                self._database.upsert(friends)
                .values(pair | {"id": new_id(), "name": name, "played": now})
                .on_conflict_do_update(index_elements=friends.primary_key, set_={"played": now})
            )
            game = {"table_id": table.id, "seat": seat, "started": now}
            self._database.put(connection, friend_games, pair | game)
        self._count(connection, table, 1)

    def _holder(self, connection: sa.Connection, table: Table, seat: Seat) -> str:
        holders = sa.select(listings.c.visitor).where(listings.c.table_id == table.id, HOLDS[seat])
        newest = holders.order_by(listings.c.updated.desc(), listings.c.visitor).limit(1)
        return connection.scalar(newest) or ""

    def _count(self, connection: sa.Connection, table: Table, sign: int) -> None:
        """Add a finished game to the pair's tallies, or take it out again after an undo."""
        if (result := table.state.result) is None:
            return
        for visitor, friend, seat in connection.execute(_games_of(table.id)).all():
            pair = {"visitor": visitor, "friend": friend}
            counts = {
                "played": sign,
                "won": sign * (seat in result.winners),
                "friend_won": sign * (other(seat) in result.winners),
                "points": sign * result.points_for(seat),
                "friend_points": sign * result.points_for(other(seat)),
            }
            self._database.add(connection, tallies, pair | {"game": table.game.name} | counts)
            if sign > 0 and (score := table.score) is not None:
                best = pair | {"category": table.category, "score": score}
                self._database.keep_best(connection, friend_bests, best)


def _games_of(id: str) -> sa.Select[str, str, Seat]:
    columns = friend_games.c
    query = sa.select(columns.visitor, columns.friend, columns.seat).order_by(columns.visitor)
    return query.where(columns.table_id == id, columns.friend != "")
