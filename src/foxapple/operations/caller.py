"""Who is asking, and the few things that differ between hosts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypedDict

import sqlalchemy as sa

from foxapple.play.service import Tables
from foxapple.players.identity import acting_player
from foxapple.storage.database import Lock
from foxapple.tables.holders import Identity
from foxapple.tables.table import Table

Allowance: TypeAlias = Literal["tables", "phrases", "codes", "writes"]


class Hello(TypedDict):
    id: str
    """The database's own, which all its servers share."""
    shared: bool
    """Whether another device can reach `address`."""
    address: str
    release: str
    """Changes whenever the page's files do."""
    limits: dict[str, int]


class Done(TypedDict):
    """The answer of an operation that has nothing to tell."""


@dataclass
class Caller:
    """One request's sender. The methods suit a host with one user; a server overrides them."""

    tables: Tables
    who: Identity
    secret: str | None = None
    """What their device keeps. A program has none."""

    @contextmanager
    def reading(self) -> Iterator[tuple[sa.Connection, str]]:
        """Yield a connection and the asking player's id; raises `NoSeatError`."""
        with self.tables.database.read() as connection:
            yield connection, acting_player(connection, self.who)

    @contextmanager
    def writing(self, lock: Lock = "serial") -> Iterator[tuple[sa.Connection, str]]:
        """Yield a transaction and the asking player, who cannot be merged or deleted during it."""
        with self.tables.database.write(lock) as connection:
            yield connection, acting_player(connection, self.who)

    def describe_host(self) -> Hello:
        id = self.tables.database.facts["id"]
        return {"id": id, "shared": False, "address": "", "release": "", "limits": {}}

    def spend(self, allowance: Allowance, key: str | None = None) -> None:
        """Count one use against a rate limit, by address or by `key`; raises `BusyError`."""

    def refund(self, allowance: Allowance) -> None:
        """Take back the use that was just counted by address."""

    def looked_at(self, table: Table) -> None:
        """Take note that somebody is waiting on this table."""
