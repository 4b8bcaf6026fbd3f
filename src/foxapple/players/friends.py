"""Friendships, their talk, and the notices that tell a player of what waits."""

import time
from typing import Literal, TypeAlias

import sqlalchemy as sa

from foxapple.core.errors import ForbiddenError
from foxapple.storage.database import put
from foxapple.storage.schema import devices, friends, messages, notices

NoticeKind: TypeAlias = Literal["turn", "request", "invitation", "message"]

GRACE = 5.0
"""Seconds in which an open page can show the news, so that no notice need be sent."""
_HELD = sa.text(
    "SELECT 1 FROM messages WHERE player IN (:one, :two) AND other IN (:one, :two)"
    " AND state = 'held'"
)


def between(table: sa.Table, one: str, two: str) -> sa.ColumnElement[bool]:
    """Select a table's rows about two players, in both directions."""
    return table.c.player.in_((one, two)) & table.c.other.in_((one, two))


def befriend(connection: sa.Connection, one: str, two: str) -> None:
    """Make friends of two players who have sat down together, or note that they have again."""
    for player, other in sorted([(one, two), (two, one)]):
        put(connection, friends, player=player, other=other, played=time.time())


def require_friends(connection: sa.Connection, one: str, two: str) -> None:
    own = friends.select().where(friends.c.player == one, friends.c.other == two)
    if connection.execute(own).first() is None:
        raise ForbiddenError("error.friend.gone")


def any_held(connection: sa.Connection, one: str, two: str) -> bool:
    return connection.scalar(_HELD, {"one": one, "two": two}) is not None


def deliver(connection: sa.Connection, one: str, two: str) -> None:
    """Hand over the messages between two friends that have been held back."""
    held = messages.update().where(between(messages, one, two), messages.c.state == "held")
    delivered = held.values(state="unread").returning(messages.c.player, messages.c.other)
    for sender, reader in set(connection.execute(delivered)):
        notify(connection, reader, sender, "message")


def notify(connection: sa.Connection, player: str, about: str, kind: NoticeKind) -> None:
    """Queue a notice, if the player has asked for them. A table or a friend has one at a time."""
    subscribed = devices.select().where(devices.c.player == player, devices.c.subscription != "")
    if connection.execute(subscribed).first():
        put(connection, notices, player=player, about=about, kind=kind, due=time.time() + GRACE)
