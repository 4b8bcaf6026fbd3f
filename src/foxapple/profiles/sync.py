"""Keeping a device's own database in step with a server's.

The device makes an `upload`, the server answers it with `exchange`, and the device takes that in
with `download`. Each side sends what it has stored since a cursor, and the other adds it as it
would a profile file. Adding is a union, so a sync may be cut or repeated at any point.
"""

import time
from contextlib import suppress
from typing import Annotated, Any, TypeAlias

import msgspec
import sqlalchemy as sa
from msgspec import Meta, Struct

from foxapple.core.errors import FoxappleError
from foxapple.core.names import clean_name
from foxapple.core.parsing import Json
from foxapple.play.service import Tables
from foxapple.players import identity, results
from foxapple.profiles import file, leaving, saved_games
from foxapple.profiles.merging import merge_players
from foxapple.profiles.saved_games import Id
from foxapple.storage import schema
from foxapple.storage.database import put
from foxapple.storage.schema import aliases, facts, players, seats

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
    """The present id of each player in the upload, or None if the device may no longer have them."""
    sent: dict[Id, Json]
    """The `person` of each player in the upload."""
    unknown: list[Id]
    """The players whom the server had never heard of, or has lost to a restored backup."""
    counts: dict[Id, int]
    """How many results the server has. Any difference makes the device start over."""
    refused: int
    """How many results and games did not pass their checks. They stay on the device."""


class _State(Struct):
    """What a device remembers of one player's last sync."""

    up: Cursor = Cursor()
    down: Cursor = Cursor()
    person: Json = {}
    counts: tuple[int, int] = (0, 0)


def upload(tables: Tables, device: str) -> Upload:
    """On a device: return what the server has yet to get."""
    message, room = Upload({}), [MAX_RESULTS, MAX_GAMES]
    with tables.database.read() as connection:
        for player in identity.players_of(connection, device):
            state = _state(connection, player)
            message.players[player] = part = _changes(connection, player, state.up, room)
            part.person, part.after = _difference(part.person, state.person), state.down
    return message


def exchange(tables: Tables, device: str, message: Upload) -> Download:
    """On the server: check and add what a device has sent, and return what it has yet to get."""
    answer, parts = Download({}, {}, {}, [], {}, 0), message.players
    file.require(sum(len(each.games) for each in parts.values()) <= MAX_GAMES, "games", "…")
    file.require(sum(len(each.results) for each in parts.values()) <= MAX_RESULTS, "results", "…")
    checked = tables.scheduler.run(lambda: {id: _check(parts[id], answer) for id in parts})
    with tables.database.write() as connection:
        for id, part in parts.items():
            if not connection.execute(_ever_known(id)).first():
                identity.require_room(connection, device)
                identity.add_player(connection, device, message.label, id=id)
                answer.unknown.append(id)
            answer.ids[id] = identity.held_player(connection, device, id)
            answer.sent[id] = part.person
        for id, player in answer.ids.items():
            if player:
                _add(tables, connection, device, player, parts[id].person, *checked[id])
    room = [MAX_RESULTS, MAX_GAMES]
    with tables.database.read() as connection:
        for player in identity.players_of(connection, device):
            asked = parts.get(player) if player not in answer.unknown else None
            answer.players[player] = _changes(connection, player, asked.after if asked else Cursor(), room)
            answer.players[player].after = asked.cursor if asked else EVERYTHING
            answer.counts[player] = _count(connection, player)
    return answer


def download(tables: Tables, device: str, message: Download) -> bool:
    """On a device: take in the server's answer, and say whether another round is needed."""
    again = False
    with tables.database.write() as connection:
        held = identity.players_of(connection, device)
        for player in message.players.keys() - held:
            connection.execute(aliases.delete().where(aliases.c.alias == player))
            identity.add_player(connection, device, "", id=player)
        for id, player in message.ids.items():
            if id in held and id != player:
                connection.execute(facts.delete().where(facts.c.name == id))
                if player in message.players:
                    merge_players(tables, connection, id, player or "")
                else:
                    leaving.delete_player(tables, connection, id)
        for player, part in message.players.items():
            state = _state(connection, player)
            expected = _with(state.person, message.sent.get(player, {}))
            # What has been changed here while the message was away is kept, and goes next time.
            own = _difference(_person(connection, player), expected) if player in message.sent else {}
            state.person = _with(state.person, part.person) if player in message.unknown else part.person
            earned = [file.read_result(each) for each in part.results]
            games = [saved_games.read(each) for each in part.games]
            _add(tables, connection, device, player, _with(state.person, own), earned, games, RECEIVED)
            state.up, state.down = part.after, part.cursor
            if player in message.unknown:
                state.person = part.person
            unsent = _changes(connection, player, state.up, [1, 1])
            waiting = bool(unsent.results or unsent.games)
            counts = (_count(connection, player), message.counts[player])
            if not (waiting or part.more) and counts[0] != counts[1] and counts != state.counts:
                state.up, state.down, state.counts, waiting = EVERYTHING, EVERYTHING, counts, True
            again |= part.more or waiting or unsent.person != state.person
            put(connection, facts, name=player, value=msgspec.json.encode(state).decode())
    return again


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
        place = (0, "") if place[0] > time.time() + 60 else place  # the clock has been put back
        query = sa.select(*key).where(*own, sa.tuple_(*key) > place).order_by(*key)
        rows = [(when, id) for when, id in connection.execute(query.limit(room[kind] + 1))]
        taken, full = rows[: room[kind]], len(rows) > room[kind]
        room[kind] -= len(taken)
        ids.append([id for _, id in taken])
        last = taken[-1] if taken else place
        places.append(last if full else max(place, min(last, (settled, ""))))
        more |= full
    earned = results.read(connection, player, stored.id.in_(ids[0]))
    games = saved_games.write(connection, player, seats.c.table_id.in_(ids[1]))
    if more and ids[1]:  # so that the game under way does not wait for a long history
        games += saved_games.write(connection, player, ~schema.tables.c.finished, most=2)[: room[1] + 2]
    plain: Any = msgspec.to_builtins((earned, games))
    return Changes(_person(connection, player), plain[0], plain[1], Cursor(*places), more)


def _check(part: Changes, answer: Download) -> tuple[list[Any], list[Any]]:
    """One bad entry must not hold up the rest for ever, so it is only counted."""
    checked: tuple[list[Any], list[Any]] = ([], [])
    for kept, read, entries in zip(checked, (file.read_result, saved_games.read), (part.results, part.games), strict=True):
        for each in entries:
            with suppress(RecordError, OptionError, NotationError, IllegalMoveError):
                kept.append(read(each))
        answer.refused += len(entries) - len(kept)
    return checked


def _add(
    tables: Tables,
    connection: sa.Connection,
    device: str,
    player: str,
    person: Json,
    earned: list[Any],
    games: list[Any],
    stored: float | None = None,
) -> None:
    now = _person(connection, player)
    if (after := _with(now, person)) != now:
        chosen = file.read_player(after)
        identity.change(connection, tables.database.news, player, clean_name(chosen.name), chosen.face, chosen.settings)
    results.add(connection, player, earned, stored)
    added = [saved_games.add(tables, connection, device, player, *each, own=True, stored=stored) for each in games]
    if set(added) - {"known"}:
        tables.database.news.inboxes.add(player)


def _person(connection: sa.Connection, player: str) -> Json:
    row = connection.execute(players.select().where(players.c.id == player)).one()
    return {"name": row.name, "face": row.face, "settings": msgspec.json.decode(row.settings)}


def _difference(now: Json, before: Json) -> Json:
    """Return the fields that have changed, and of the settings only those that have."""
    old = before.get("settings", {})
    settings = {key: value for key, value in now["settings"].items() if old.get(key, ...) != value}
    changed = {key: now[key] for key in ("name", "face") if now[key] != before.get(key, "")}
    return changed | ({"settings": settings} if settings else {})


def _with(person: Json, changes: Json) -> Json:
    settings = changes.get("settings")
    both = person.get("settings", {}) | (settings if isinstance(settings, dict) else {})
    return person | changes | {"settings": both}


def _state(connection: sa.Connection, player: str) -> _State:
    text = connection.scalar(sa.select(facts.c.value).where(facts.c.name == player))
    return msgspec.json.decode(text or "{}", type=_State)


def _count(connection: sa.Connection, player: str) -> int:
    own = schema.results.c.player == player
    return connection.scalars(sa.select(sa.func.count()).where(own)).one()


def _ever_known(id: str) -> Any:
    merged = sa.select(aliases.c.alias).where(aliases.c.alias == id)
    return sa.select(players.c.id).where(players.c.id == id).union(merged)
