"""Hearing the news of the database's other processes."""

import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec
import sqlalchemy as sa

from foxapple.core.errors import StorageError
from foxapple.storage.database import Database
from foxapple.storage.news import CHANNEL, KEPT, News
from foxapple.storage.sqlite import WAIT

POLL = 0.2
_NEWEST = sa.text("SELECT max(id) FROM news")
_UNHEARD = sa.text(
    "SELECT body FROM news WHERE id > :last AND id <= :newest AND NOT instr(body, :own) ORDER BY id"
)


class Feed:
    """Calls `hear` with other processes' news, on a thread of its own. It begins with a gap."""

    def __init__(self, database: Database, hear: Callable[[News], None]) -> None:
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
                if last is None or not 0 <= newest - last < KEPT:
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
