"""Each operation as an HTTP route under ``/api/``, and the health check."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from functools import partial
from typing import cast

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from foxapple.core.errors import FoxappleError
from foxapple.core.parsing import read_json
from foxapple.locales import Message
from foxapple.operations.play import make_move
from foxapple.operations.players import Greeting, greet
from foxapple.operations.registry import OPERATIONS, Download, Operation
from foxapple.scheduler import Asker, asking
from foxapple.web.caller import HttpCaller
from foxapple.web.limits import Limits
from foxapple.web.responses import RefusedError, json_response


def api_routes() -> list[Route]:
    by_path: dict[str, dict[str, Operation]] = defaultdict(dict)
    for each in sorted(
        OPERATIONS, key=lambda each: each.function is not make_move
    ):  # the commonest
        by_path[each.path][each.method] = each
    routes = [
        Route(f"/api/{path}", partial(_serve, methods), methods=list(methods))
        for path, methods in by_path.items()
    ]
    return [*routes, Route("/healthz", _check_health)]


async def _serve(methods: dict[str, Operation], request: Request) -> Response:
    caller = HttpCaller(request)
    caller.identify(request.headers)
    operation = methods["GET" if request.method == "HEAD" else request.method]
    data, query = b"", {}
    if writes := operation.method != "GET":
        caller.spend("writes")
        data = await _read_body(request, operation, caller.server.limits)
    else:
        query = dict(request.query_params)

    def perform() -> object:
        return operation.perform(caller, request.path_params, query, _parse(data))

    if operation.function is make_move:
        return json_response(await caller.server.moves.run(request.path_params["id"], perform))
    if operation.function is greet:
        caller.recall_device()
    if operation.searches:
        hung_up = asyncio.create_task(_hang_up(request))

        def search() -> object:
            with asking(Asker(caller.share, lambda: not hung_up.done(), caller.factor)):
                return perform()

        try:
            answer = await caller.server.threads.search(search)
        finally:
            hung_up.cancel()
    else:
        answer = await caller.server.threads.run(perform, writes)
    response = _respond(answer)
    if operation.function is greet:
        caller.remember_device(response, cast(Greeting, answer)["secret"])
    return response


async def _check_health(request: Request) -> Response:
    server = HttpCaller(request).server
    await server.threads.run(server.tables.database.check, writes=True)
    server.bots.check()
    return json_response({"ok": True})


async def _read_body(request: Request, operation: Operation, limits: Limits) -> bytes:
    """Any content type will do, as scripts often send none. Origin is what keeps forms out."""
    most = limits.record_bytes if operation.takes_file else limits.body_bytes
    too_large = RefusedError(413, Message.of("error.limit.body", most=most))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.body_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise RefusedError(408, Message.of("error.limit.slow")) from None
    return bytes(body)


def _parse(data: bytes) -> object:
    try:
        return read_json(data) if data else None
    except FoxappleError as error:
        error.at(Message.of("place.body"))
        raise


async def _hang_up(request: Request) -> None:
    """End when the client has gone."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _respond(answer: object) -> Response:
    if not isinstance(answer, Download):
        return json_response(answer)
    headers = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
    return Response(answer.data, media_type=answer.media_type, headers=headers)
