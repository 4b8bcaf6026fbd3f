"""The application: the routes, behind the guard, with the hub and the bots running beside them."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI

from foxapple.tables import Tables
from foxapple.tables.bots import BotRunner
from foxapple.web import docs, files, public, refusals, seats, sockets, study, visitors
from foxapple.web.addresses import ServerAddress
from foxapple.web.caller import Site
from foxapple.web.guard import Guard
from foxapple.web.limits import Limits

API = (public.router, seats.router, visitors.router, study.router)
_FREE_THREADS = 24


def create_app(tables: Tables, reach: ServerAddress, limits: Limits) -> FastAPI:
    site = Site(tables, reach, limits)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # A queued search holds a thread. With all three queues full, moves must still find one.
        current_default_thread_limiter().total_tokens = 3 * limits.queued_searches + _FREE_THREADS
        async with site.hub.running():
            with closing(BotRunner(tables)):
                yield

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for router in (*API, sockets.router, files.router, docs.router):
        app.include_router(router)
    app.router.default = files.serve_file
    refusals.install(app)
    app.add_middleware(Guard, reach=reach, limits=limits)
    return app
