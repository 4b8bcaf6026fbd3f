"""The short-lived code, or link, that brings a whole profile to another browser."""

from __future__ import annotations

import re
import secrets
import time

import sqlalchemy as sa

from foxapple.core.parsing import tidy
from foxapple.profiles import devices
from foxapple.profiles.friends import list_friends
from foxapple.profiles.merging import merge_profiles
from foxapple.profiles.people import read_people
from foxapple.profiles.sealing import seal, stretch, unseal
from foxapple.profiles.wire import Holdings, TransferJson, TransferPreview
from foxapple.tables import Tables, Visitor
from foxapple.tables.errors import ForbiddenError
from foxapple.tables.keys import digest
from foxapple.tables.storage.schema import friends, listings, merges, transfers

SECONDS = 15 * 60
DIGITS = 12
"""Digits alone can be typed on any keyboard, in any of our languages."""


def make_code(tables: Tables, device: Visitor, profile: Visitor, label: str) -> TransferJson:
    """Return a code that works once. It replaces the profile's last one."""
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    key = stretch(code)
    row = {
        "code": digest(key),
        "sealed": seal(profile.secret, key),
        "expires": time.time() + SECONDS,
    }
    with tables.database.write() as connection:
        devices.register(tables, connection, device, profile, label)
        connection.execute(transfers.delete().where(transfers.c.expires < time.time()))
        tables.database.put(connection, transfers, {"visitor": digest(profile.secret)} | row)
    return {"code": code, "seconds": SECONDS}


def preview(tables: Tables, profile: Visitor, code: str) -> TransferPreview:
    """Say what a merge would bring together, without using the code up."""
    key = _key(code)
    with tables.database.read() as connection:
        theirs = _opened(connection.scalar(sa.select(transfers.c.sealed).where(*_valid(key))), key)
        return {
            "theirs": _holdings(connection, digest(theirs)),
            "ours": _holdings(connection, digest(profile.secret)),
            "same": theirs == profile.secret,
            "friend": digest(theirs) in list_friends(connection, digest(profile.secret)),
        }


def redeem(tables: Tables, device: Visitor, profile: Visitor, code: str, label: str) -> None:
    """Merge this browser's profile into the code's, which its devices all open from now on."""
    key, source = _key(code), digest(profile.secret)
    with tables.database.write() as connection:
        use = transfers.delete().where(*_valid(key)).returning(transfers.c.sealed)
        theirs = _opened(connection.scalar(use), key)
        devices.register(tables, connection, device, profile, label)
        if theirs != profile.secret:
            merge_profiles(tables.database, connection, profile.secret, theirs)
            row = {"source": source, "visitor": digest(theirs)}
            connection.execute(merges.insert(), row | {"sealed": seal(theirs, profile.secret)})
    tables.store.tell([source, digest(theirs)])


def _key(code: str) -> str:
    digits = re.sub(r"[\s.-]", "", tidy(code))
    if not re.fullmatch(f"[0-9]{{{DIGITS}}}", digits):
        raise ForbiddenError("error.profile.code-shape", digits=DIGITS)
    return stretch(digits)


def _valid(key: str) -> tuple[sa.ColumnElement[bool], ...]:
    return transfers.c.code == digest(key), transfers.c.expires > time.time()


def _opened(sealed: str | None, key: str) -> str:
    if sealed is None:
        raise ForbiddenError("error.profile.code")
    return unseal(sealed, key)


def _holdings(connection: sa.Connection, visitor: str) -> Holdings:
    games, known = (
        connection.scalars(sa.select(sa.func.count()).where(each.c.visitor == visitor)).one()
        for each in (listings, friends)
    )
    return {**read_people(connection, [visitor])[visitor], "games": games, "friends": known}
