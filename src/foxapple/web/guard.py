"""The front door: Host and Origin, and the headers that every answer carries."""

from __future__ import annotations

import logging

from starlette import types as asgi
from starlette.datastructures import Headers
from starlette.responses import RedirectResponse

from foxapple.core.errors import quote
from foxapple.locales import Message
from foxapple.page import POLICY
from foxapple.web.header_limit import MAX_HEADER_BYTES
from foxapple.web.parts import ServerParts
from foxapple.web.responses import EXPLAINED, RefusedError, explain, refusal

log = logging.getLogger("foxapple")

_UNLESS_GIVEN = {b"content-security-policy": POLICY.encode(), b"cache-control": b"no-store"}
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    # Under "no-referrer" some browsers would hide our own page's Origin from us too.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    """ASGI middleware. It turns away foreign pages, explains refusals, and hides failures."""

    def __init__(self, app: asgi.ASGIApp, parts: ServerParts) -> None:
        self._app, self._parts, self._address = app, parts, parts.address
        self._path = parts.address.path
        self._headers = [*_HEADERS, (b"x-foxapple-release", parts.release.encode())]

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        scope["app"] = self._parts
        # A proxy may pass the public address's path on, or take it off.
        if self._path and scope.get("path", "").startswith(f"{self._path}/"):
            scope = {**scope, "path": scope["path"].removeprefix(self._path)}
        if scope["type"] == "http":
            return await self._http(scope, receive, send)
        if scope["type"] == "websocket":
            try:
                self._check_sender(Headers(scope=scope), scope["path"])
            except RefusedError:
                return await send({"type": "websocket.close"})  # answers the handshake with 403
        return await self._app(scope, receive, send)

    async def _http(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        started = False

        async def send_guarded(message: asgi.Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, given = True, dict(message["headers"])
                usual = (each for each in _UNLESS_GIVEN.items() if each[0] not in given)
                message = {**message, "headers": [*message["headers"], *self._headers, *usual]}
            await send(message)

        headers = Headers(scope=scope)
        try:
            self._check_sender(headers, scope["path"])
            if sum(len(name) + len(value) for name, value in scope["headers"]) > MAX_HEADER_BYTES:
                raise RefusedError(431, Message.of("error.limit.headers", most=MAX_HEADER_BYTES))
            # The page's addresses are relative, so they need the last slash.
            app = RedirectResponse(f"{self._path}/") if scope["path"] == self._path else self._app
            await app(scope, receive, send_guarded)
        except EXPLAINED as error:
            await explain(error)(scope, receive, send_guarded)
        except Exception:
            log.exception("A request failed")
            if not started:
                await refusal(500, Message.of("error.http.internal"))(scope, receive, send_guarded)

    def _check_sender(self, headers: Headers, path: str) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.answers_to(host):
            raise RefusedError(403, Message.of("error.http.host", host=quote(host)))
        # A foreign page's pictures and frames carry no Origin, but could still start searches.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        foreign = origin is not None and not self._address.trusts(origin, host)
        if foreign or (embedded and path.startswith("/api/")):
            raise RefusedError(403, Message.of("error.http.origin"))
