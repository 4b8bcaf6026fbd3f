"""The profile file: solo games, progress and choices, to back up or to carry to another host."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import sqlalchemy as sa

from foxapple.core.errors import FoxappleError, RecordError, quote
from foxapple.core.parsing import (
    Json,
    check_format,
    read_field,
    read_number,
    refuse_near_misses,
    respell_fields,
)
from foxapple.core.slicing import checkpoint
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.profiles import saved_table
from foxapple.profiles.merging import is_progress, merge_values
from foxapple.profiles.wire import ImportJson
from foxapple.tables import StorageError, Table, Tables, Visitor
from foxapple.tables.actions import Change
from foxapple.tables.errors import NotFoundError
from foxapple.tables.keys import digest, new_id, new_secret
from foxapple.tables.scheduler import ASKER
from foxapple.tables.storage import Claim, document, schema
from foxapple.tables.storage.visitors import PREFERENCE_NAME

FORMAT = "foxapple-profile"
VERSION = 1
_FIELDS = ("format", "version", "preferences", "best", "dailies", "games")


def export_profile(tables: Tables, profile: Visitor) -> Json:
    """Return the file's JSON. It holds no secret that opens a profile or a seat."""
    visitor, chosen, tried = digest(profile.secret), schema.preferences, schema.dailies
    best = tables.visitors.best_scores(Visitor(profile.secret))
    with tables.database.read() as connection:
        rows = connection.execute(chosen.select().where(chosen.c.visitor == visitor)).all()
        days = connection.scalars(sa.select(tried.c.deal).where(tried.c.visitor == visitor))
        return {
            "format": FORMAT,
            "version": VERSION,
            "preferences": {row.name: json.loads(row.value) for row in rows},
            "best": [
                {"game": b["game"], "options": b["options"], "score": b["score"]} for b in best
            ],
            "dailies": sorted(days),
            "games": list(_solo_games(connection, visitor)),
        }


def import_profile(tables: Tables, profile: Visitor, data: Mapping[str, Any]) -> ImportJson:
    """Merge a file, or a part of one, into a profile. All is checked before any is stored."""
    data = respell_fields(data, _FIELDS)
    check_format(data, FORMAT, VERSION)
    refuse_near_misses(data, _FIELDS)
    data = {"preferences": {}, "best": [], "dailies": [], "games": []} | data
    chosen = read_field(data, "preferences", dict)
    days = read_field(data, "dailies", list)
    for name in chosen:
        _require(PREFERENCE_NAME.fullmatch(name), "preferences", name)
    for day in days:
        _require(
            isinstance(day, str) and re.fullmatch(r"[a-z]{1,20} [0-9-]{10}", day), "dailies", day
        )
    best = [_read_best(each) for each in read_field(data, "best", list)]
    games = [_read_game(n, each) for n, each in enumerate(read_field(data, "games", list), 1)]

    own = {"visitor": digest(profile.secret)}
    for name, value in chosen.items():
        tables.visitors.change_preference(
            profile,
            name,
            lambda ours, v=value, n=name: merge_values(ours, v, is_progress(n)),  # type: ignore[misc]
        )
    with tables.database.write() as connection:
        for row in best:
            tables.database.keep_best(connection, schema.bests, own | row)
        for day in days:
            tables.database.put_new(connection, schema.dailies, own | {"deal": day})
    counts: ImportJson = {"added": 0, "updated": 0, "known": 0}
    for table, updated in games:
        counts[_store(tables, profile, table, updated)] += 1
    return counts


def _solo_games(connection: sa.Connection, visitor: str) -> Iterator[Json]:
    listings, stored = schema.listings, schema.tables
    query = (
        sa.select(stored.c.document, listings.c.updated)
        .join(listings, listings.c.table_id == stored.c.id)
        .where(listings.c.visitor == visitor)
        .order_by(listings.c.updated)
    )
    for text, updated in connection.execute(query):
        with suppress(StorageError):  # one damaged game must not stop a backup of the rest
            checkpoint()
            if (table := document.load(text)).partner != "friend":
                yield saved_table.to_json(table) | {"updated": updated}


def _require(condition: object, name: str, value: object) -> None:
    if not condition:
        raise RecordError("error.profile.entry", name=name, value=quote(value))


def _read_best(raw: object) -> Json:
    _require(isinstance(raw, dict), "best", raw)
    assert isinstance(raw, dict)
    game = get_game(read_field(raw, "game", str))
    category = json.dumps(
        {"game": game.name} | game.read_options(raw.get("options")), sort_keys=True
    )
    _require(len(category) <= 200, "best", raw)
    return {"category": category, "score": read_number("score", raw.get("score"), 0, 10**6)}


def _read_game(number: int, raw: object) -> tuple[Table, float]:
    checkpoint()
    try:
        _require(isinstance(raw, dict), "games", raw)
        assert isinstance(raw, dict)
        updated = raw.get("updated")
        _require(type(updated) in (int, float), "updated", updated)
        return saved_table.from_json(raw), float(raw["updated"])
    except FoxappleError as error:
        error.at(Message.of("place.game", number=number))
        raise


def _store(
    tables: Tables, profile: Visitor, table: Table, updated: float
) -> Literal["added", "updated", "known"]:
    """Keep the further of two copies of a game, or both if they have gone different ways."""
    moves, origin = table.record.moves, table.origin or ""
    copies = [new_id(f"{profile.secret} {origin} {way}") for way in ("", " ".join(moves))]
    for id in (origin, *copies):
        try:
            listed = tables.seating(id, profile)
        except NotFoundError:
            if id == origin:
                continue
            break
        if not listed:
            continue
        ours = tables.get(id).record
        if ours.start == table.record.start and ours.moves[: len(moves)] == moves:
            return "known"
        if ours.start == table.record.start and moves[: len(ours.moves)] == ours.moves:
            tables.change(id, lambda old: Change(saved_table.continued(old, table)))
            return "updated"
    else:
        id = new_id()
    tokens = {seat: new_secret() for seat in table.people}
    hashes = {seat: digest(token) for seat, token in tokens.items()}
    table = replace(table, id=id, tokens=hashes, share=ASKER.get().share)
    tables.store.add(table, Claim(profile, tokens), updated=updated)
    return "added"
