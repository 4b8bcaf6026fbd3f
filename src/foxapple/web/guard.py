"""The front door: Host and Origin, the size and shape of a body, and the security headers."""

from __future__ import annotations

import asyncio
import json
import logging

from starlette import types as asgi
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers

from foxapple.core.errors import FoxappleError, quote
from foxapple.core.parsing import read_json
from foxapple.locales import Message
from foxapple.web.addresses import ServerAddress
from foxapple.web.limits import Limits
from foxapple.web.refusals import refusal

log = logging.getLogger("foxapple")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # Under "no-referrer" some browsers would hide our own page's Origin from us too.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_TAKES_FILES = ("/api/tables", "/api/options", "/api/study/steps", "/api/study/hint")


class _RefusedError(Exception):
    def __init__(self, status: int, message: Message) -> None:
        self.status, self.message = status, message


class Guard:
    """ASGI middleware. A body reaches the routes only as whole, checked JSON."""

    def __init__(self, app: asgi.ASGIApp, reach: ServerAddress, limits: Limits) -> None:
        self._app, self._reach, self._limits = app, reach, limits

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        if scope["type"] == "http":
            return await self._http(scope, receive, send)
        if scope["type"] == "websocket":
            try:
                self._check_sender(Headers(scope=scope), scope["path"])
            except _RefusedError:
                return await send({"type": "websocket.close"})  # answers the handshake with 403
        return await self._app(scope, receive, send)

    async def _http(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        started = False

        async def send_guarded(message: asgi.Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, [*message["headers"], *_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
                message = {**message, "headers": headers}
            await send(message)

        headers = Headers(scope=scope)
        try:
            self._check_sender(headers, scope["path"])
            if scope["method"] in ("POST", "PUT"):
                if (body := await self._read_body(scope["path"], headers, receive)) is None:
                    return
                scope, receive = _with_json(scope, receive, body)
            await self._app(scope, receive, send_guarded)
        except _RefusedError as error:
            await refusal(error.status, error.message)(scope, receive, send_guarded)
        except Exception:
            log.exception("A request failed")
            if not started:
                await refusal(500, Message.of("error.http.internal"))(scope, receive, send_guarded)

    def _check_sender(self, headers: Headers, path: str) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._reach.answers_to(host):
            raise _RefusedError(403, Message.of("error.http.host", host=quote(host)))
        # A foreign page's pictures and frames carry no Origin, but could still start searches.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        foreign = origin is not None and not self._reach.trusts(origin, host)
        if foreign or (embedded and path.startswith("/api/")):
            raise _RefusedError(403, Message.of("error.http.origin"))

    async def _read_body(self, path: str, headers: Headers, receive: asgi.Receive) -> bytes | None:
        """The body in plain UTF-8, whatever its encoding; none if the client has gone."""
        most = self._limits.record_bytes if path in _TAKES_FILES else self._limits.body_bytes
        declared, body, more = int(headers.get("content-length", 0)), bytearray(), True
        try:
            async with asyncio.timeout(self._limits.body_seconds):
                while more and max(declared, len(body)) <= most:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            raise _RefusedError(408, Message.of("error.limit.slow")) from None
        if max(declared, len(body)) > most:
            raise _RefusedError(413, Message.of("error.limit.body", most=most))
        if len(body) > self._limits.body_bytes:  # long enough to hold up the other tables
            return await run_in_threadpool(_plain_json, bytes(body))
        return _plain_json(bytes(body)) if body else b""


def _plain_json(body: bytes) -> bytes:
    try:
        return json.dumps(read_json(body), allow_nan=False).encode()
    except ValueError as error:
        cause = error if isinstance(error, FoxappleError) else FoxappleError("error.file.json")
        raise _RefusedError(422, cause.at(Message.of("place.body")).message) from None


def _with_json(
    scope: asgi.Scope, receive: asgi.Receive, body: bytes
) -> tuple[asgi.Scope, asgi.Receive]:
    """Scripts often send no content type. Origin, not the type, is what keeps forms out."""
    headers = [pair for pair in scope["headers"] if not pair[0].startswith(b"content-")]
    headers.append((b"content-type", b"application/json"))
    unread: list[asgi.Message] = [{"type": "http.request", "body": body}]

    async def replay() -> asgi.Message:
        return unread.pop() if unread else await receive()

    return {**scope, "headers": headers}, replay
