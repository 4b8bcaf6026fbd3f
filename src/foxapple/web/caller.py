"""What every route starts from: the server's shared parts, and who is asking."""

from __future__ import annotations

import ipaddress
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from foxapple.tables import StorageError, Tables, Visitor
from foxapple.tables.data_dir import machine_key
from foxapple.tables.errors import ForbiddenError
from foxapple.web.addresses import ServerAddress, host_name, is_loopback, read_ip
from foxapple.web.hub import Hub
from foxapple.web.limits import Limits, Rate

COOKIE = "foxapple_visitor"
_MOVERS = 4
"""Threads that save moves. In a burst, more would only fight over the interpreter's lock."""
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class Site:
    """One running server."""

    def __init__(self, tables: Tables, reach: ServerAddress, limits: Limits) -> None:
        self.tables, self.reach, self.limits = tables, reach, limits
        self.hub = Hub(tables, limits)
        self.movers = CapacityLimiter(_MOVERS)
        self.new_tables = Rate(limits.tables_per_minute, "error.limit.tables")
        self.writes = Rate(limits.writes_per_minute, "error.limit.writes")
        self.phrases = Rate(limits.phrases_per_minute, "error.limit.phrases")

    @cached_property
    def machine_key(self) -> str | None:
        """None where there is no data folder to write to, and so no terminal's games to show."""
        try:
            return machine_key()
        except StorageError:
            return None


@dataclass(frozen=True, slots=True)
class Caller:
    connection: HTTPConnection

    @property
    def site(self) -> Site:
        site: Site = self.connection.app.state.site
        return site

    @property
    def tables(self) -> Tables:
        return self.site.tables

    @property
    def token(self) -> str | None:
        """A header that is present but is no bearer token is a wrong token, not a spectator."""
        if (header := self.connection.headers.get("authorization")) is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def address(self) -> str:
        """What limits are counted by. One household has a whole IPv6 network to itself."""
        host = self.connection.client.host if self.connection.client else ""
        address = read_ip(host)
        if address and address.version == 6 and not address.is_loopback:
            return str(ipaddress.IPv6Address(int(address) >> 64 << 64))
        return host

    @property
    def factor(self) -> int:
        return self.site.limits.loopback_factor if is_loopback(self.address) else 1

    @property
    def at_machine(self) -> bool:
        """A browser on the server's own machine, with no proxy or tunnel in between."""
        headers = self.connection.headers
        relayed = self.site.reach.public_url or any(name in headers for name in _PROXY_HEADERS)
        direct = is_loopback(self.address) and is_loopback(host_name(headers["host"]) or "")
        return direct and not relayed

    @property
    def visitor(self) -> Visitor | None:
        secret = self.connection.headers.get("x-visitor") or self.connection.cookies.get(COOKIE)
        if not secret:
            return None
        key = self.site.machine_key if self.at_machine else None
        return Visitor.at_machine(secret, key) if key else Visitor(secret)

    def known_visitor(self) -> Visitor:
        if (visitor := self.visitor) is None:
            raise ForbiddenError("error.http.visitor")
        return visitor

    def spend(self, rate: Rate) -> None:
        rate.spend(self.address, self.factor)


async def _caller(request: Request) -> Caller:
    caller = Caller(request)
    if request.method != "GET":
        caller.spend(caller.site.writes)
    return caller


Who = Annotated[Caller, Depends(_caller)]
