"""Links: secrets that grant something to whoever shows them, until they end or are withdrawn."""

import re
import secrets
import time
from typing import Any, Literal, TypeAlias

import sqlalchemy as sa

from foxapple.core.keys import digest, new_secret
from foxapple.core.parsing import tidy
from foxapple.storage.schema import links

LinkKind: TypeAlias = Literal["invite", "device", "recovery", "passkey"]
"""What a link grants: a free seat; a player, once or for good; or one use of a passkey."""

SECONDS: dict[LinkKind, int | None] = {
    "invite": 30 * 86_400,
    "device": 15 * 60,
    "recovery": None,
    "passkey": 5 * 60,
}
DIGITS: dict[LinkKind, int] = {"device": 16, "recovery": 24}
"""The links that people type. Digits are on every keyboard, in each of our languages."""


def make(connection: sa.Connection, kind: LinkKind, **grant: str | None) -> str:
    """Store a link with the given columns, and return its secret."""
    digits, seconds, now = DIGITS.get(kind), SECONDS[kind], time.time()
    secret = f"{secrets.randbelow(10**digits):0{digits}}" if digits else new_secret()
    withdraw(connection, links.c.expires < now)
    row = {"secret": digest(secret), "kind": kind, "expires": seconds and now + seconds}
    connection.execute(links.insert(), row | grant)
    return secret


def find(connection: sa.Connection, secret: str, *kinds: LinkKind) -> sa.Row[Any] | None:
    """Return the link that a secret opens, however it was spaced when typed."""
    typed = digest(re.sub(r"[\s.-]", "", tidy(secret)))
    return connection.execute(in_force(links.c.secret == typed, links.c.kind.in_(kinds))).first()


def in_force(*conditions: sa.ColumnElement[bool]) -> sa.Select[Any]:
    lasting = links.c.expires.is_(None) | (links.c.expires > time.time())
    return links.select().where(lasting, *conditions)


def withdraw(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> None:
    connection.execute(links.delete().where(*conditions))
