"""Authenticated encryption, for secrets that the database must hold but not be able to read."""

from __future__ import annotations

import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

_NONCE = 12


def derive(secret: str, purpose: str) -> bytes:
    """Return a 32-byte key for one purpose, from a secret that is long and random."""
    return HKDF(SHA256(), 32, None, purpose.encode()).derive(secret.encode(errors="replace"))


def stretch(code: str) -> str:
    """Return a secret from a short code, slowly, so that a copy of the database cannot try all."""
    return Scrypt(b"foxapple transfer", 32, n=2**14, r=8, p=1).derive(code.encode()).hex()


def seal(text: str, secret: str) -> str:
    nonce = secrets.token_bytes(_NONCE)
    data = text.encode(errors="replace")
    return (nonce + AESGCM(derive(secret, "seal")).encrypt(nonce, data, None)).hex()


def unseal(sealed: str, secret: str) -> str:
    """Return what `seal` was given; raises `ValueError` for another secret."""
    data = bytes.fromhex(sealed)
    try:
        return AESGCM(derive(secret, "seal")).decrypt(data[:_NONCE], data[_NONCE:], None).decode()
    except InvalidTag:
        raise ValueError("It was sealed with another secret.") from None
