"""The WebSockets of a table and of an inbox. A secret comes first, and never in an address."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.parsing import read_json
from foxapple.operations.refusals import refusal_json, status_of
from foxapple.web.caller import HttpCaller
from foxapple.web.limits import TokenBucket
from foxapple.web.watcher import ErrorPush, Watcher

_TRY_AGAIN = 1013
# Starlette raises RuntimeError for a send after the socket has closed.
_GONE = (WebSocketDisconnect, RuntimeError)


async def _serve(
    watch: Callable[[WebSocket, HttpCaller], Awaitable[None]], socket: WebSocket
) -> None:
    """The first message holds what a request's headers would, with their names in lower case."""
    caller = HttpCaller(socket)
    with suppress(*_GONE):
        await socket.accept()
        try:
            with caller.server.hub.admit(caller.address, caller.factor):
                caller.identify(await _greeting(socket, caller.server.limits.body_seconds))
                await watch(socket, caller)
        except FoxappleError as error:
            await _refuse(socket, error)


async def _watch_table(socket: WebSocket, caller: HttpCaller) -> None:
    table = await caller.server.threads.run(lambda: caller.tables.get(socket.path_params["id"]))
    caller.looked_at(table)
    watcher = Watcher(caller.who, table.viewer(caller.who))
    with caller.server.hub.watch_table(table, watcher):
        del table
        await _converse(socket, caller, watcher)


async def _watch_inbox(socket: WebSocket, caller: HttpCaller) -> None:
    def asking() -> str:
        with caller.reading() as (_, player):
            return player

    watcher = Watcher(caller.who)
    with caller.server.hub.watch_inbox(await caller.server.threads.run(asking), watcher):
        await _converse(socket, caller, watcher)


ROUTES = [
    WebSocketRoute("/api/tables/{id}/socket", partial(_serve, _watch_table)),
    WebSocketRoute("/api/inbox/socket", partial(_serve, _watch_inbox)),
]


async def _greeting(socket: WebSocket, seconds: int) -> dict[str, str]:
    try:
        return msgspec.convert(await asyncio.wait_for(_receive(socket), seconds), dict[str, str])
    except TimeoutError:
        raise RecordError("error.limit.slow") from None
    except msgspec.ValidationError:
        raise RecordError("error.http.message") from None


async def _converse(socket: WebSocket, caller: HttpCaller, watcher: Watcher) -> None:
    chatter = TokenBucket(caller.server.limits.messages_per_minute, "error.limit.messages")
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
        while isinstance(last := await watcher.outbox.get(), str):
            await socket.send_text(last)
        await (_refuse(socket, last) if last else socket.close(_TRY_AGAIN))


async def _refuse(socket: WebSocket, error: FoxappleError) -> None:
    """A refusal is a message of type "error", then a close with 4000 plus the HTTP status."""
    refused: ErrorPush = {"type": "error", **refusal_json(error.message)}
    await socket.send_json(refused)
    await socket.close(4000 + status_of(error))
