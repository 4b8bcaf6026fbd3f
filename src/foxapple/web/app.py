"""The application: the routes, behind the guard, with the hub and the bots running beside them."""

from __future__ import annotations

from starlette.applications import Starlette
from starlette.middleware import Middleware

from foxapple.web import docs, files, sockets
from foxapple.web.guard import Guard
from foxapple.web.responses import EXPLAINED, explain
from foxapple.web.routes import api_routes
from foxapple.web.site import Site


def create_app(site: Site) -> Starlette:
    app = Starlette(
        routes=[*api_routes(), *sockets.ROUTES, *files.ROUTES, *docs.ROUTES],
        middleware=[Middleware(Guard, address=site.address)],
        exception_handlers=dict.fromkeys(EXPLAINED, explain),
        lifespan=lambda app: site.running(),
    )
    app.state.site = site
    app.router.redirect_slashes = False
    app.router.default = files.serve_file
    return app
