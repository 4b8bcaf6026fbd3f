"""All that waits for one profile: turns, requests, messages and challenges."""

from __future__ import annotations

import sqlalchemy as sa

from foxapple.profiles import friends
from foxapple.profiles.wire import Inbox
from foxapple.tables import Tables, Visitor
from foxapple.tables.keys import digest
from foxapple.tables.storage.schema import notices


def read_inbox(tables: Tables, profile: Visitor, shown: bool) -> Inbox:
    """Return what waits. If a page is going to show it now, no notice of it need be pushed."""
    visitor = digest(profile.secret)
    with tables.database.read() as connection:
        known = friends.list_friends(connection, visitor)
        challenges = friends.list_challenges(connection, visitor, known)
        queued = connection.scalar(sa.select(notices.c.due).where(notices.c.visitor == visitor))
    if shown and queued:
        with tables.database.write() as connection:
            connection.execute(notices.delete().where(notices.c.visitor == visitor))
    waiting = tables.visitors.games(Visitor(profile.secret), waiting=True)
    return {"tables": waiting, "challenges": challenges, "friends": list(known.values())}
