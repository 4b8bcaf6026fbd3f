"""Players, and the devices that hold them."""

import time
from collections.abc import Iterable

import sqlalchemy as sa

from foxapple.core.errors import NoSeatError
from foxapple.core.keys import new_id
from foxapple.core.names import clean_name
from foxapple.storage.database import put_new
from foxapple.storage.schema import aliases, devices, players
from foxapple.tables.holders import Identity
from foxapple.tables.views import Person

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
    connection: sa.Connection, device: str, label: str, name: str = "", face: str = ""
) -> str:
    id = new_id()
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


def people(connection: sa.Connection, ids: Iterable[str]) -> dict[str, Person]:
    """Return players as others may see them."""
    query = sa.select(players.c.id, players.c.name, players.c.face).where(players.c.id.in_(ids))
    rows = connection.execute(query)
    return {row.id: {"id": row.id, "name": row.name, "face": row.face} for row in rows}
