"""The operations that bring a player to another device: by a short link, or a recovery code."""

from typing import Any, Literal, TypedDict

import sqlalchemy as sa

from foxapple.core.errors import ForbiddenError
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import operation
from foxapple.players import identity, links
from foxapple.profiles.merging import merge_players
from foxapple.storage import schema
from foxapple.storage.schema import friends, results, seats
from foxapple.tables.views import Person

Kind = Literal["device", "recovery"]


class Code(TypedDict):
    code: str
    seconds: int | None


class Holdings(Person):
    """How much a player has, for the question before a merge."""

    games: int
    blank: bool
    """Whether there is nothing of theirs to lose."""


class LinkPreview(TypedDict):
    theirs: Holdings
    ours: Holdings
    here: bool
    """Whether this device already holds the link's player."""
    friend: bool
    """Whether that is a friend of the asking player, and so most likely another person."""


@operation("POST", "links")
def make_link(caller: Caller, kind: Kind) -> Code:
    """Return a code for the player. It replaces their earlier one of that kind."""
    caller.spend("codes")
    with caller.writing() as (connection, player):
        withdraw_link(caller, kind)
        code = links.make(connection, kind, player=player, device=caller.who.key)
    return {"code": code, "seconds": links.SECONDS[kind]}


@operation("DELETE", "links/{kind}")
def withdraw_link(caller: Caller, kind: Kind) -> Done:
    with caller.writing() as (connection, player):
        links.withdraw(connection, schema.links.c.player == player, schema.links.c.kind == kind)
        caller.tables.database.news.inboxes.add(player)
    return {}


@operation("POST", "link/preview")
def preview_link(caller: Caller, code: str) -> LinkPreview:
    """Say whom a code brings, without using it."""
    caller.spend("codes")
    with caller.reading() as (connection, player):
        theirs = _find(connection, code).player
        known = friends.select().where(friends.c.player == player, friends.c.other == theirs)
        return {
            "theirs": _holdings(connection, theirs),
            "ours": _holdings(connection, player),
            "here": theirs in identity.players_of(connection, caller.who.key),
            "friend": connection.execute(known).first() is not None,
        }


@operation("POST", "link/use", searches=True)
def use_link(caller: Caller, code: str, merge: bool = False, label: str = "") -> Person:
    """Bring a code's player to this device: beside the asking one, or as one player with them."""
    preview_link(caller, code)  # so that a wrong guess holds nobody up
    with caller.writing("alone") as (connection, player):
        link, device = _find(connection, code), caller.who.key or ""
        if link.kind == "device":
            links.withdraw(connection, schema.links.c.secret == link.secret)
        if merge or _holdings(connection, player)["blank"]:
            merge_players(caller.tables, connection, player, link.player)
        elif not identity.held_player(connection, device, link.player):
            identity.require_room(connection, device)
        identity.hold(connection, device, link.player, label)
        caller.tables.database.news.inboxes.update((player, link.player))
        return identity.people(connection, [link.player])[link.player]


def _find(connection: sa.Connection, code: str) -> sa.Row[Any]:
    if (link := links.find(connection, code, "device", "recovery")) is None:
        raise ForbiddenError("error.player.code")
    return link


def _holdings(connection: sa.Connection, player: str) -> Holdings:
    person = identity.people(connection, [player])[player]
    games, earned, devices = (
        connection.scalars(sa.select(sa.func.count(each.distinct())).where(owner == player)).one()
        for each, owner in (
            (seats.c.table_id, seats.c.holder),
            (results.c.id, results.c.player),
            (schema.devices.c.device, schema.devices.c.player),
        )
    )
    return {
        **person,
        "games": games,
        "blank": not (games or earned or person["name"] or devices > 1),
    }
