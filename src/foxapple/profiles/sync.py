"""Keeping a device's own database in step with a server's.

The device makes an `upload`, the server answers it with `exchange`, and the device takes that in
with `download`. Each side sends what it has stored since a cursor, and the other adds it as it
would a profile file. Adding is a union, so a sync may be cut or repeated at any point.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypeAlias

import msgspec
import sqlalchemy as sa
from msgspec import Meta, Struct
from msgspec.structs import replace

from foxapple.core.errors import IllegalMoveError, NotationError, OptionError, RecordError
from foxapple.core.names import clean_name
from foxapple.core.parsing import Json
from foxapple.play.service import Tables
from foxapple.players import identity, results
from foxapple.profiles import leaving, saved_games
from foxapple.profiles.entries import FilePlayer, Id, checked, read_result
from foxapple.profiles.merging import merge_players
from foxapple.results.result import Result
from foxapple.storage import schema
from foxapple.storage.database import put
from foxapple.storage.schema import aliases, facts, players, seats
from foxapple.tables.table import Table

MAX_GAMES, MAX_RESULTS = 50, 500
"""In one message, for all its players together."""
RECEIVED = -1.0
"""When a device dates what came from the server, so that it is not sent back."""

Place: TypeAlias = tuple[float, Annotated[str, Meta(pattern=r"\A[!-~]{0,100}\Z")]]


class Cursor(Struct, frozen=True):
    """The time at which the last result and the last game were stored, each with its id."""

    results: Place = (0, "")
    games: Place = (0, "")


EVERYTHING = Cursor((RECEIVED - 1, ""), (RECEIVED - 1, ""))


class Changes(Struct):
    """One player's part of a message."""

    person: Json
    """Their "name", "face" and "settings". A device sends only what it has changed."""
    results: list[Json]
    games: list[Json]
    cursor: Cursor
    """Where these end, in the sender's database."""
    more: bool
    after: Cursor = Cursor()
    """From a device: how far it has the server's. From the server: the upload's `cursor`."""


class Upload(Struct):
    players: Annotated[dict[Id, Changes], Meta(max_length=identity.MAX_PLAYERS)]
    label: str = ""


class Download(Struct):
    players: dict[Id, Changes]
    """Every player that the device holds, by their present id."""
    ids: dict[Id, Id | None]
    """The present id of each player in the upload, or None if it is the device's no longer."""
    sent: dict[Id, Json]
    """The `person` of each player in the upload."""
    unknown: list[Id]
    """The players whom the server had never heard of, or has lost to a restored backup."""
    counts: dict[Id, int]
    """How many results the server has. A new difference makes the device start over."""
    refused: int
    """How many results and games did not pass their checks. They stay on the device."""


class _State(Struct):
    """What a device remembers of one player's last sync."""

    up: Cursor = Cursor()
    down: Cursor = Cursor()
    person: Json = {}
    gap: int = 0
    """How many more results it had than the server, when it last started over."""


class _Checked(NamedTuple):
    results: list[Result]
    games: list[tuple[saved_games.FileGame, Table]]


def upload(tables: Tables, device: str, label: str = "") -> Upload:
    """On a device: return what the server has yet to get."""
    message, room = Upload({}, label), [MAX_RESULTS, MAX_GAMES]
    with tables.database.read() as connection:
        for player in identity.players_of(connection, device):
            state = _state(connection, player)
            message.players[player] = part = _changes(connection, player, state.up, room)
            part.person, part.after = _difference(part.person, state.person), state.down
    return message


def exchange(tables: Tables, device: str, message: Upload, admit: Callable[[], None]) -> Download:
    """On the server: check and add what a device has sent, and return what it has yet to get.

    `admit` is called for each new player, and may refuse.
    """
    answer, parts = Download({}, {}, {}, [], {}, 0), message.players
    sizes = [(len(each.results), len(each.games)) for each in parts.values()]
    if sum(n for n, _ in sizes) > MAX_RESULTS or sum(n for _, n in sizes) > 2 * MAX_GAMES:
        raise RecordError("error.sync.large", results=MAX_RESULTS, games=2 * MAX_GAMES)
    entries = tables.scheduler.run(lambda: {id: _check(parts[id], answer) for id in parts})
    with tables.database.write() as connection:
        for id, part in parts.items():
            if not _ever_known(connection, id):
                admit()
                identity.require_room(connection, device)
                identity.add_player(connection, device, message.label, id=id)
                answer.unknown.append(id)
            answer.ids[id], answer.sent[id] = (
                identity.held_player(connection, device, id),
                part.person,
            )
        for id, player in answer.ids.items():
            if player:
                _add(tables, connection, device, player, parts[id].person, entries[id], None)
    room = [MAX_RESULTS, MAX_GAMES]
    with tables.database.read() as connection:
        for player in identity.players_of(connection, device):
            down, up = Cursor(), EVERYTHING if player in answer.unknown else Cursor()
            if player in parts and player not in answer.unknown:
                down, up = parts[player].after, parts[player].cursor
            answer.players[player] = replace(_changes(connection, player, down, room), after=up)
            answer.counts[player] = _count(connection, player)
    return answer


def download(tables: Tables, device: str, message: Download) -> bool:
    """On a device: take in the server's answer, and say whether another round is needed."""
    with tables.database.write() as connection:
        held = identity.players_of(connection, device)
        for player in (each for each in message.players if each not in held):
            connection.execute(aliases.delete().where(aliases.c.alias == player))
            identity.add_player(connection, device, "", id=player)
        for id, now in message.ids.items():
            if id in held and id != now:
                connection.execute(facts.delete().where(facts.c.name == id))
                if now in message.players:
                    merge_players(tables, connection, id, now or "")
                else:
                    leaving.delete_player(tables, connection, id)
        unsettled = [_receive(tables, connection, device, id, message) for id in message.players]
    return any(unsettled)


def _receive(
    tables: Tables, connection: sa.Connection, device: str, player: str, message: Download
) -> bool:
    part, state = message.players[player], _state(connection, player)
    # What the server does not know of the person stays, and goes with the next upload.
    told = identity.with_changes(state.person, message.sent.get(player, {}))
    own = _difference(
        identity.chosen(connection, player), {} if player in message.unknown else told
    )
    person = identity.with_changes(part.person, own if player in message.sent else {})
    entries = _Checked([*map(read_result, part.results)], [*map(saved_games.read, part.games)])
    _add(tables, connection, device, player, person, entries, RECEIVED)
    state.up, state.down, state.person = part.after, part.cursor, part.person
    unsent = _changes(connection, player, state.up, [1, 1])
    again = bool(part.more or unsent.results or unsent.games)
    if not again and (gap := _count(connection, player) - message.counts[player]) != state.gap:
        state.gap, again = gap, gap != 0
        if again:
            state.up = state.down = EVERYTHING
    put(connection, facts, name=player, value=msgspec.json.encode(state).decode())
    return again or bool(_difference(unsent.person, state.person))


def _changes(connection: sa.Connection, player: str, after: Cursor, room: list[int]) -> Changes:
    """Return what was stored since a cursor, within the `room` left for results and for games."""
    # A change is dated a little before it is committed, so the last moments are sent again.
    settled = time.time() - (0.05 if connection.dialect.name == "sqlite" else 10)
    stored, owned = schema.results.c, (seats.c.holder == player, seats.c.role == "owner")
    sources = (
        (after.results, (stored.stored, stored.id), (stored.player == player,)),
        (after.games, (seats.c.stored, seats.c.table_id), owned),
    )
    ids, places, more = [], [], False
    for kind, (place, key, own) in enumerate(sources):
        place = (0, "") if place[0] > time.time() + 1 else place  # the clock has been put back
        query = sa.select(*key).where(*own, sa.tuple_(*key) > place).order_by(*key)
        rows = [(when, id) for when, id in connection.execute(query.limit(room[kind] + 1))]
        taken, full = rows[: room[kind]], len(rows) > room[kind]
        room[kind] -= len(taken)
        ids.append([id for _, id in taken])
        last = taken[-1] if taken else place
        places.append(last if full else max((0, ""), min(last, (settled, ""))))
        more |= full
    earned = results.read(connection, player, stored.id.in_(ids[0]))
    games = saved_games.write(connection, player, seats.c.table_id.in_(ids[1]))
    if more and ids[1]:  # so that a game under way does not wait for a long history
        games += saved_games.write(connection, player, ~schema.tables.c.finished, most=2)
    plain: Any = msgspec.json.decode(msgspec.json.encode((earned, games)))
    return Changes(identity.chosen(connection, player), plain[0], plain[1], Cursor(*places), more)


def _check(part: Changes, answer: Download) -> _Checked:
    """One bad entry must not hold up the rest for ever, so it is only counted."""

    def passing(read: Callable[[object], Any], entries: list[Json]) -> list[Any]:
        kept = []
        for each in entries:
            with suppress(RecordError, OptionError, NotationError, IllegalMoveError):
                kept.append(read(each))
        answer.refused += len(entries) - len(kept)
        return kept

    return _Checked(passing(read_result, part.results), passing(saved_games.read, part.games))


def _add(
    tables: Tables,
    connection: sa.Connection,
    device: str,
    player: str,
    person: Json,
    entries: _Checked,
    stored: float | None,
) -> None:
    given, news = checked("person", person, FilePlayer), tables.database.news
    whole = {"name": clean_name(given.name), "face": given.face, "settings": given.settings}
    identity.change(connection, news, player, {k: v for k, v in whole.items() if k in person})
    merged = aliases.select().where(aliases.c.alias.in_({each.other for each in entries.results}))
    now = {row.alias: row.player or None for row in connection.execute(merged)}
    earned = [replace(each, other=now.get(each.other, each.other)) for each in entries.results]
    before = _count(connection, player) if earned else 0
    results.add(connection, player, earned, stored)
    if earned and _count(connection, player) > before:
        news.inboxes.add(player)
    for saved, table in entries.games:
        outcome, id = saved_games.add(tables, connection, device, player, saved, table, synced=True)
        if outcome != "known":
            news.inboxes.add(player)
            if stored and tables.get(id).record.assisted == table.record.assisted:
                connection.execute(seats.update().where(seats.c.table_id == id), {"stored": stored})


def _difference(now: Json, before: Json) -> Json:
    """Return the fields that have changed, and of the settings only those that have."""
    old = before.get("settings", {})
    settings = {key: value for key, value in now["settings"].items() if old.get(key, ...) != value}
    changed = {key: now[key] for key in ("name", "face") if now[key] != before.get(key, "")}
    return changed | ({"settings": settings} if settings else {})


def _state(connection: sa.Connection, player: str) -> _State:
    text = connection.scalar(sa.select(facts.c.value).where(facts.c.name == player))
    return msgspec.json.decode(text or "{}", type=_State)


def _count(connection: sa.Connection, player: str) -> int:
    own = schema.results.c.player == player
    return connection.scalars(sa.select(sa.func.count()).where(own)).one()


def _ever_known(connection: sa.Connection, id: str) -> bool:
    columns = (players.c.id, aliases.c.alias)
    return any(connection.scalar(sa.select(each).where(each == id)) for each in columns)
