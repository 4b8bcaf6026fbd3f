"""The application: the routes, behind the guard, with the hub and the bots running beside them."""

from __future__ import annotations

from functools import partial

from starlette.routing import Router

from foxapple.club import operations  # noqa: F401  # only a server has rooms
from foxapple.web import docs, files, passkeys, sockets  # noqa: F401  # it registers operations
from foxapple.web.guard import Guard
from foxapple.web.parts import ServerParts
from foxapple.web.push import subscriptions  # noqa: F401  # and so does this
from foxapple.web.routes import api_routes


def create_app(parts: ServerParts) -> Guard:
    made, find = ([], parts.site.files.get) if parts.site else (files.ROUTES, files.own_file)
    routes = [*api_routes(), *sockets.ROUTES, *made, *docs.ROUTES]
    router = Router(
        routes, False, partial(files.serve_file, find), lifespan=lambda app: parts.running()
    )
    return Guard(router, parts)
