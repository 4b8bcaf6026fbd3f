"""Secrets: ids, tokens and invites, and the visitors whose lists remember their seats."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, field

from foxapple.tables.data_dir import machine_key

ID_PATTERN = re.compile(r"[0-9a-f]{20}")
_NONCE = 16


def new_id(secret: str | None = None) -> str:
    """Return a random id, or the one that always follows from a `secret`."""
    return secrets.token_hex(10) if secret is None else digest(f"id {secret}")[:20]


def new_secret() -> str:
    return secrets.token_hex(20)


def invite_of(token: str, number: int) -> str:
    """Derive an invite from the host's token, so that each of the host's devices can show it."""
    return hmac.digest(token.encode(errors="replace"), b"invite %d" % number, "sha256")[:20].hex()


def digest(secret: str) -> str:
    """What is stored in a secret's place. Secrets are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str, stored: str | None) -> bool:
    return stored is not None and hmac.compare_digest(digest(secret), stored)


def seal(token: str, secret: str) -> str:
    """A token encrypted with a visitor's secret, of which the database holds only a hash."""
    nonce = secrets.token_bytes(_NONCE)
    return (nonce + _mask(bytes.fromhex(token), secret, nonce)).hex()


def unseal(sealed: str, secret: str) -> str:
    data = bytes.fromhex(sealed)
    return _mask(data[_NONCE:], secret, data[:_NONCE]).hex()


def _mask(data: bytes, secret: str, nonce: bytes) -> bytes:
    pad = hmac.digest(secret.encode(errors="replace"), nonce, "sha256")
    return bytes(a ^ b for a, b in zip(data, pad[: len(data)], strict=True))


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone with a list of games, known only by a secret that they keep.

    The terminal and the browsers on the same machine show each other's games, while no browser
    sees another's. So each side also `reads` a list that the other side `writes`.
    """

    secret: str = field(repr=False)
    reads: str | None = field(default=None, repr=False)
    writes: str | None = field(default=None, repr=False)

    @classmethod
    def terminal(cls) -> Visitor:
        key = machine_key()
        return cls(f"{key} terminal", reads=f"{key} browsers")

    @classmethod
    def at_machine(cls, secret: str, key: str) -> Visitor:
        """A browser on the machine whose `machine_key` is `key`."""
        return cls(secret, reads=f"{key} terminal", writes=f"{key} browsers")

    @property
    def read_lists(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.secret, self.reads)))

    @property
    def written_lists(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.secret, self.writes)))
