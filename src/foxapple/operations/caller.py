"""Who is asking, and the few things that differ between hosts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol, TypedDict

from foxapple.profiles.devices import resolve
from foxapple.profiles.wire import TalkLine
from foxapple.tables import Table, Tables, Visitor
from foxapple.tables.errors import ForbiddenError


class HostJson(TypedDict):
    shared: bool
    """Whether another device can reach this host."""
    address: str
    release: str
    limits: dict[str, int]


class WebPush(Protocol):
    """The subscriptions of a host that can send Web Push."""

    public_key: str

    def has(self, device: Visitor) -> bool: ...

    def subscribe(
        self, device: Visitor, profile: Visitor, endpoint: str, keys: Mapping[str, str], lang: str
    ) -> None: ...

    def unsubscribe(self, device: Visitor) -> None: ...


@dataclass
class Caller:
    """One request's sender. The methods suit a host with one user; a server overrides them."""

    tables: Tables
    token: str | None = None
    """What opens their seat. None is a spectator."""
    device: Visitor | None = None
    """The secret that their browser keeps."""

    @cached_property
    def visitor(self) -> Visitor | None:
        """The profile that their browser opens."""
        return self.device and resolve(self.tables, self.device)

    def known_device(self) -> Visitor:
        self.known_visitor()
        assert self.device is not None
        return self.device

    def known_visitor(self) -> Visitor:
        if self.visitor is None:
            raise ForbiddenError("error.http.visitor")
        return self.visitor

    def describe_host(self) -> HostJson:
        return {"shared": False, "address": "", "release": "", "limits": {}}

    def spend(
        self, allowance: Literal["tables", "phrases", "codes"], key: str | None = None
    ) -> None:
        """Count one use against a rate limit, by address or by `key`; raises `BusyError`."""

    def relay(self, id: str, line: TalkLine) -> None:
        """Pass a message on to the players who are watching a table."""

    def web_push(self) -> WebPush | None:
        return None

    def looked_at(self, table: Table) -> None:
        """Take note that somebody is waiting on this table."""
