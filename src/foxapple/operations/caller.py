"""Who is asking, and the few things that differ between hosts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypedDict

from foxapple.core.seats import Seat
from foxapple.tables import Table, Tables, Visitor
from foxapple.tables.errors import ForbiddenError


class HostJson(TypedDict):
    shared: bool
    """Whether another device can reach this host."""
    address: str
    release: str
    limits: dict[str, int]


@dataclass(slots=True)
class Caller:
    """One request's sender. The methods suit a host with one user; a server overrides them."""

    tables: Tables
    token: str | None = None
    """What opens their seat. None is a spectator."""
    visitor: Visitor | None = None

    def known_visitor(self) -> Visitor:
        if self.visitor is None:
            raise ForbiddenError("error.http.visitor")
        return self.visitor

    def describe_host(self) -> HostJson:
        return {"shared": False, "address": "", "release": "", "limits": {}}

    def spend(self, allowance: Literal["tables", "phrases"], key: str | None = None) -> None:
        """Count one use against a rate limit, by address or by `key`; raises `BusyError`."""

    def relay(self, id: str, seat: Seat, phrase: str) -> None:
        """Pass a phrase on to whoever is watching a table."""

    def looked_at(self, table: Table) -> None:
        """Take note that somebody is waiting on this table."""
