"""What is kept for each visitor: a list of games, best scores, daily deals tried, preferences."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

import sqlalchemy as sa

from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat
from foxapple.core.state import outcome_json
from foxapple.games import GAMES
from foxapple.tables.errors import ConflictError
from foxapple.tables.keys import Visitor, digest, seal, unseal
from foxapple.tables.storage.database import Database
from foxapple.tables.storage.schema import WAITS, bests, dailies, listings, preferences, tables
from foxapple.tables.table import Table, find_stage
from foxapple.tables.wire import BestScore, GameLine, SavedGame, Summary

PAGE = 50
PREFERENCE_NAME = re.compile(r"[A-Za-z0-9._-]{1,64}")
MAX_PREFERENCES = 50
MAX_PREFERENCE_BYTES = 200_000

_SEALED: dict[Seat, str] = {"A": "sealed_a", "B": "sealed_b"}


class Claim(NamedTuple):
    """Seats to put in a visitor's list."""

    visitor: Visitor
    tokens: Mapping[Seat, str]


class Visitors:
    def __init__(self, database: Database) -> None:
        self._database = database

    def games(
        self, visitor: Visitor, before: float | None = None, waiting: bool = False
    ) -> list[SavedGame]:
        """Return a page of the visitor's games, or of those in which a friend is `waiting`."""
        query = (
            sa.select(listings, tables.c.summary)
            .join(tables, tables.c.id == listings.c.table_id)
            .where(*([] if before is None else [listings.c.updated < before]))
            .where(*([sa.text(WAITS)] if waiting else []))
            .order_by(listings.c.updated.desc())
            .limit(PAGE)
        )
        found: dict[str, SavedGame] = {}
        with self._database.read() as connection:
            for secret in visitor.read_lists:
                rows = connection.execute(query.where(listings.c.visitor == digest(secret)))
                for row in rows.mappings():
                    with suppress(ValueError, LookupError, TypeError):  # damage spoils only one
                        found.setdefault(row["table_id"], saved_game(row, secret))
        return sorted(found.values(), key=lambda entry: -entry["updated"])[:PAGE]

    def tokens(self, visitor: Visitor, id: str) -> dict[Seat, str]:
        """Return the tokens of the seats that the visitor holds at one table."""
        query = listings.select().where(
            listings.c.table_id == id, listings.c.visitor == digest(visitor.secret)
        )
        with self._database.read() as connection:
            row = connection.execute(query).mappings().first()
        return _tokens(row, visitor.secret) if row else {}

    def forget(self, visitor: Visitor, id: str) -> None:
        """Drop a game from the list. The table stays, for the other player's sake."""
        lists = [digest(secret) for secret in (*visitor.read_lists, *visitor.written_lists)]
        with self._database.write() as connection:
            connection.execute(
                listings.delete().where(listings.c.table_id == id, listings.c.visitor.in_(lists))
            )

    def best_scores(self, visitor: Visitor) -> list[BestScore]:
        """The best score for each set of options, with those options."""
        query = (
            sa.select(bests.c.category, sa.func.max(bests.c.score))
            .where(bests.c.visitor.in_(map(digest, visitor.read_lists)))
            .group_by(bests.c.category)
            .order_by(bests.c.category)
        )
        with self._database.read() as connection:
            return [best_score(kind, best) for kind, best in connection.execute(query)]

    def has_tried(self, visitor: Visitor, table: Table) -> bool:
        """Whether the visitor has already been dealt this table's daily deal."""
        lists = [digest(secret) for secret in visitor.read_lists]
        query = dailies.select().where(dailies.c.visitor.in_(lists), dailies.c.deal == _day(table))
        with self._database.read() as connection:
            return connection.execute(query).first() is not None

    def preference(self, visitor: Visitor, name: str) -> Any:
        query = sa.select(preferences.c.value).where(
            preferences.c.visitor == digest(visitor.secret), preferences.c.name == name
        )
        with self._database.read() as connection:
            return json.loads(connection.scalar(query) or "null")

    def set_preference(self, visitor: Visitor, name: str, value: object) -> None:
        self.change_preference(visitor, name, lambda old: value)

    def merge_preference(self, visitor: Visitor, name: str, fields: Json) -> object:
        """Set some fields of a preference in one transaction, and return the whole of it."""
        return self.change_preference(
            visitor, name, lambda old: old | fields if isinstance(old, dict) else fields
        )

    def change_preference(
        self, visitor: Visitor, name: str, change: Callable[[object], object]
    ) -> object:
        """Replace a preference with a function of its stored value, in one transaction."""
        key = {"visitor": digest(visitor.secret), "name": name}
        own = preferences.c.visitor == key["visitor"]
        stored = sa.select(preferences.c.value).where(own, preferences.c.name == name)
        others = sa.select(sa.func.count()).where(own, preferences.c.name != name)
        with self._database.write() as connection:
            if connection.execute(others).scalar_one() >= MAX_PREFERENCES:
                raise ConflictError("error.limit.preferences", most=MAX_PREFERENCES)
            self._database.put_new(connection, preferences, key | {"value": "null"})  # to lock
            value = change(json.loads(connection.scalars(stored.with_for_update()).one()))
            if len(text := json.dumps(value)) > MAX_PREFERENCE_BYTES:
                raise ConflictError("error.limit.body", most=MAX_PREFERENCE_BYTES)
            self._database.put(connection, preferences, key | {"value": text})
        return value

    # These are parts of the transaction that saves a table.

    def list_table(self, connection: sa.Connection, table: Table, claim: Claim, now: float) -> None:
        # A seat opposite a friend stays on its device: the terminal cannot play such a game.
        shared = table.partner != "friend"
        for secret in claim.visitor.written_lists if shared else (claim.visitor.secret,):
            sealed = {_SEALED[seat]: seal(token, secret) for seat, token in claim.tokens.items()}
            row = {"table_id": table.id, "visitor": digest(secret), "updated": now}
            self._database.put(connection, listings, row | sealed)
            if table.date:
                tried = {"visitor": digest(secret), "deal": _day(table)}
                self._database.put_new(connection, dailies, tried)

    def list_follower(
        self, connection: sa.Connection, table: Table, follower: Table, now: float
    ) -> None:
        rows = connection.execute(listings.select().where(listings.c.table_id == table.id))
        moved = {"table_id": follower.id, "updated": now, "unread": 0}
        if copies := [dict(row) | moved for row in rows.mappings()]:
            connection.execute(listings.insert(), copies)

    def add_score(self, connection: sa.Connection, table: Table, score: int) -> None:
        seated = sa.select(listings.c.visitor).where(listings.c.table_id == table.id)
        for visitor in connection.scalars(seated.order_by(listings.c.visitor)).all():
            best = {"visitor": visitor, "category": table.category, "score": score}
            self._database.keep_best(connection, bests, best)


def _tokens(row: sa.RowMapping, secret: str) -> dict[Seat, str]:
    return {seat: unseal(row[_SEALED[seat]], secret) for seat in SEATS if row[_SEALED[seat]]}


def saved_game(row: sa.RowMapping, secret: str) -> SavedGame:
    """Return a listing, joined with its table's summary, as its visitor's page gets it."""
    summary: Summary = json.loads(row["summary"])
    tokens = _tokens(row, secret)
    awaited = [seat for seat in summary["awaited"] if seat in tokens]
    return {
        **game_line(row["table_id"], summary, (awaited or list(tokens))[0]),
        "your_turn": bool(awaited),
        "asked": any(seat in tokens for seat in summary.get("asked", ())),
        "unread": row["unread"],
        "updated": row["updated"],
        "tokens": tokens,
    }


def game_line(id: str, summary: Summary, seat: Seat) -> GameLine:
    game, result = GAMES[summary["game"]], summary["result"]
    stage = find_stage(game.name, summary.get("stage"), summary.get("date"))
    return {
        "id": id,
        "game": game.name,
        "options": summary["options"],
        "partner": summary["partner"],
        "names": summary["names"],
        "result": result,
        "outcome": outcome_json(game.read_result(result) if result else None),
        "moves": summary["moves"],
        "assisted": summary["assisted"],
        "waiting": summary["waiting"],
        "cancelled": summary.get("cancelled", False),
        "date": summary.get("date"),
        "stage": stage.to_json() if stage else None,
        "seat": seat,
    }


def best_score(category: str, score: int) -> BestScore:
    """The options also stand flat beside the score, as they were released."""
    flat = json.loads(category)
    options = {name: value for name, value in flat.items() if name != "game"}
    return cast(BestScore, flat | {"options": options, "score": score})


def _day(table: Table) -> str:
    return f"{table.game.name} {table.date}"
