"""Lists of a player's games, read from their summaries with no game replayed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, cast

import msgspec
import sqlalchemy as sa

from foxapple.core.errors import FoxappleError
from foxapple.core.journey import StageJson
from foxapple.core.seats import SEATS, Seat, other
from foxapple.storage.schema import players, seats, tables
from foxapple.tables.holders import Holder, names_at, player_at
from foxapple.tables.table import find_stage
from foxapple.tables.views import Summary

PAGE = 50
AWAITED = sa.text("seats.awaited")
"""In these very words, so that the query uses the partial index."""
SEATED = seats.c.role != "invited"

_DECODER = msgspec.json.Decoder(Summary)


class SavedGame(Summary):
    """One game in a player's list, from their `seat`."""

    id: str
    seat: Seat
    other: str | None
    """The player in the other seat."""
    named: bool
    """Whether the record itself holds a name for `seat`."""
    stage: StageJson | None
    your_turn: bool
    synced: bool
    """Whether a device that plays by itself has a copy: the player owns it, and no friend plays."""
    updated: float


def held_by(holders: Collection[str], table: sa.FromClause = seats) -> sa.ColumnElement[bool]:
    """Select these holders' seats. Naming both seats lets SQLite find one table's by its key."""
    return table.c.holder.in_(holders) & table.c.seat.in_(SEATS)


def with_player(player: str) -> sa.ColumnElement[bool]:
    """Select the games in which a second player has the other seat."""
    theirs = seats.alias()
    opposite = theirs.c.table_id == seats.c.table_id, theirs.c.seat != seats.c.seat
    return sa.exists().where(*opposite, held_by([player], theirs))


def page(after: tuple[float, str] | None) -> list[sa.ColumnElement[bool]]:
    """Select the listed games that come `after` the one with this time and id."""
    older = [sa.tuple_(seats.c.played, seats.c.table_id) < after] if after else []
    return [SEATED, ~seats.c.hidden, *older]


def games(
    connection: sa.Connection,
    holders: Collection[str],
    *conditions: sa.ColumnElement[bool] | sa.TextClause,
    most: int | None = None,
) -> list[SavedGame]:
    """Return these players' games that meet the conditions, newest first."""
    query = (
        sa.select(tables.c.id, tables.c.summary, seats.c.played)
        .join_from(seats, tables, tables.c.id == seats.c.table_id)
        .where(held_by(holders), *conditions)
    )
    if most:  # without a limit, an order would tempt SQLite to walk the player's whole history
        newest = (seats.c.played.desc(), seats.c.table_id.desc())
        query = query.order_by(*newest).limit(most * len(SEATS) * len(holders))
    found = {row.id: row for row in connection.execute(query)}.values()
    rows = sorted(found, key=lambda row: (row.played, row.id), reverse=True)[:most]
    seated = _holders(connection, [row.id for row in rows])
    return list(_lines(rows, seated, holders))


def hushing(connection: sa.Connection, one: str, two: str) -> SavedGame | None:
    """Return a game whose rules forbid two friends to talk just now. Someone is awaited in it."""
    pairs = ((one, two), (two, one))
    waiting = (each for a, b in pairs for each in games(connection, [a], AWAITED, with_player(b)))
    return next((each for each in waiting if each["hushed"]), None)


def _holders(connection: sa.Connection, ids: list[str]) -> dict[str, list[Holder]]:
    query = sa.select(seats, players.c.name).join(players, players.c.id == seats.c.holder)
    found = defaultdict(list)
    for start in range(0, len(ids), 1000):
        for row in connection.execute(query.where(seats.c.table_id.in_(ids[start : start + 1000]))):
            found[row.table_id].append(Holder(row.seat, row.role, None, row.holder, row.name))
    return found


def _lines(
    rows: list[Any], seated: dict[str, list[Holder]], own: Collection[str]
) -> Iterator[SavedGame]:
    for row in rows:
        with suppress(msgspec.MsgspecError, FoxappleError, LookupError):  # damage spoils only one
            line, holders = _DECODER.decode(row.summary), seated[row.id]
            mine = {each.seat for each in holders if each.player in own}
            seat = line["host"] if line["host"] in mine else sorted(mine)[0]
            opposite = player_at(holders, other(seat))
            stage = find_stage(line["game"], line["stage_id"], line["date"])
            owners = {each.player for each in holders if each.role == "owner"}
            extra = {
                "id": row.id,
                "seat": seat,
                "other": opposite and opposite.player,
                "names": names_at(holders, line["names"], line["deal"], line["partner"]),
                "named": seat in line["names"],
                "stage": stage and stage.to_json(),
                "your_turn": bool(mine.intersection(line["due"])),
                "synced": line["partner"] != "friend" and next(iter(own)) in owners,
                "updated": row.played,
            }
            yield cast(SavedGame, {**line, **extra})
