"""What a transaction has changed, told to every process on the same database."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
import sqlalchemy as sa

from foxapple.core.errors import StorageError
from foxapple.core.seats import Seat
from foxapple.storage import schema
from foxapple.storage.sqlite import WAIT

if TYPE_CHECKING:
    from foxapple.storage.database import Database

CHANNEL = "foxapple"
POLL = 0.2
_KEPT = 1000
_LONGEST = 7900
"""PostgreSQL's limit on a notification is 8,000 bytes."""
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("body")))
_ADD = schema.news.insert()
_NEWEST = sa.text("SELECT max(id) FROM news")
_UNHEARD = sa.text(
    "SELECT body FROM news WHERE id > :last AND id <= :newest AND NOT instr(body, :own) ORDER BY id"
)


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
    elif (id := connection.execute(_ADD, {"body": body}).lastrowid) % _KEPT == 0:
        connection.execute(schema.news.delete().where(schema.news.c.id < id - _KEPT))


class Feed:
    """Calls `hear` with other processes' news, on a thread of its own. It begins with a gap."""

    def __init__(self, database: "Database", hear: Callable[[News], None]) -> None:
        self._database, self._hear = database, hear
        self._stopped = threading.Event()
        job = self._poll if database.sqlite else self._listen
        threading.Thread(target=job, name="feed", daemon=True).start()

    def close(self) -> None:
        self._stopped.set()

    def _pass_on(self, body: str) -> None:
        with suppress(msgspec.MsgspecError):
            if (news := msgspec.json.decode(body, type=News)).sender != self._database.process:
                self._hear(news)

    def _poll(self) -> None:
        last = None
        while not self._stopped.wait(POLL if last is not None else 0.01):
            with suppress(StorageError), self._database.read() as connection:
                newest = connection.scalar(_NEWEST) or 0
                if last is None or not 0 <= newest - last < _KEPT:
                    self._hear(News(gap=True))
                elif newest > last:
                    span = {"last": last, "newest": newest, "own": self._database.process}
                    for each in connection.scalars(_UNHEARD, span).all():
                        self._pass_on(each)
                last = newest

    def _listen(self) -> None:
        import psycopg

        engine = self._database.engine
        _, settings = engine.dialect.create_connect_args(engine.url)
        settings = {"connect_timeout": WAIT, "keepalives_idle": 30, **settings, "autocommit": True}
        while not self._stopped.is_set():
            with suppress(psycopg.Error), psycopg.connect(**settings) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                self._hear(News(gap=True))  # only now, so that nothing falls in between
                while not self._stopped.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        self._pass_on(notice.payload)
            self._stopped.wait(0.5)
