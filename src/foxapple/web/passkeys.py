"""Passkeys: a way back to a player, which a phone keeps. Only a server has these operations."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import sqlalchemy as sa

from foxapple.core.errors import ForbiddenError
from foxapple.core.keys import digest
from foxapple.core.parsing import Json
from foxapple.operations.caller import Done
from foxapple.operations.links import Code
from foxapple.operations.registry import operation
from foxapple.players import links
from foxapple.storage import schema
from foxapple.storage.database import put_new
from foxapple.storage.schema import passkeys
from foxapple.web.caller import HttpCaller


@operation("POST", "passkeys/challenge")
def make_challenge(caller: HttpCaller) -> Code:
    """Return what a passkey must sign, once, to be added or used on this device."""
    caller.spend("codes")
    with caller.writing() as (connection, _):
        code = links.make(connection, "passkey", device=caller.who.key)
    return {"code": code, "seconds": links.SECONDS["passkey"]}


@operation("POST", "passkeys")
def add_passkey(caller: HttpCaller, challenge: str, credential: Json) -> Done:
    from webauthn import verify_registration_response  # late: it loads cryptography

    with (
        caller.writing() as (connection, player),
        _checking(caller, connection, challenge) as expected,
    ):
        made = verify_registration_response(credential=credential, **expected)
        key = {"public_key": made.credential_public_key.hex(), "sign_count": made.sign_count}
        id = digest(made.credential_id.hex())
        put_new(connection, passkeys, id=id, player=player, device=caller.who.key, **key)
        caller.tables.database.news.inboxes.add(player)
    return {}


@operation("POST", "passkeys/use")
def use_passkey(caller: HttpCaller, challenge: str, credential: Json) -> Code:
    """Return a device link for a passkey's player, to be used as any other."""
    from webauthn import verify_authentication_response
    from webauthn.helpers import parse_authentication_credential_json

    with caller.writing() as (connection, _), _checking(caller, connection, challenge) as expected:
        signed = parse_authentication_credential_json(credential)
        own = passkeys.c.id == digest(signed.raw_id.hex())
        if (key := connection.execute(passkeys.select().where(own)).first()) is None:
            raise ForbiddenError("error.passkey.unknown")
        checked = verify_authentication_response(
            credential=signed,
            credential_public_key=bytes.fromhex(key.public_key),
            credential_current_sign_count=key.sign_count,
            **expected,
        )
        connection.execute(passkeys.update().where(own).values(sign_count=checked.new_sign_count))
        code = links.make(connection, "device", player=key.player, device=caller.who.key)
    return {"code": code, "seconds": links.SECONDS["device"]}


@operation("DELETE", "passkeys")
def remove_passkeys(caller: HttpCaller) -> Done:
    with caller.writing() as (connection, player):
        connection.execute(passkeys.delete().where(passkeys.c.player == player))
        caller.tables.database.news.inboxes.add(player)
    return {}


@contextmanager
def _checking(caller: HttpCaller, connection: sa.Connection, challenge: str) -> Iterator[Json]:
    """Use a challenge up, and yield what the signature must be for. The guard trusts the Origin."""
    from webauthn.helpers.exceptions import WebAuthnException

    link, origin = (
        links.find(connection, challenge, "passkey"),
        caller.connection.headers.get("origin"),
    )
    if link is None or link.device != caller.who.key or not origin:
        raise ForbiddenError("error.passkey.refused")
    links.withdraw(connection, schema.links.c.secret == link.secret)
    try:
        yield {
            "expected_challenge": challenge.encode(),
            "expected_origin": origin,
            "expected_rp_id": urlsplit(origin).hostname,
        }
    except WebAuthnException:
        raise ForbiddenError("error.passkey.refused") from None
