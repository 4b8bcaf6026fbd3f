"""A table's WebSocket. The token comes in the first message, so no address or log holds it."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.parsing import read_json
from foxapple.operations import refusal_json, status_of
from foxapple.web.caller import HttpCaller
from foxapple.web.hub import Watcher
from foxapple.web.limits import Rate
from foxapple.web.pushes import ErrorPush

_TRY_AGAIN = 1013
# Starlette raises RuntimeError for a send after the socket has closed.
_GONE = (WebSocketDisconnect, RuntimeError)


async def _watch_table(socket: WebSocket) -> None:
    """A refusal is a message of type "error", then a close with 4000 plus the HTTP status."""
    who, id = HttpCaller(socket), socket.path_params["id"]
    with suppress(*_GONE):
        await socket.accept()
        try:
            with who.site.hub.admit(who.address, who.factor):
                await _watch(socket, id, who)
        except FoxappleError as error:
            refused: ErrorPush = {"type": "error", **refusal_json(error.message)}
            await socket.send_json(refused)
            await socket.close(4000 + status_of(error))


ROUTES = [WebSocketRoute("/api/tables/{id}/socket", _watch_table)]


async def _watch(socket: WebSocket, id: str, who: HttpCaller) -> None:
    try:
        greeting = await asyncio.wait_for(_receive(socket), who.site.limits.body_seconds)
    except TimeoutError:
        raise RecordError("error.limit.slow") from None
    token = greeting.get("token", False) if isinstance(greeting, dict) else False
    if not isinstance(token, str | None):
        raise RecordError("error.http.message")
    table = await who.site.threads.run(lambda: who.tables.get(id))
    who.looked_at(table)
    chatter = Rate(who.site.limits.messages_per_minute, "error.limit.messages")
    with who.site.hub.watch(table, None if token is None else table.seat_of(token)) as watcher:
        del table  # a socket may stay open for days, and must not keep this version in memory
        sender = asyncio.create_task(_send(socket, watcher))
        try:
            while True:
                message = await _receive(socket)
                chatter.spend(id)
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
