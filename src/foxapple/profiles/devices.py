"""One profile on several browsers.

Each browser has a secret of its own, which begins as a profile. To join another profile is to be
merged into it: the other's secret is then sealed with the browser's, and found from it.
"""

from __future__ import annotations

import time
from dataclasses import replace

import sqlalchemy as sa

from foxapple.profiles.people import read_people
from foxapple.profiles.wire import ProfileJson
from foxapple.tables import Tables, Visitor
from foxapple.tables.errors import ConflictError, NoSeatError, NotFoundError
from foxapple.tables.keys import digest
from foxapple.tables.setup import clean_name
from foxapple.tables.storage.schema import devices, merges, subscriptions, transfers

_SIGNED_OUT = sa.select(devices.c.signed_out).where(devices.c.device == sa.bindparam("key"))
_MERGED = sa.select(merges.c.sealed).where(merges.c.source == sa.bindparam("key"))
_SHORT = 12


class SignedOutError(NoSeatError):
    """This browser has been signed out of its profile."""


def resolve(tables: Tables, device: Visitor) -> Visitor:
    """Return the profile that a browser's secret opens; raises `SignedOutError`."""
    secret = device.secret
    with tables.database.read() as connection:
        if connection.scalar(_SIGNED_OUT, {"key": digest(secret)}):
            raise SignedOutError("error.profile.signed-out")
        while sealed := connection.scalar(_MERGED, {"key": digest(secret)}):
            from foxapple.profiles.sealing import unseal  # late: the offline app has no merges

            secret = unseal(sealed, secret)
    return replace(device, secret=secret)


def register(
    tables: Tables, connection: sa.Connection, device: Visitor, profile: Visitor, label: str
) -> None:
    """List a browser among its profile's devices, so that it can be signed out."""
    row = {"device": digest(device.secret), "visitor": digest(profile.secret)}
    details = {"label": clean_name(label), "added": time.time(), "signed_out": False}
    tables.database.put_new(connection, devices, row | details)


def describe(tables: Tables, device: Visitor, profile: Visitor) -> ProfileJson:
    visitor, own = digest(profile.secret), digest(device.secret)
    with tables.database.read() as connection:
        person = read_people(connection, [visitor])[visitor]
        rows = connection.execute(_signed_in(visitor).order_by(devices.c.added)).all()
    return {
        **person,
        "devices": [
            {
                "id": r.device[:_SHORT],
                "label": r.label,
                "added": r.added,
                "current": r.device == own,
            }
            for r in rows
        ],
    }


def sign_out(tables: Tables, profile: Visitor, id: str) -> None:
    """Cut one device off from the profile, with its notices and any code that it could know."""
    visitor = digest(profile.secret)
    with tables.database.write() as connection:
        listed = [row.device for row in connection.execute(_signed_in(visitor).with_for_update())]
        if not (named := [each for each in listed if each[:_SHORT] == id]):
            raise NotFoundError("error.profile.no-device")
        if len(listed) == 1:
            raise ConflictError("error.profile.last-device")
        connection.execute(
            devices.update().where(devices.c.device == named[0]), {"signed_out": True}
        )
        connection.execute(subscriptions.delete().where(subscriptions.c.device == named[0]))
        connection.execute(transfers.delete().where(transfers.c.visitor == visitor))
    tables.store.tell([visitor])


def _signed_in(visitor: str) -> sa.Select[*tuple[object, ...]]:
    return devices.select().where(devices.c.visitor == visitor, ~devices.c.signed_out)
