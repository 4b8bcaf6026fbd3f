"""The connection: opening, migrating, transactions, and failures put into plain words."""

from __future__ import annotations

import itertools
import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import sqlalchemy as sa
from sqlalchemy import exc

from foxapple.core.errors import StorageError
from foxapple.core.home import data_folder
from foxapple.core.keys import new_id
from foxapple.storage import migrations, sqlite
from foxapple.storage.news import News, publish
from foxapple.storage.schema import IN_BROWSER, REVISION, facts, metadata
from foxapple.storage.sqlite import WAIT

Lock: TypeAlias = Literal["shared", "serial", "alone"]
"""How a transaction keeps out of others' way on PostgreSQL. SQLite has one writer at a time.

"shared" is for a change at one table, which its version guards. "serial" transactions take turns,
so each can check and then write. One that takes access away, or changes many tables, runs "alone".
"""
_SHARED = f"BEGIN; SET LOCAL lock_timeout = '{WAIT}s'; SELECT pg_advisory_xact_lock_shared(6713208)"
_BEGIN: dict[Lock, str] = {
    "shared": _SHARED,
    "serial": f"{_SHARED}; SELECT pg_advisory_xact_lock(6713209)",
    "alone": "BEGIN; SELECT pg_advisory_xact_lock(6713208)",
}
_REVISION = "SELECT version_num FROM alembic_version"


class _Transaction(NamedTuple):
    news: News
    afterwards: list[Callable[[], None]]


class Database:
    """A SQLite file or a PostgreSQL database, brought up to today's schema."""

    def __init__(self, url: str | None = None) -> None:
        self.url = read_url(url)
        self.sqlite = self.url.get_backend_name() == "sqlite"
        self.name = str(self.url.database if self.sqlite else self.url.set(query={}))
        """For messages: it holds no password."""
        self.engine = sqlite.make_engine(self.url) if self.sqlite else _postgres_engine(self.url)
        self.process = new_id()
        self.listeners: list[Callable[[News], None]] = []
        """Each is given the news of every transaction that this process commits."""
        self._writer = sqlite.WriterLock(self.name)
        self._current: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)
        self._connection: ContextVar[sa.Connection | None] = ContextVar("connection", default=None)
        self._file: int | None = None
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise
        self._file = os.stat(self.name).st_ino if self.sqlite else None

    def close(self) -> None:
        self.engine.dispose()

    @cached_property
    def facts(self) -> dict[str, str]:
        with self.read() as connection:
            return {row.name: row.value for row in connection.execute(facts.select())}

    @property
    def writing(self) -> bool:
        """Whether the caller is inside a transaction."""
        return self._current.get() is not None

    @property
    def news(self) -> News:
        """What the present transaction will announce. Add to it."""
        current = self._current.get()
        assert current is not None
        return current.news

    def once_saved(self, action: Callable[[], None]) -> None:
        """Do something that presumes the writes so far: now, or when they are on disk."""
        if current := self._current.get():
            current.afterwards.append(action)
        else:
            action()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """Yield a connection. Every read and write inside the block shares it."""
        if connection := self._connection.get():
            yield connection
            return
        self._check_file()
        try:
            with self.engine.connect() as connection:
                before = self._connection.set(connection)
                try:
                    yield connection
                finally:
                    self._connection.reset(before)
        except (exc.DBAPIError, exc.TimeoutError) as error:
            raise self._explain(error) from error

    @contextmanager
    def write(self, lock: Lock = "serial") -> Iterator[sa.Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it.

        Inside another, it is part of that one.
        """
        if self.writing:
            with self.read() as connection:
                yield connection
            return
        with self._transaction(lock) as connection:
            if (revision := connection.exec_driver_sql(_REVISION).scalar()) != REVISION:
                raise StorageError("error.storage.newer", name=self.name, revision=str(revision))
            before = self._current.set(current := _Transaction(News(), []))
            try:
                yield connection
            finally:
                self._current.reset(before)
            if told := current.news != News() and not IN_BROWSER:
                current.news.sender = self.process
                publish(connection, current.news)
        for action in current.afterwards:
            action()
        for listener in self.listeners if told else ():
            listener(current.news)

    def check(self) -> None:
        """Raise `StorageError` unless a move could be saved now. Only a write shows a full disk."""
        with self.write() as connection:
            put(connection, facts, name="check", value=secrets.token_hex(8))

    @contextmanager
    def _transaction(self, lock: Lock) -> Iterator[sa.Connection]:
        with self._writer.held() if self.sqlite else nullcontext(), self.read() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.sqlite else _BEGIN[lock])
            try:
                yield connection
            except BaseException:
                connection.rollback()
                raise
            connection.commit()

    def _check_file(self) -> None:
        """SQLite would go on writing to a deleted file, and the moves would die with it."""
        if self._file is None:
            return
        try:
            present = os.stat(self.name).st_ino == self._file
        except OSError:
            present = False
        if not present:
            raise StorageError("error.storage.lost")

    def _explain(self, error: exc.SQLAlchemyError) -> StorageError:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlstate", None) or sqlite.error_name(error)
        if code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100"):
            return StorageError("error.storage.full")
        if code.startswith("SQLITE_READONLY") or code in ("25006", "42501"):
            words = str(cause).partition("\n")[0]
            return StorageError("error.storage.read-only", name=self.name, cause=words)
        if code.startswith("SQLITE_BUSY") or code == "55P03":
            return StorageError("error.storage.locked", name=self.name)
        return StorageError("error.storage.lost")

    def _migrate(self) -> None:
        try:
            with self.read() as connection:
                revision = _revision(connection)
            if revision != REVISION:
                self._upgrade()
            with self.read() as connection:
                for table in metadata.sorted_tables:
                    connection.execute(table.select().limit(1)).all()
                # The offline app stores the one file after each change, so it may have no log.
                if self.sqlite and not IN_BROWSER:
                    sqlite.use_write_ahead_log(connection)
                    if sqlite.RACY_CHECKPOINTS:
                        self._writer.include_processes()
        except StorageError as error:
            if error.__cause__ is None or error.message.key != "error.storage.lost":
                raise
            cause = str(getattr(error.__cause__, "orig", error.__cause__)).partition("\n")[0]
            raise StorageError("error.storage.open", name=self.name, cause=cause) from None

    def _upgrade(self) -> None:
        with self._transaction("alone") as connection:  # several servers may start at once
            revision = _revision(connection)
            if revision and revision not in migrations.REVISIONS:
                raise StorageError("error.storage.newer", name=self.name, revision=revision)
            if self.sqlite and not revision and sa.inspect(connection).get_table_names():
                raise StorageError("error.storage.foreign", name=self.name)
            if revision is None:
                migrations.create(connection)
            elif revision != REVISION:
                if self.sqlite and not IN_BROWSER:
                    ends = (f"-{number}" if number else "" for number in itertools.count())
                    names = (Path(f"{self.name}.revision-{revision}{end}") for end in ends)
                    sqlite.copy(self.name, next(name for name in names if not name.exists()))
                migrations.upgrade(connection)


class Statement:
    """SQL that every move runs. It goes straight to the driver, which saves most of its cost."""

    def __init__(self, sql: str) -> None:
        self._sql = {"sqlite": sql, "postgresql": re.sub(r":(\w+)", r"%(\1)s", sql)}

    def run(self, connection: sa.Connection, values: Mapping[str, object]) -> Any:
        """Return the driver's cursor."""
        driver: Any = connection.connection.dbapi_connection
        try:
            return driver.execute(self._sql[connection.dialect.name], values)
        except connection.dialect.loaded_dbapi.Error as error:
            raise exc.DBAPIError(None, None, error) from error


def insert(connection: sa.Connection, table: sa.Table) -> Any:
    """Return an INSERT that has the ``on_conflict`` methods, which both dialects spell alike."""
    return import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)


def put(connection: sa.Connection, table: sa.Table, **row: object) -> None:
    """Insert a row, or replace the given columns of the one that has its key."""
    changes = {name: value for name, value in row.items() if name not in table.primary_key.c}
    statement = insert(connection, table).values(row)
    connection.execute(
        statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    )


def put_new(connection: sa.Connection, table: sa.Table, **row: object) -> None:
    """Insert a row, unless one has its key."""
    connection.execute(insert(connection, table).on_conflict_do_nothing(), row)


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql(_REVISION).scalar()
    return revision


def read_url(text: str | None) -> sa.URL:
    """Return the database that ``--db`` names, or the one in the data folder."""
    if text is None:
        return sa.URL.create("sqlite", database=str(data_folder() / "games.db"))
    try:
        url = sa.make_url(text)
    except (exc.ArgumentError, ValueError):
        raise StorageError("error.storage.url") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername not in ("sqlite", "sqlite+pysqlite") or url.host:
        raise StorageError("error.storage.url")
    if not url.database or url.database == ":memory:":
        raise StorageError("error.storage.memory")
    return sa.URL.create("sqlite", database=os.path.abspath(os.path.expanduser(url.database)))


def _postgres_engine(url: sa.URL) -> sa.Engine:
    arguments = {"connect_timeout": WAIT, "keepalives_idle": 30, "tcp_user_timeout": 15_000}
    try:
        return sa.create_engine(
            url,
            connect_args={key: value for key, value in arguments.items() if key not in url.query},
            isolation_level="AUTOCOMMIT",  # a read needs no transaction, and a write begins its own
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=0,
            pool_timeout=WAIT,
        )
    except ImportError:
        raise StorageError("error.storage.driver") from None
