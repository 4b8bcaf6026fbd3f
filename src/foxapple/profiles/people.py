"""A profile's name and avatar. They are the ``player`` preference, so they merge like the rest."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

import sqlalchemy as sa

from foxapple.profiles.wire import Person
from foxapple.tables.setup import clean_name
from foxapple.tables.storage.schema import preferences

PREFERENCE = "player"


def read_people(connection: sa.Connection, visitors: Iterable[str]) -> dict[str, Person]:
    """Return each visitor as others may see them, cleaned: a preference may hold anything."""
    found = dict.fromkeys(visitors, "null")
    query = sa.select(preferences.c.visitor, preferences.c.value).where(
        preferences.c.visitor.in_(found), preferences.c.name == PREFERENCE
    )
    found |= {row.visitor: row.value for row in connection.execute(query)}
    return {visitor: _person(json.loads(text)) for visitor, text in found.items()}


def _person(value: object) -> Person:
    fields = value if isinstance(value, dict) else {}
    name, avatar = fields.get("name"), fields.get("avatar")
    return {
        "name": clean_name(name) if isinstance(name, str) else "",
        "avatar": avatar
        if isinstance(avatar, str) and re.fullmatch("[a-z-]{1,20}", avatar)
        else "",
    }
