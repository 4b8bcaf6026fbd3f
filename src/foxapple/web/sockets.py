"""The WebSockets of a table and of an inbox. A secret comes first, and never in an address."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.parsing import read_json
from foxapple.operations import refusal_json, status_of
from foxapple.tables import Visitor
from foxapple.tables.keys import digest
from foxapple.web.caller import HttpCaller
from foxapple.web.limits import Allowance
from foxapple.web.pushes import ErrorPush
from foxapple.web.watcher import Watcher

_TRY_AGAIN = 1013
# Starlette raises RuntimeError for a send after the socket has closed.
_GONE = (WebSocketDisconnect, RuntimeError)


async def _serve(
    watch: Callable[[WebSocket, HttpCaller], Awaitable[None]], socket: WebSocket
) -> None:
    """A refusal is a message of type "error", then a close with 4000 plus the HTTP status."""
    who = HttpCaller(socket)
    with suppress(*_GONE):
        await socket.accept()
        try:
            with who.site.hub.admit(who.address, who.factor):
                await watch(socket, who)
        except FoxappleError as error:
            refused: ErrorPush = {"type": "error", **refusal_json(error.message)}
            await socket.send_json(refused)
            await socket.close(4000 + status_of(error))


async def _watch_table(socket: WebSocket, who: HttpCaller) -> None:
    token = await _greeting(socket, who, "token")
    table = await who.site.threads.run(lambda: who.tables.get(socket.path_params["id"]))
    who.looked_at(table)
    with who.site.hub.watch(table, None if token is None else table.seat_of(token)) as watcher:
        del table  # a socket may stay open for days, and must not keep this version in memory
        await _converse(socket, who, watcher)


async def _watch_inbox(socket: WebSocket, who: HttpCaller) -> None:
    if secret := await _greeting(socket, who, "visitor"):
        who.device = Visitor(secret)
    profile = await who.site.threads.run(who.known_visitor)
    with who.site.hub.inboxes.watch(digest(profile.secret)) as watcher:
        await _converse(socket, who, watcher)


ROUTES = [
    WebSocketRoute("/api/tables/{id}/socket", partial(_serve, _watch_table)),
    WebSocketRoute("/api/inbox/socket", partial(_serve, _watch_inbox)),
]


async def _greeting(socket: WebSocket, who: HttpCaller, name: str) -> str | None:
    """Return the secret that the first message holds under `name`. It may be null."""
    try:
        greeting = await asyncio.wait_for(_receive(socket), who.site.limits.body_seconds)
    except TimeoutError:
        raise RecordError("error.limit.slow") from None
    secret = greeting.get(name, False) if isinstance(greeting, dict) else False
    if not isinstance(secret, str | None):
        raise RecordError("error.http.message", name=name)
    return secret


async def _converse(socket: WebSocket, who: HttpCaller, watcher: Watcher) -> None:
    chatter = Allowance(who.site.limits.messages_per_minute, "error.limit.messages")
    sender = asyncio.create_task(_send(socket, watcher))
    try:
        while True:
            message = await _receive(socket)
            chatter.spend()
            if isinstance(message, dict) and message.get("type") == "ping":
                watcher.push({"type": "pong"})
    finally:
        sender.cancel()


async def _receive(socket: WebSocket) -> object:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return read_json(message.get("text") or message.get("bytes") or "")


async def _send(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(*_GONE):
        while text := await watcher.outbox.get():
            await socket.send_text(text)
        await socket.close(_TRY_AGAIN)
