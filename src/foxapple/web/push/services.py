"""The push services that the server may post to, and the key by which they know it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

from foxapple.storage.database import Database

BROWSERS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
"""The push services of Chrome and its kin and its other channels, Firefox, Safari and Edge."""

# An address comes from a stranger. This is stricter than any URL parser, so that no two of them
# could read it differently.
_ENDPOINT = re.compile(
    r"https://([a-z0-9.-]{1,253}(?::[0-9]{1,5})?)/[A-Za-z0-9._~:/?=&%+-]{1,2000}"
)


def allowed_hosts() -> Sequence[str]:
    """Return ``FOXAPPLE_PUSH_HOSTS``, or else the browsers' own. An empty list turns push off."""
    chosen = os.environ.get("FOXAPPLE_PUSH_HOSTS")
    return BROWSERS if chosen is None else chosen.lower().replace(",", " ").split()


def is_allowed(endpoint: str, hosts: Sequence[str]) -> bool:
    """Whether an address is HTTPS on one of `hosts`, where ``*.`` stands for any subdomain."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return False
    host = found[1].removesuffix(":443")
    return any(host.endswith(each[1:]) if each.startswith("*.") else host == each for each in hosts)


def signing_key(database: Database) -> Any:
    """Return the VAPID key. It is in the database, so that all its servers sign alike."""
    from cryptography.hazmat.primitives.asymmetric import ec  # late: it is large

    return ec.derive_private_key(int(database.facts["push"], 16) + 1, ec.SECP256R1())
