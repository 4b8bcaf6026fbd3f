"""Players, and the devices that hold them."""

import time
from collections.abc import Iterable

import msgspec
import sqlalchemy as sa

from foxapple.core.errors import ConflictError, NoSeatError
from foxapple.core.keys import new_id
from foxapple.core.names import clean_name
from foxapple.core.parsing import Json
from foxapple.storage.database import put_new
from foxapple.storage.news import News
from foxapple.storage.schema import aliases, devices, friends, players
from foxapple.tables.holders import Identity
from foxapple.tables.views import Person

MAX_PLAYERS = 12
"""On one device."""
MAX_SETTINGS_BYTES = 500_000

_ASKED: sa.BindParameter[str] = sa.bindparam("asked")
_MERGED_INTO = sa.select(aliases.c.player).where(aliases.c.alias == _ASKED).scalar_subquery()
_HELD = sa.select(devices.c.player).where(devices.c.device == sa.bindparam("device"))
_ACTING = _HELD.where(devices.c.player == sa.func.coalesce(_MERGED_INTO, _ASKED))


def held_player(connection: sa.Connection, device: str | None, id: str | None) -> str | None:
    """Return the player's present id if the device holds them. A merge may have changed it."""
    player: str | None = connection.scalar(_ACTING, {"device": device, "asked": id})
    return player


def acting_player(connection: sa.Connection, who: Identity) -> str:
    """Return the player who is asking; raises `NoSeatError`. A write asks in its transaction."""
    if player := held_player(connection, who.key, who.player):
        return player
    raise NoSeatError("error.player.signed-out" if who.player else "error.player.needed")


def players_of(connection: sa.Connection, device: str | None) -> list[str]:
    """Return the players that a device holds, in the order in which they came."""
    query = _HELD.order_by(devices.c.added, devices.c.player)
    return list(connection.scalars(query, {"device": device}))


def add_player(
    connection: sa.Connection, device: str, label: str, name: str = "", face: str = "", id: str = ""
) -> str:
    id = id or new_id()
    connection.execute(players.insert(), {"id": id, "name": name, "face": face, "settings": "{}"})
    hold(connection, device, id, label)
    return id


def first_player(connection: sa.Connection, device: str, label: str = "") -> str:
    """Return the device's first player, and make one if it holds none."""
    held = players_of(connection, device)
    return held[0] if held else add_player(connection, device, label)


def hold(connection: sa.Connection, device: str, player: str, label: str) -> None:
    """Let a device act for a player."""
    put_new(
        connection,
        devices,
        device=device,
        player=player,
        label=clean_name(label),
        added=time.time(),
    )


def require_room(connection: sa.Connection, device: str) -> None:
    if len(players_of(connection, device)) >= MAX_PLAYERS:
        raise ConflictError("error.player.full", most=MAX_PLAYERS)


def chosen(connection: sa.Connection, player: str) -> Json:
    """Return a player's "name", "face" and "settings"."""
    row = connection.execute(players.select().where(players.c.id == player)).one()
    return {"name": row.name, "face": row.face, "settings": msgspec.json.decode(row.settings)}


def with_changes(before: Json, changes: Json) -> Json:
    """Return what is `chosen`, with the changes that are not None. Each setting is one change."""
    settings = before.get("settings", {}) | (changes.get("settings") or {})
    return before | {k: v for k, v in changes.items() if v is not None} | {"settings": settings}


def change(connection: sa.Connection, news: News, player: str, changes: Json) -> None:
    before = chosen(connection, player)
    if (after := with_changes(before, changes)) == before:
        return
    old, new = (msgspec.json.encode(each["settings"]) for each in (before, after))
    if len(new) > max(MAX_SETTINGS_BYTES, len(old)):
        raise ConflictError("error.limit.body", most=MAX_SETTINGS_BYTES)
    own = players.update().where(players.c.id == player)
    connection.execute(own, after | {"settings": new.decode()})
    news.inboxes.add(player)
    if (before["name"], before["face"]) != (after["name"], after["face"]):
        known = sa.select(friends.c.other).where(friends.c.player == player)
        news.inboxes.update(connection.scalars(known))


def people(connection: sa.Connection, ids: Iterable[str]) -> dict[str, Person]:
    """Return players as others may see them."""
    query = sa.select(players.c.id, players.c.name, players.c.face).where(players.c.id.in_(ids))
    rows = connection.execute(query)
    return {row.id: {"id": row.id, "name": row.name, "face": row.face} for row in rows}
