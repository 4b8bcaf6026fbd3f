"""The application: the routes, behind the guard, with the hub and the bots running beside them."""

from __future__ import annotations

from starlette.applications import Starlette
from starlette.middleware import Middleware

from foxapple.web import docs, files, passkeys, sockets  # noqa: F401  # it registers operations
from foxapple.web.guard import Guard
from foxapple.web.parts import ServerParts
from foxapple.web.push import subscriptions  # noqa: F401  # and so does this
from foxapple.web.responses import EXPLAINED, explain
from foxapple.web.routes import api_routes


def create_app(parts: ServerParts) -> Starlette:
    app = Starlette(
        routes=[*api_routes(), *sockets.ROUTES, *files.ROUTES, *docs.ROUTES],
        middleware=[Middleware(Guard, address=parts.address)],
        exception_handlers=dict.fromkeys(EXPLAINED, explain),
        lifespan=lambda app: parts.running(),
    )
    app.state.parts = parts
    app.router.redirect_slashes = False
    app.router.default = files.serve_file
    return app
