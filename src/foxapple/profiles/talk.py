"""What the two players of a table say to each other. It is stored, and only they can read it."""

from __future__ import annotations

import re
import time

import sqlalchemy as sa

from foxapple.core.errors import OptionError
from foxapple.core.seats import Seat, other
from foxapple.profiles.friends import list_friends
from foxapple.profiles.wire import TalkJson, TalkLine
from foxapple.tables import Table, Tables
from foxapple.tables.errors import ForbiddenError
from foxapple.tables.keys import new_id
from foxapple.tables.setup import clean_name
from foxapple.tables.storage.attention import HOLDS
from foxapple.tables.storage.schema import friend_games, listings, messages

MAX_TEXT = 200
KEPT = 100
"""How many messages a table keeps. Older ones go."""


def read_text(text: str) -> str:
    """Return a player's words as one line, which is never interpreted; raises `OptionError`."""
    line = clean_name(text, most=MAX_TEXT + 1)
    if not 0 < len(line) <= MAX_TEXT:
        raise OptionError("error.talk.length", most=MAX_TEXT)
    return line


def say(
    tables: Tables, table: Table, seat: Seat, phrase: str | None, text: str | None, key: str | None
) -> TalkLine:
    """Store a phrase or a text. Sent again with the same `key`, it is stored once."""
    tables.store.friendships.require_contact(table.id)
    if not table.talk:
        raise ForbiddenError("error.talk.closed")
    if key is not None and not re.fullmatch(r"[\w-]{1,38}", key, re.ASCII):
        raise OptionError("error.http.field", name="key")
    key = f"{seat}{key or new_id()}"
    line: TalkLine = {"key": key, "seat": seat, "sent": time.time(), "phrase": phrase, "text": text}
    here = messages.c.table_id == table.id
    newest = sa.select(messages.c.key).where(here).order_by(messages.c.sent.desc()).limit(KEPT)
    unread = listings.update().where(listings.c.table_id == table.id, HOLDS[other(seat)])
    unread = unread.values(unread=listings.c.unread + 1).returning(listings.c.visitor)
    with tables.database.write() as connection:
        if connection.scalar(sa.select(messages.c.key).where(here, messages.c.key == key)):
            return line
        tables.database.put_new(connection, messages, {"table_id": table.id, **line})
        connection.execute(messages.delete().where(here, messages.c.key.not_in(newest)))
        readers = list(connection.scalars(unread))
        for visitor in readers:
            tables.store.attention.notify(connection, visitor, table.id, "message")
    tables.store.tell(readers)
    return line


def read(tables: Tables, table: Table, seat: Seat) -> TalkJson:
    """Return what has been said, oldest first, and who the other player is to this one."""
    said = messages.select().where(messages.c.table_id == table.id).order_by(messages.c.sent)
    own = friend_games.select().where(
        friend_games.c.table_id == table.id, friend_games.c.seat == seat
    )
    with tables.database.read() as connection:
        lines: list[TalkLine] = [
            {"key": r.key, "seat": r.seat, "sent": r.sent, "phrase": r.phrase, "text": r.text}
            for r in connection.execute(said)
        ]
        pair = connection.execute(own).first()
        friend = list_friends(connection, pair.visitor).get(pair.friend) if pair else None
    return {"messages": lines, "friend": friend}


def mark_read(tables: Tables, table: Table, seat: Seat) -> None:
    unread = listings.update().where(
        listings.c.table_id == table.id, HOLDS[seat], listings.c.unread > 0
    )
    with tables.database.write() as connection:
        readers = list(connection.scalars(unread.values(unread=0).returning(listings.c.visitor)))
    tables.store.tell(readers)
