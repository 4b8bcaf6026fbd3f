"""The profile file: a player's choices, results and solo games, to keep or to carry elsewhere."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, TypeVar

import msgspec
import sqlalchemy as sa
from msgspec import Meta
from msgspec.structs import replace

from foxapple.core.errors import FoxappleError, RecordError, quote
from foxapple.core.keys import new_id
from foxapple.core.names import clean_name
from foxapple.core.parsing import (
    Json,
    check_format,
    read_choice,
    refuse_near_misses,
    respell_fields,
)
from foxapple.core.seats import Seat, other
from foxapple.core.slicing import checkpoint
from foxapple.games import get_game, read_record
from foxapple.locales import Message
from foxapple.play import lists
from foxapple.play.service import Tables
from foxapple.players import identity, results
from foxapple.profiles.copies import Copy, copies_of
from foxapple.profiles.merging import fill_in
from foxapple.results import preferences
from foxapple.results.result import Played, Result, played, seen
from foxapple.scheduler import ASKER
from foxapple.storage import schema
from foxapple.storage.schema import players, seats
from foxapple.tables.actions import Change, fresh_turn
from foxapple.tables.holders import Holder, Identity
from foxapple.tables.series import Series
from foxapple.tables.setup import as_imported, read_date
from foxapple.tables.table import Table, Terms, find_stage

T = TypeVar("T")
Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")]

FORMAT = "foxapple-profile"
VERSION = 2
_FIELDS = ("format", "version", "player", "results", "games", "preferences", "best", "dailies")


class FilePlayer(msgspec.Struct):
    name: str = ""
    face: Annotated[str, Meta(pattern=r"\A[a-z-]{0,20}\Z")] = ""
    settings: Json = {}


class FileGame(Terms, frozen=True, kw_only=True):
    id: Id
    """The game's own id, which all its copies share."""
    table: Id | None = None
    updated: Annotated[float, Meta(ge=0, lt=2**53)]
    record: Json
    past: tuple[str, ...] = ()
    hints_for: tuple[Seat, ...] = ()
    series: Series | None = None
    other: Id | None = None
    """The second player, at one screen."""


class Contents(NamedTuple):
    """A checked file, or a part of one."""

    player: FilePlayer
    results: list[Result]
    games: list[tuple[FileGame, Table]]


class Imported(TypedDict):
    """How many of a file's games were new, newer than the player's copy, and known."""

    added: int
    updated: int
    known: int


def write(connection: sa.Connection, player: str) -> Json:
    """Return the file's JSON. It holds no secret that opens a player or a seat."""
    own = connection.execute(players.select().where(players.c.id == player)).one()
    return {
        "format": FORMAT,
        "version": VERSION,
        "player": FilePlayer(own.name, own.face, msgspec.json.decode(own.settings)),
        "results": results.read(connection, player),
        "games": list(_solo_games(connection, player)),
    }


def read(data: Mapping[str, Any]) -> Contents:
    """Check a file of any version whole, every move included; raises `FoxappleError`."""
    data = respell_fields(data, _FIELDS)
    check_format(data, FORMAT, VERSION)
    refuse_near_misses(data, _FIELDS)
    if data["version"] == 1:
        data = _from_version_1(data)
    earned = _field(data, "results", list[Result], [])
    for each in earned:
        _check_result(each)
    games = [_read_game(n, each) for n, each in enumerate(_field(data, "games", list, []), 1)]
    return Contents(_field(data, "player", FilePlayer, {}), earned, games)


def add(tables: Tables, who: Identity, contents: Contents) -> Imported:
    """Add a file to the asking player, in one transaction. Doing so again changes nothing."""
    counts: Imported = {"added": 0, "updated": 0, "known": 0}
    with tables.database.write("alone") as connection:
        player, given = identity.acting_player(connection, who), contents.player
        fill_in(connection, player, clean_name(given.name), given.face, given.settings)
        results.add(connection, player, contents.results)
        for game, table in contents.games:
            counts[_add_game(tables, connection, who, player, game, table)] += 1
        tables.database.news.inboxes.add(player)
    return counts


def _solo_games(connection: sa.Connection, player: str) -> Iterator[FileGame]:
    stored = schema.tables.c
    listed = lists.games(connection, [player], seats.c.role == "owner", ~seats.c.hidden)
    query = sa.select(stored.id, stored.document).join(seats, seats.c.table_id == stored.id)
    documents = {
        r.id: r.document for r in connection.execute(query.where(seats.c.holder == player))
    }
    for line in reversed(listed):
        with suppress(msgspec.MsgspecError, LookupError):  # one damaged game must not stop a backup
            data = msgspec.json.decode(documents[line["id"]])
            if line["partner"] == "friend":
                continue
            names = {seat: name for seat, name in line["names"].items() if seat != line["seat"]}
            game = data["terms"] | {
                "id": data["origin"],
                "table": line["id"],
                "seat": line["seat"],
                "updated": line["updated"],
                "record": data["record"] | {"names": data["record"].get("names", {}) | names},
                "past": data.get("past", ()),
                "hints_for": data.get("coached", ()),
                "series": None if data.get("next") else data.get("series"),
                "other": line["other"],
            }
            yield msgspec.convert(game, FileGame)


def _field(data: Mapping[str, Any], name: str, kind: type[T], default: object) -> T:
    try:
        return msgspec.convert(data.get(name, default), kind)
    except msgspec.ValidationError as error:
        raise RecordError("error.profile.entry", name=name, value=str(error)[:200]) from None


def _require(condition: object, name: str, value: object) -> None:
    if not condition:
        raise RecordError("error.profile.entry", name=name, value=quote(value))


def _from_version_1(data: Mapping[str, Any]) -> Json:
    name, face, settings, earned = preferences.convert(_field(data, "preferences", Json, {}))
    for best in _field(data, "best", list[preferences.Best], []):
        options = get_game(best.game).read_options(best.options)
        earned.append(preferences.best_score(get_game(best.game).name, options, best.score))
    for day in _field(data, "dailies", list[str], []):
        earned.append(seen(*day.partition(" ")[::2]))
    games = [
        each | {"past": ["undo 0"] if each.get("undone") else [], "table": each.get("id")}
        for each in _field(data, "games", list[Json], [])
    ]
    player = {"name": name, "face": face, "settings": settings}
    return {"player": player, "results": msgspec.to_builtins(earned), "games": games}


def _check_result(result: Result) -> None:
    game = get_game(result.game)
    _require(game.name == result.game and re.fullmatch("[!-~]{1,100}", result.id), "id", result.id)
    _require(re.fullmatch("[0-9a-f]{20}|", result.other or ""), "other", result.other)
    _require(0 <= result.time < 2**53, "time", result.time)
    if isinstance(result, Played):
        _require(result.partner in ("", "friend", "local", *game.bots), "partner", result.partner)
        game.read_options(result.options)


def _read_game(number: int, raw: object) -> tuple[FileGame, Table]:
    checkpoint()
    try:
        saved = _field({"games": raw}, "games", FileGame, None)
        record = read_record(saved.record)
        game, options = get_game(record.game), get_game(record.game).read_options(saved.options)
        date = saved.date and read_date(saved.date).isoformat()
        stage = find_stage(game.name, saved.stage, date)
        partner = stage.bot if stage and saved.partner != "local" else saved.partner
        checked: Json = {
            "options": options,
            "partner": read_choice("partner", partner, (*game.bots, "local")),
            "deal": read_choice(
                "deal", saved.deal, (*game.deal_kinds(options), "daily", "imported")
            ),
            "date": date,
            "stage": stage and stage.id,
        }
        last = saved.past[-1] if saved.past else "undo 0"
        _require(re.fullmatch("undo [0-9]{1,4}", last), "past", last)
        if series := saved.series:
            length = {name: n for name in ("points", "games") if (n := getattr(series, name))}
            Series.read(length, series.duplicate)
        terms = Terms(**{name: getattr(saved, name) for name in Terms.__struct_fields__} | checked)
        table = Table(
            id=saved.table or new_id(),
            origin=saved.id,
            record=record,
            past=saved.past,
            terms=terms,
            coached=tuple(sorted(set(saved.hints_for))),
            series=series,
            share=ASKER.get().share,
        )
    except FoxappleError as error:
        error.at(Message.of("place.game", number=number))
        raise
    return saved, table


def _add_game(
    tables: Tables,
    connection: sa.Connection,
    who: Identity,
    player: str,
    saved: FileGame,
    table: Table,
) -> Literal["added", "updated", "known"]:
    """Keep the newer of two copies of a game, or both if they have gone different ways."""
    stored, host = schema.tables.c, table.terms.host
    theirs = Copy.of(table.id, table.origin, table.record.to_json(), table.past)
    ours = copies_of(connection, player, stored.origin == table.origin)
    if any(each.covers(theirs) for each in ours):
        return "known"
    record = as_imported(table.record)
    if table.ending:  # a file of version 1 has games, but no results
        results.add(connection, player, [played(table, host, saved.updated)])
    if older := next((each for each in ours if theirs.covers(each)), None):
        newer = {"record": record.marked(older.assisted and not table.ending), "past": table.past}
        tables.change(older.table, lambda t: Change(t.changed(**newer, turn=fresh_turn(t))))
        return "updated"
    holders = [Holder(host, "owner", None, player)]
    if table.one_screen:
        second = identity.held_player(connection, who.key, saved.other)
        named = second and second != player
        holders.append(Holder(other(host), "owner" if named else "guest", None, second or player))
    taken = connection.scalar(sa.select(stored.id).where(stored.id == table.id))
    id = new_id() if taken else table.id
    tables.store.add(replace(table, id=id, record=record, holders=tuple(holders)), saved.updated)
    return "added"
