"""The connection: opening, migrating, transactions, and failures put into plain words."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from foxapple.tables.data_dir import data_folder
from foxapple.tables.errors import StorageError
from foxapple.tables.storage import migrations, sqlite
from foxapple.tables.storage.schema import REVISION, metadata, tables
from foxapple.tables.storage.sqlite import WAIT

_MIGRATION_LOCK = 0x666F78


@dataclass(slots=True)
class _Batch:
    connection: sa.Connection
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    failure: Exception | None = None

    @contextmanager
    def step(self, explain: Callable[[exc.SQLAlchemyError], StorageError]) -> Iterator[None]:
        """A step that stops halfway spoils the whole transaction."""
        if self.failure:
            raise self.failure
        try:
            yield
        except exc.DBAPIError as error:
            self.failure = explain(error)
            raise self.failure from error
        except Exception as error:
            self.failure = error
            raise


class Database:
    """A SQLite file or a PostgreSQL database, brought up to today's schema."""

    def __init__(self, url: str | None = None) -> None:
        self.url = _read_url(url)
        self.sqlite = self.url.get_backend_name() == "sqlite"
        self.name = str(self.url.database if self.sqlite else self.url.set(query={}))
        """For messages: it holds no password."""
        self.engine = sqlite.make_engine(self.url) if self.sqlite else _postgres_engine(self.url)
        self._writer = sqlite.WriterLock(self.name)
        self._batch: ContextVar[_Batch | None] = ContextVar("batch", default=None)
        self._file: int | None = None
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise
        self._file = os.stat(self.name).st_ino if self.sqlite else None

    def close(self) -> None:
        self.engine.dispose()
        self._writer.close()

    def upsert(self, table: sa.Table) -> Any:
        """An INSERT that has the ``on_conflict`` methods, which both dialects spell alike."""
        return import_module(f"sqlalchemy.dialects.{self.engine.name}").insert(table)

    def put(self, connection: sa.Connection, table: sa.Table, row: Mapping[str, object]) -> None:
        """Insert a row, or replace the given columns of the one that has its key."""
        self._merge(connection, table, row, lambda column, value: value)

    def add(self, connection: sa.Connection, table: sa.Table, row: Mapping[str, object]) -> None:
        """Insert a row, or add its numbers to those of the one that has its key."""
        self._merge(connection, table, row, lambda column, value: column + value)

    def keep_best(
        self, connection: sa.Connection, table: sa.Table, row: Mapping[str, object]
    ) -> None:
        """Insert a row, or raise the numbers of the one that has its key."""
        self._merge(connection, table, row, lambda old, new: sa.case((old < new, new), else_=old))

    def put_new(
        self, connection: sa.Connection, table: sa.Table, row: Mapping[str, object]
    ) -> None:
        """Insert a row, unless one has its key."""
        connection.execute(self.upsert(table).values(row).on_conflict_do_nothing())

    def _merge(
        self,
        connection: sa.Connection,
        table: sa.Table,
        row: Mapping[str, object],
        merge: Callable[[Any, Any], object],
    ) -> None:
        key = table.primary_key
        changes = {name: merge(table.c[name], v) for name, v in row.items() if name not in key.c}
        insert = self.upsert(table).values(row)
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changes))

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        if batch := self._batch.get():
            with batch.step(self._explain):
                yield batch.connection
            return
        self._check_file()
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            raise self._explain(error) from error

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        if batch := self._batch.get():
            with batch.step(self._explain):
                yield batch.connection
            return
        with self._writer.held() if self.sqlite else nullcontext(), self.read() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Make one transaction of every write in the block, so that they share one flush.

        Nothing is on disk until the block ends. If any write fails, the block raises and all do.
        """
        with self.write() as connection:
            before = self._batch.set(batch := _Batch(connection))
            try:
                yield
            finally:
                self._batch.reset(before)
            if batch.failure:
                raise batch.failure
        for action in batch.afterwards:
            action()

    def once_saved(self, action: Callable[[], None]) -> None:
        """Do something that presumes the writes so far: now, or when the batch is on disk."""
        if batch := self._batch.get():
            batch.afterwards.append(action)
        else:
            action()

    def check(self) -> None:
        """Raise `StorageError` unless a move could be saved now. It changes no row."""
        with self.write() as connection:
            connection.execute(tables.update().where(sa.false()), {"version": 0})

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
        if sqlite.is_locked(error):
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
                if self.sqlite and not sqlite.IN_BROWSER:
                    sqlite.use_write_ahead_log(connection)
                    self._writer.between_processes = sqlite.RACY_CHECKPOINTS
        except StorageError as error:
            if error.__cause__ is None:
                raise
            if error.message.key != "error.storage.lost":
                raise
            cause = str(getattr(error.__cause__, "orig", error.__cause__)).partition("\n")[0]
            raise StorageError("error.storage.open", name=self.name, cause=cause) from None

    def _upgrade(self) -> None:
        with self.write() as connection:
            if not self.sqlite:  # several servers may start at once
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            revision = _revision(connection)
            if revision and revision not in migrations.REVISIONS:
                raise StorageError("error.storage.newer", name=self.name, revision=revision)
            if self.sqlite and not revision and sa.inspect(connection).get_table_names():
                raise StorageError("error.storage.foreign", name=self.name)
            if revision is None:
                migrations.create(connection)
            elif revision != REVISION:
                migrations.upgrade(connection)


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision


def _read_url(text: str | None) -> sa.URL:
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
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=0,
            pool_timeout=WAIT,
        )
    except ImportError:
        raise StorageError("error.storage.driver") from None
