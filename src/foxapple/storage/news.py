"""What a transaction has changed, told to every process on the same database."""

import msgspec
import sqlalchemy as sa

from foxapple.core.seats import Seat
from foxapple.storage import schema

CHANNEL = "foxapple"
KEPT = 1000
_LONGEST = 7900
"""PostgreSQL's limit on a notification is 8,000 bytes."""
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("body")))
_ADD = schema.news.insert()


class News(msgspec.Struct, omit_defaults=True):
    """It says only where to look, so none of it can reach the wrong person."""

    sender: str = ""
    tables: dict[str, int] = {}
    """The new version of each changed table."""
    inboxes: set[str] = set()
    """The players for whom something has changed."""
    access: set[str] = set()
    """The players whose devices or seats have changed, so that their sockets are checked again."""
    presence: dict[str, list[Seat]] | None = None
    """The seats that are now connected to the sender, by table."""
    asking: bool = False
    """Whether the sender wants to hear all that is present elsewhere."""
    gap: bool = False
    """Whether some news may have been missed, so that everything must be looked at."""


def publish(connection: sa.Connection, news: News) -> None:
    """Add news to a transaction. It arrives when, and only if, that commits."""
    body = msgspec.json.encode(news).decode()
    if connection.dialect.name != "sqlite":
        body = body if len(body) < _LONGEST else '{"gap":true}'
        connection.execute(_NOTIFY, {"body": body})
    elif (id := connection.execute(_ADD, {"body": body}).lastrowid) % KEPT == 0:
        connection.execute(schema.news.delete().where(schema.news.c.id < id - KEPT))
