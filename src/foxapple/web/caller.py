"""Who has sent an HTTP request: their token, their visitor and their address."""

from __future__ import annotations

import ipaddress
from dataclasses import asdict
from typing import Literal

from starlette.requests import HTTPConnection

from foxapple.operations.caller import Caller, HostJson, WebPush
from foxapple.profiles.wire import TalkLine
from foxapple.tables import Table, Visitor
from foxapple.tables.keys import digest
from foxapple.tables.scheduler import Share
from foxapple.web.addresses import host_name, is_loopback, read_ip
from foxapple.web.files import release
from foxapple.web.site import Site

COOKIE = "foxapple_visitor"
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class HttpCaller(Caller):
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.site: Site = connection.app.state.site
        self.address = _counted_address(connection.client.host if connection.client else "")
        self.factor = self.site.limits.loopback_factor if is_loopback(self.address) else 1
        super().__init__(self.site.tables, self._read_token(), self._read_device())

    @property
    def share(self) -> Share:
        """It is stored with a table, so each part is a hash too short to tell who it was."""
        visitor = digest(self.device.secret)[:8] if self.device else ""
        return Share(digest(self.address)[:5], visitor)

    def describe_host(self) -> HostJson:
        address = self.site.address.public_url or self.site.address.network_url()
        return {
            "shared": address is not None,
            "address": address or f"http://{self.connection.headers['host']}",
            "release": release(),
            "limits": asdict(self.site.limits),
        }

    def spend(
        self, allowance: Literal["tables", "phrases", "codes", "writes"], key: str | None = None
    ) -> None:
        self.site.rates[allowance].spend(key or self.address, 1 if key else self.factor)

    def relay(self, id: str, line: TalkLine) -> None:
        self.site.hub.say(id, line)

    def web_push(self) -> WebPush | None:
        return self.site.subscriptions

    def looked_at(self, table: Table) -> None:
        self.site.bots.notice(table)

    def _read_token(self) -> str | None:
        """A header that is present but is no bearer token is a wrong token, not a spectator."""
        if (header := self.connection.headers.get("authorization")) is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    def _read_device(self) -> Visitor | None:
        secret = self.connection.headers.get("x-visitor") or self.connection.cookies.get(COOKIE)
        if not secret:
            return None
        key = self.site.machine_key if self._at_machine() else None
        return Visitor.at_machine(secret, key) if key else Visitor(secret)

    def _at_machine(self) -> bool:
        """Whether this is a browser on the server's own machine, with no proxy in between."""
        headers = self.connection.headers
        if self.site.address.public_url or not is_loopback(self.address):
            return False
        relayed = any(name in headers for name in _PROXY_HEADERS)
        return not relayed and is_loopback(host_name(headers["host"]) or "")


def _counted_address(host: str) -> str:
    """One household has a whole IPv6 network to itself."""
    address = read_ip(host)
    if address and address.version == 6 and not address.is_loopback:
        return str(ipaddress.IPv6Address(int(address) >> 64 << 64))
    return host
