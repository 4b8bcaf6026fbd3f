"""Random ids and secrets, and the hashes that are stored in the place of secrets."""

import hashlib
import re
import secrets

ID_PATTERN = re.compile(r"[0-9a-f]{20}")


def new_id(source: str | None = None) -> str:
    """Return a random id, or the one that always follows from `source`."""
    return secrets.token_hex(10) if source is None else digest(f"id {source}")[:20]


def new_secret() -> str:
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """Return what is stored in a secret's place. Secrets are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
