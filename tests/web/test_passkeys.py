"""Passkeys, with an authenticator that is a key pair in this process."""

import hashlib
import json
import os

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from webauthn.helpers import bytes_to_base64url, encode_cbor

from tests.web.clients import ok, refusal

REFUSED = (403, "error.passkey.refused")


class Authenticator:
    def __init__(self):
        self.id, self.key, self.count = os.urandom(16), ec.generate_private_key(ec.SECP256R1()), 0

    def register(self, page, **change):
        point = self.key.public_key().public_numbers()
        public = {1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)}
        made = bytes(16) + len(self.id).to_bytes(2) + self.id + encode_cbor(public)
        challenge, client, data = self._asked(page, "create", 0x41, **change)
        attestation = encode_cbor({"fmt": "none", "attStmt": {}, "authData": data + made})
        return self._answer(challenge, clientDataJSON=client, attestationObject=attestation)

    def sign(self, page, **change):
        self.count += 1
        challenge, client, data = self._asked(page, "get", 0x01, **change)
        signature = self.key.sign(data + hashlib.sha256(client).digest(), ec.ECDSA(hashes.SHA256()))
        parts = {"clientDataJSON": client, "authenticatorData": data, "signature": signature}
        return self._answer(challenge, **parts)

    def _asked(self, page, kind, flags, site="127.0.0.1", **change):
        challenge = page("POST passkeys/challenge")["code"]
        client = {"type": f"webauthn.{kind}", "challenge": bytes_to_base64url(challenge.encode())}
        client = json.dumps(client | {"origin": page.server.url} | change).encode()
        data = hashlib.sha256(site.encode()).digest() + bytes([flags]) + self.count.to_bytes(4)
        return challenge, client, data

    def _answer(self, challenge, **parts):
        id = bytes_to_base64url(self.id)
        response = {name: bytes_to_base64url(part) for name, part in parts.items()}
        credential = {"id": id, "rawId": id, "type": "public-key", "response": response}
        return {"challenge": challenge, "credential": credential}


def send(page, route, body):
    return page.post(f"/api/{route}", json=body, headers={"Origin": page.server.url})


@pytest.fixture
def kept(browser):
    """A player with a passkey, that passkey, and a new browser."""
    owner, passkey = browser("Ann"), Authenticator()
    ok(send(owner, "passkeys", passkey.register(owner)))
    return owner, passkey, browser()


def test_a_passkey_brings_its_player_to_a_new_browser_until_it_is_removed(kept):
    owner, passkey, new = kept
    assert owner("GET player/access")["passkeys"] == 1
    code = ok(send(new, "passkeys/use", signed := passkey.sign(new)))["code"]
    assert new("POST link/use", code=code)["id"] == owner.player
    assert refusal(send(new, "passkeys/use", signed)) == REFUSED
    owner("DELETE passkeys")
    assert refusal(send(new, "passkeys/use", passkey.sign(new))) == (403, "error.passkey.unknown")


def test_signing_a_device_out_ends_the_passkeys_that_were_made_on_it(kept):
    owner, passkey, new = kept
    new("POST link/use", code=owner("POST links", kind="device")["code"])
    new(f"DELETE player/devices/{new('GET player/access')['devices'][0]['id']}")
    answer = send(owner.greet(), "passkeys/use", passkey.sign(owner))
    assert refusal(answer) == (403, "error.passkey.unknown")


def test_only_its_own_key_signing_this_devices_challenge_for_this_site_will_do(kept):
    owner, passkey, new = kept
    for change in (
        {"origin": "https://other.example"},
        {"site": "other.example"},
        {"challenge": ""},
    ):
        assert refusal(send(new, "passkeys/use", passkey.sign(new, **change))) == REFUSED
        assert refusal(send(new, "passkeys", Authenticator().register(new, **change))) == REFUSED
    assert refusal(send(new, "passkeys/use", passkey.sign(owner))) == REFUSED
    assert refusal(new.post("/api/passkeys/use", json=passkey.sign(new))) == REFUSED
    ok(send(new, "passkeys/use", passkey.sign(new)))
    passkey.count = 0
    assert refusal(send(new, "passkeys/use", passkey.sign(new))) == REFUSED
    passkey.count, passkey.key = 100, Authenticator().key
    assert refusal(send(new, "passkeys/use", passkey.sign(new))) == REFUSED


def test_a_malformed_credential_is_refused(kept):
    _, passkey, new = kept
    client = {"type": "webauthn.get", "challenge": 1, "origin": 1}
    parts = [b"\xff", b"1", json.dumps(client).encode(), encode_cbor({}), encode_cbor([1])]
    for route, body in (
        ("passkeys", Authenticator().register(new)),
        ("passkeys/use", passkey.sign(new)),
    ):
        good = body["credential"]
        for odd in (None, 1, "A", "я", *map(bytes_to_base64url, parts)):
            spoilt = [good | {name: odd} for name in good]
            spoilt += [good | {"response": good["response"] | {n: odd}} for n in good["response"]]
            for credential in spoilt:
                assert refusal(send(new, route, body | {"credential": credential}))[0] == 403
