"""Who has sent an HTTP request: their token or their device and player, and their address."""

from __future__ import annotations

import ipaddress
from collections.abc import Mapping
from dataclasses import asdict

from starlette.requests import HTTPConnection
from starlette.responses import Response

from foxapple.core.keys import ID_PATTERN, digest
from foxapple.core.seats import read_seat
from foxapple.operations.caller import Allowance, Caller, Hello
from foxapple.scheduler import Share
from foxapple.tables.holders import Identity
from foxapple.tables.table import Table
from foxapple.web.addresses import host_name, is_loopback, read_ip
from foxapple.web.parts import ServerParts

COOKIE = "foxapple_device"
_FIRST_COOKIE = "foxapple_visitor"
"""The first two releases set this one for every path, and so for every port's server."""
_COOKIE_SECONDS = 400 * 86_400  # as long as browsers allow; each visit renews it
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class HttpCaller(Caller):
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.server: ServerParts = connection.app
        self.address = _counted_address(connection.client.host if connection.client else "")
        self.factor = self.server.limits.loopback_factor if is_loopback(self.address) else 1
        super().__init__(self.server.tables, Identity())

    def identify(self, shown: Mapping[str, str]) -> None:
        """Read a request's headers, or the same names in a socket's first message."""
        seat = read_seat(shown["x-seat"]) if shown.get("x-seat") else None
        if (header := shown.get("authorization")) is not None:
            scheme, _, token = header.partition(" ")
            # Anything but a bearer token is a wrong token, not a spectator.
            self.who = Identity.of_token(token.strip() if scheme.lower() == "bearer" else "")
            return
        self.secret, player = shown.get("x-device"), shown.get("x-player", "")
        known = self.secret and ID_PATTERN.fullmatch(player)
        self.who = Identity(digest(self.secret or ""), player, seat) if known else Identity()
        if known and self._at_machine() and (key := self.server.machine_key):
            self.who = self.who.at_machine(key)

    def recall_device(self) -> None:
        """Go by the cookie, which outlives a change of port, and storage that is blocked or old."""
        cookies = self.connection.cookies
        secret = self.secret or cookies.get(COOKIE) or cookies.get(_FIRST_COOKIE) or ""
        self.secret = (
            secret if secret.isascii() and secret.isprintable() and len(secret) <= 200 else None
        )

    def remember_device(self, response: Response, secret: str) -> None:
        """Set the cookie on a path that holds this database's id, so no other server is sent it."""
        address, url = self.server.address, self.connection.url
        base = address.path if url.hostname == address.public_name else ""
        path, secure = (
            f"{base}/api/device/{self.tables.database.facts['id']}",
            url.scheme == "https",
        )
        response.set_cookie(
            COOKIE,
            secret,
            _COOKIE_SECONDS,
            path=path,
            secure=secure,
            httponly=True,
            samesite="strict",
        )
        if _FIRST_COOKIE in self.connection.cookies:
            response.delete_cookie(_FIRST_COOKIE, base or "/")

    @property
    def share(self) -> Share:
        """It is stored with a table, so each part is a hash too short to tell who it was."""
        return Share(digest(self.address)[:5], (self.who.key or "")[:8] if self.secret else "")

    def describe_host(self) -> Hello:
        address = self.server.address.public_url or self.server.address.network_url()
        return {
            "id": self.tables.database.facts["id"],
            "shared": address is not None,
            "address": address or f"http://{self.connection.headers['host']}",
            "release": self.server.release,
            "limits": asdict(self.server.limits),
        }

    def spend(self, allowance: Allowance, key: str | None = None) -> None:
        self.server.rates[allowance].spend(key or self.address, 1 if key else self.factor)

    def refund(self, allowance: Allowance) -> None:
        self.server.rates[allowance].refund(self.address)

    def looked_at(self, table: Table) -> None:
        self.server.bots.notice(table)

    def _at_machine(self) -> bool:
        """Whether this is a browser on the server's own machine, with no proxy in between."""
        headers = self.connection.headers
        if self.server.address.public_url or not is_loopback(self.address):
            return False
        relayed = any(name in headers for name in _PROXY_HEADERS)
        return not relayed and is_loopback(host_name(headers["host"]) or "")


def _counted_address(host: str) -> str:
    """One household has a whole IPv6 network to itself."""
    address = read_ip(host)
    if address and address.version == 6 and not address.is_loopback:
        return str(ipaddress.IPv6Address(int(address) >> 64 << 64))
    return host
