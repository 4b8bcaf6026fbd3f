"""A profile's friends: their page, challenges between them, and parting."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from typing import cast

import sqlalchemy as sa

from foxapple.core.seats import Seat, other
from foxapple.profiles.people import read_people
from foxapple.profiles.wire import ChallengeJson, FriendGame, FriendJson, FriendPage, TallyJson
from foxapple.tables import Seating, Setup, StorageError, Table, Tables, Visitor, actions
from foxapple.tables.errors import ConflictError, ForbiddenError, NotFoundError
from foxapple.tables.keys import ID_PATTERN, digest
from foxapple.tables.storage import schema
from foxapple.tables.storage.schema import challenges, friend_games, friends
from foxapple.tables.storage.visitors import PAGE, best_score, game_line

MAX_CHALLENGES = 3
"""How many challenges from one friend may wait for an answer."""


def list_friends(connection: sa.Connection, visitor: str) -> dict[str, FriendJson]:
    """Return a visitor's friends by their hashes, with the last one played first."""
    query = friends.select().where(friends.c.visitor == visitor).order_by(friends.c.played.desc())
    rows = connection.execute(query).all()
    people = read_people(connection, (row.friend for row in rows))
    return {
        row.friend: {
            **people[row.friend],
            "id": row.id,
            "name": people[row.friend]["name"] or row.name,
        }
        for row in rows
    }


def read_page(tables: Tables, profile: Visitor, id: str, before: float | None) -> FriendPage:
    visitor, stored = digest(profile.secret), schema.tables
    with tables.database.read() as connection:
        friend, person = _find(connection, visitor, id)

        def shared(table: sa.Table) -> sa.Select[*tuple[object, ...]]:
            return table.select().where(table.c.visitor == visitor, table.c.friend == friend)

        played = (
            shared(friend_games)
            .add_columns(stored.c.summary)
            .join(stored, stored.c.id == friend_games.c.table_id)
            .where(*([] if before is None else [friend_games.c.started < before]))
            .order_by(friend_games.c.started.desc())
        )
        games: list[FriendGame] = []
        for row in connection.execute(played.limit(PAGE)):
            with suppress(ValueError, LookupError, TypeError):  # damage spoils only one
                line = game_line(row.table_id, json.loads(row.summary), row.seat)
                games.append({**line, "started": row.started})
        counts = connection.execute(shared(schema.tallies).order_by("game")).mappings().all()
        bests = connection.execute(shared(schema.friend_bests).order_by("category")).all()
    tallies = [
        cast(TallyJson, {name: row[name] for name in TallyJson.__annotations__}) for row in counts
    ]
    best = [best_score(row.category, row.score) for row in bests]
    return {"friend": person, "tallies": tallies, "best": best, "games": games}


def challenge(tables: Tables, profile: Visitor, id: str, setup: Setup, key: str | None) -> Seating:
    """Make a table whose free seat is kept for a friend."""
    visitor = digest(profile.secret)
    with tables.database.read() as connection:
        friend, person = _find(connection, visitor, id)
        name = read_people(connection, [visitor])[visitor]["name"]
        if len(connection.execute(_challenges(friend, visitor)).all()) >= MAX_CHALLENGES:
            raise ConflictError("error.friend.challenges", most=MAX_CHALLENGES)

    def keep_seat(connection: sa.Connection, table: Table) -> None:
        row = {"table_id": table.id, "visitor": friend, "friend": visitor}
        connection.execute(challenges.insert(), row)
        tables.store.attention.notify(connection, friend, table.id, "challenge")

    mine, theirs = ("B", "A") if setup.seat.strip().upper() == "B" else ("A", "B")
    names = {mine: name, theirs: person["name"]} | {s: n for s, n in setup.names.items() if n}
    seating = tables.create(replace(setup, partner="friend", names=names), profile, key, keep_seat)
    tables.store.tell([friend])
    return seating


def list_challenges(
    connection: sa.Connection, visitor: str, known: dict[str, FriendJson]
) -> list[ChallengeJson]:
    stored = schema.tables
    query = (
        sa.select(challenges.c.table_id, challenges.c.friend, stored.c.summary)
        .join(stored, stored.c.id == challenges.c.table_id)
        .where(challenges.c.visitor == visitor)
        .order_by(stored.c.updated.desc())
    )
    found: list[ChallengeJson] = []
    for id, friend, text in connection.execute(query):
        with suppress(ValueError, LookupError, TypeError):
            summary = json.loads(text)
            found.append(
                {**game_line(id, summary, other(summary["host"])), "friend": known[friend]}
            )
    return found


def accept(tables: Tables, profile: Visitor, id: str) -> Seating:
    """Take the seat that was kept for this profile. Doing so again gives the same seat."""
    if seating := tables.seating(id, profile):
        return seating
    _require_challenge(tables, profile, id)

    def free_seat(table: Table) -> Seat:
        if not table.waiting:
            raise ForbiddenError(f"error.table.{'cancelled' if table.cancelled else 'taken'}")
        return other(table.host)

    return tables.sit_down(id, free_seat, None, profile)


def decline(tables: Tables, profile: Visitor, id: str) -> None:
    if not tables.get(id).cancelled:
        _require_challenge(tables, profile, id)
        tables.change(id, lambda t: actions.Change(actions.cancel(t) if t.waiting else t))
        tables.store.tell([digest(profile.secret)])


def remove(tables: Tables, profile: Visitor, id: str) -> None:
    visitor = digest(profile.secret)
    with tables.database.read() as connection:
        friend, _ = _find(connection, visitor, id)
    part(tables, visitor, friend)


def part(tables: Tables, one: str, two: str) -> None:
    """End all contact. Unfinished games are called off; finished ones stay in each one's list."""
    listings, stored = schema.listings, schema.tables
    shared = sa.select(friend_games.c.table_id).where(
        friend_games.c.visitor == one, friend_games.c.friend == two
    )
    waiting = sa.select(listings.c.table_id).where(
        listings.c.table_id.in_(shared), listings.c.awaited
    )
    unfinished = sa.select(stored.c.id).where(stored.c.id.in_(shared), ~stored.c.finished)
    with tables.database.write() as connection:
        queries = (waiting, unfinished, _challenges(one, two), _challenges(two, one))
        still_open = {id for query in queries for id in connection.scalars(query)}
        for table in (schema.messages, schema.notices):
            connection.execute(table.delete().where(table.c.table_id.in_(shared)))
        quiet = {"unread": 0, "awaited": False}
        connection.execute(listings.update().where(listings.c.table_id.in_(shared)), quiet)
        for visitor, friend in ((one, two), (two, one)):
            for table in (friends, schema.tallies, schema.friend_bests, challenges, friend_games):
                pair = (table.c.visitor == visitor, table.c.friend == friend)
                if table is friend_games:
                    connection.execute(table.update().where(*pair), {"friend": ""})
                else:
                    connection.execute(table.delete().where(*pair))
    for id in still_open:
        with suppress(NotFoundError, StorageError):
            tables.change(id, lambda table: actions.Change(actions.cancel(table)))
    tables.store.tell([one, two])


def _find(connection: sa.Connection, visitor: str, id: str) -> tuple[str, FriendJson]:
    for friend, person in list_friends(connection, visitor).items():
        if person["id"] == id:
            return friend, person
    raise NotFoundError("error.friend.gone")


def _challenges(visitor: str, friend: str) -> sa.Select[str]:
    pair = (challenges.c.visitor == visitor, challenges.c.friend == friend)
    return sa.select(challenges.c.table_id).where(*pair)


def _require_challenge(tables: Tables, profile: Visitor, id: str) -> None:
    kept = sa.select(challenges.c.visitor).where(challenges.c.table_id == id)
    with tables.database.read() as connection:
        if not ID_PATTERN.fullmatch(id) or connection.scalar(kept) != digest(profile.secret):
            raise ForbiddenError("error.friend.no-challenge")
