"""The operations by which a device asks for a player's notices. Only a server has them."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from typing import TypedDict

import sqlalchemy as sa

from foxapple.core.errors import OptionError
from foxapple.core.parsing import read_choice
from foxapple.locales import LANGUAGES
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import operation
from foxapple.storage.schema import devices
from foxapple.web.push.services import allowed_hosts, is_allowed, signing_key


class PushState(TypedDict):
    key: str | None
    """What a browser subscribes with, or None if this host sends no Web Push."""
    subscribed: bool


@operation("GET", "push")
def read_push(caller: Caller) -> PushState:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    with caller.reading() as (connection, player):
        stored = connection.scalar(sa.select(devices.c.subscription).where(*_own(caller, player)))
    public = signing_key(caller.tables.database).public_key()
    key = urlsafe_b64encode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    return {
        "key": key.decode().rstrip("=") if allowed_hosts() else None,
        "subscribed": bool(stored),
    }


@operation("PUT", "push")
def subscribe(caller: Caller, endpoint: str, keys: dict[str, str], lang: str = "en") -> PushState:
    """Store this browser's subscription, as its `PushSubscription.toJSON` gives it."""
    text = _checked(endpoint, keys, lang)
    with caller.writing() as (connection, player):
        connection.execute(devices.update().where(*_own(caller, player)).values(subscription=text))
    return read_push(caller)


@operation("DELETE", "push")
def unsubscribe(caller: Caller) -> PushState:
    with caller.writing() as (connection, player):
        connection.execute(devices.update().where(*_own(caller, player)).values(subscription=None))
    return read_push(caller)


@operation("POST", "push/renewal")
def renew(caller: Caller, old: str, endpoint: str, keys: dict[str, str]) -> Done:
    """Follow a browser that has replaced its subscription. Its worker knows only the `old` one."""
    caller.spend("codes")
    named = devices.c.subscription.contains(json.dumps(old), autoescape=True)
    with caller.tables.database.write() as connection:
        for stored in connection.scalars(sa.select(devices.c.subscription).where(named)).all():
            if (address := json.loads(stored))["endpoint"] == old:
                same = devices.update().where(devices.c.subscription == stored)
                connection.execute(
                    same.values(subscription=_checked(endpoint, keys, address["lang"]))
                )
    return {}


def _own(caller: Caller, player: str) -> tuple[sa.ColumnElement[bool], ...]:
    return devices.c.device == caller.who.key, devices.c.player == player


def _checked(endpoint: str, keys: dict[str, str], lang: str) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    if not is_allowed(endpoint, allowed_hosts()):
        raise OptionError("error.push.service")
    lang = read_choice("lang", lang, LANGUAGES)
    with suppress(ValueError, KeyError):
        keys = {name: keys[name] for name in ("p256dh", "auth")}
        point, secret = (urlsafe_b64decode(each + "==") for each in keys.values())
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if len(secret) == 16:
            return json.dumps({"endpoint": endpoint, "keys": keys, "lang": lang})
    raise OptionError("error.http.field", name="keys")
