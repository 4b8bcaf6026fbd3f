"""A player's solo games as they travel: in a profile file, or between a device and a server."""

import re
import time
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
import sqlalchemy as sa
from msgspec import Meta
from msgspec.structs import replace

from foxapple.core.errors import BusyError
from foxapple.core.keys import new_id
from foxapple.core.parsing import Json, read_choice
from foxapple.core.seats import Seat, other
from foxapple.core.slicing import checkpoint
from foxapple.games import get_game, read_record
from foxapple.play import lists
from foxapple.play.service import Tables
from foxapple.players import identity
from foxapple.profiles.copies import Copy, copies_of
from foxapple.profiles.entries import Id, checked, require
from foxapple.scheduler import ASKER
from foxapple.storage import schema
from foxapple.storage.schema import seats
from foxapple.tables.actions import fresh_turn
from foxapple.tables.holders import Holder, Role
from foxapple.tables.series import Series
from foxapple.tables.setup import as_imported, read_date
from foxapple.tables.table import HeadStart, Table, Terms, find_stage

_STORED = schema.tables.c


class FileGame(Terms, frozen=True, kw_only=True):
    id: Id
    """The game's own id, which all its copies share."""
    table: Id | None = None
    updated: Annotated[float, Meta(ge=0, lt=2**53)]
    record: Json
    past: tuple[str, ...] = ()
    hints_for: tuple[Seat, ...] = ()
    head_start: HeadStart | None = None
    series: Series | None = None
    next: Id | None = None
    other: Id | None = None
    """The second player, at one screen."""
    hidden: bool = False


def write(
    connection: sa.Connection, player: str, *only: sa.ColumnElement[bool], most: int | None = None
) -> list[FileGame]:
    """Return the solo games that a player owns, oldest first, with none replayed."""
    listed = lists.games(connection, [player], seats.c.role == "owner", *only, most=most)
    query = sa.select(_STORED.document, seats.c.hidden).where(
        _STORED.id == sa.bindparam("id"), seats.c.table_id == _STORED.id, lists.held_by([player])
    )
    found = []
    for line in (each for each in reversed(listed) if each["partner"] != "friend"):
        with suppress(msgspec.MsgspecError, LookupError):  # one damaged game must not stop the rest
            document, hidden = connection.execute(query, {"id": line["id"]}).all()[0]
            data = msgspec.json.decode(document)
            names = {seat: name for seat, name in line["names"].items() if seat != line["seat"]}
            game = data["terms"] | {
                "id": data["origin"],
                "table": line["id"],
                "seat": line["seat"],
                "updated": line["updated"],
                "record": data["record"] | {"names": data["record"].get("names", {}) | names},
                "hints_for": data.get("coached", ()),
                "other": line["other"],
                "hidden": hidden,
            }
            game |= {
                name: data[name]
                for name in ("past", "head_start", "series", "next")
                if name in data
            }
            found.append(msgspec.convert(game, FileGame))
    return found


def read(raw: object) -> tuple[FileGame, Table]:
    """Check a game, every move included; raises `FoxappleError`."""
    checkpoint()
    saved = checked("games", raw, FileGame)
    record = read_record(saved.record)
    game = get_game(record.game)
    options, date = (
        game.read_options(saved.options),
        saved.date and read_date(saved.date).isoformat(),
    )
    stage = find_stage(game.name, saved.stage, date, saved.gentle)
    partner = stage.bot if stage and saved.partner != "local" else saved.partner
    terms: dict[str, Any] = {name: getattr(saved, name) for name in Terms.__struct_fields__} | {
        "options": options,
        "partner": read_choice("partner", partner, (*game.bots, "local")),
        "deal": read_choice("deal", saved.deal, (*game.deal_kinds(options), "daily", "imported")),
        "date": date,
        "stage": stage and stage.id,
    }
    last = saved.past[-1] if saved.past else "undo 0"
    require(re.fullmatch("undo [0-9]{1,4}", last), "past", last)
    if series := saved.series:
        length = {name: n for name in ("points", "games") if (n := getattr(series, name))}
        Series.read(length, series.duplicate)
    return saved, Table(
        id=saved.table or new_id(),
        origin=saved.id,
        record=record,
        past=saved.past,
        terms=Terms(**terms),
        coached=tuple(sorted(set(saved.hints_for))),
        head_start=saved.head_start,
        series=series,
        next=saved.next,
        share=ASKER.get().share,
    )


def add(
    tables: Tables,
    connection: sa.Connection,
    device: str | None,
    player: str,
    saved: FileGame,
    table: Table,
    synced: bool = False,
) -> tuple[Literal["added", "updated", "known"], str]:
    """Keep the newer of two copies of a game, or both if they have gone different ways.

    Return which it was, and the table that holds it. A game that is `synced` comes from the
    player's own device, which has shown them nothing, so it is not marked as helped.
    """
    theirs = Copy.of(table.id, table.origin, table.record.to_json(), table.past)
    ours = copies_of(connection, player, _STORED.origin == table.origin)
    record = table.record.marked(names=as_imported(table.record).names)
    if not synced:
        record = as_imported(record)
        table = replace(table, next=None, series=None if table.next else table.series)
    if known := next((each for each in ours if each.covers(theirs)), None):
        if synced and known.log == theirs.log:
            _take_marks(tables, connection, player, known, saved)
        elif not synced:  # a copy brings back a game that has left the list
            _hide(connection, player, known.table, False)
        return "known", known.table
    if older := next((each for each in ours if theirs.covers(each)), None):
        before = tables.get(older.table)
        after = before.changed(
            record=record.marked(older.assisted and not table.ending),
            past=table.past,
            coached=table.coached,
            head_start=table.head_start,
            next=table.next,
            turn=fresh_turn(before),
        )
        if not tables.store.save(before, after, played=saved.updated):
            raise BusyError("error.limit.contended")
        outcome: Literal["added", "updated"] = "updated"
    else:
        host = table.terms.host
        holders = [Holder(host, "owner", None, player)]
        if table.one_screen:
            second = identity.held_player(connection, device, saved.other)
            role: Role = "owner" if second and second != player else "guest"
            holders.append(Holder(other(host), role, None, second or player))
        taken = connection.scalar(sa.select(_STORED.id).where(_STORED.id == table.id))
        id = new_id() if taken else table.id
        after, outcome = replace(table, id=id, record=record, holders=tuple(holders)), "added"
        tables.store.add(after, saved.updated)
    if saved.hidden:
        _hide(connection, player, after.id)
    return outcome, after.id


def _take_marks(
    tables: Tables, connection: sa.Connection, player: str, known: Copy, saved: FileGame
) -> None:
    """A hint, a rematch and leaving the list make no move, so equal copies may differ in them."""
    helped = bool(saved.record.get("assisted"))
    if (helped and not known.assisted) or (saved.next and not known.next):
        before = tables.get(known.table)
        after = before.changed(record=before.record.marked(helped), next=before.next or saved.next)
        tables.store.save(before, after, played=saved.updated)
    if saved.hidden:
        _hide(connection, player, known.table)


def _hide(connection: sa.Connection, player: str, id: str, hidden: bool = True) -> None:
    listed = seats.update().where(
        seats.c.table_id == id, lists.held_by([player]), seats.c.hidden != hidden
    )
    connection.execute(listed.values(hidden=hidden, stored=time.time()))
