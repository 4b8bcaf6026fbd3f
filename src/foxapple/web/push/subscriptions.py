"""Browsers' subscriptions, sealed with the server's own key."""

from __future__ import annotations

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json, read_choice
from foxapple.locales import LANGUAGES
from foxapple.profiles.sealing import derive, seal, unseal
from foxapple.tables import Visitor
from foxapple.tables.keys import digest
from foxapple.tables.storage import Database
from foxapple.tables.storage.schema import subscriptions
from foxapple.web.push.services import is_allowed


class Subscription(NamedTuple):
    lang: str
    address: Json
    sealed: str


class Subscriptions:
    """`secret` lies outside the database. It also gives the key that signs each message."""

    def __init__(self, database: Database, secret: str, hosts: Sequence[str]) -> None:
        self._database, self._secret, self._hosts = database, secret, hosts
        number = int.from_bytes(derive(secret, "vapid")[:31]) + 1
        self.private_key = ec.derive_private_key(number, ec.SECP256R1())
        point = self.private_key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.public_key = urlsafe_b64encode(point).decode().rstrip("=")

    def has(self, device: Visitor) -> bool:
        own = subscriptions.select().where(subscriptions.c.device == digest(device.secret))
        with self._database.read() as connection:
            row = connection.execute(own).first()
        return bool(row and self._open(row.sealed))

    def subscribe(
        self, device: Visitor, profile: Visitor, endpoint: str, keys: Mapping[str, str], lang: str
    ) -> None:
        if not is_allowed(endpoint, self._hosts):
            raise OptionError("error.push.service")
        address = {"endpoint": endpoint, "keys": _read_keys(keys)}
        row = {
            "device": digest(device.secret),
            "visitor": digest(profile.secret),
            "lang": read_choice("lang", lang, LANGUAGES),
            "sealed": seal(json.dumps(address), self._secret),
        }
        with self._database.write() as connection:
            self._database.put(connection, subscriptions, row)

    def unsubscribe(self, device: Visitor) -> None:
        own = subscriptions.c.device == digest(device.secret)
        with self._database.write() as connection:
            connection.execute(subscriptions.delete().where(own))

    def of(self, visitor: str) -> list[Subscription]:
        """Return a profile's subscriptions, without those whose service is no longer allowed."""
        with self._database.read() as connection:
            query = subscriptions.select().where(subscriptions.c.visitor == visitor)
            rows = connection.execute(query).all()
        return [
            Subscription(r.lang, found, r.sealed) for r in rows if (found := self._open(r.sealed))
        ]

    def drop(self, visitor: str, dead: Subscription) -> None:
        same = (subscriptions.c.visitor == visitor, subscriptions.c.sealed == dead.sealed)
        with self._database.write() as connection:
            connection.execute(subscriptions.delete().where(*same))

    def _open(self, sealed: str) -> Json | None:
        with suppress(ValueError):  # the server's key has changed; the page will subscribe anew
            address: Json = json.loads(unseal(sealed, self._secret))
            return address if is_allowed(address["endpoint"], self._hosts) else None
        return None


def _read_keys(keys: Mapping[str, str]) -> dict[str, str]:
    with suppress(ValueError, KeyError):
        point, secret = (urlsafe_b64decode(keys[name] + "==") for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if len(secret) == 16:
            return {name: keys[name] for name in ("p256dh", "auth")}
    raise OptionError("error.http.field", name="keys")
