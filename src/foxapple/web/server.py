"""Starting the server: a port, a database, a few lines for the console, and perhaps a browser."""

from __future__ import annotations

import errno
import gc
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress

import uvicorn

from foxapple.core.errors import OptionError, quote
from foxapple.games import GAMES
from foxapple.kernel import precompile
from foxapple.locales import say
from foxapple.play.service import Tables
from foxapple.web.addresses import ServerAddress, read_public_url
from foxapple.web.app import create_app
from foxapple.web.header_limit import BoundedParser
from foxapple.web.limits import Limits
from foxapple.web.parts import ServerParts
from foxapple.web.site import read_site

DEFAULT_PORT = 8022
_SPARE_PORTS = 10


def serve(
    *,
    host: str | None = None,
    port: int | None = None,
    db: str | None = None,
    share: bool = False,
    public_url: str | None = None,
    site: str | None = None,
    open_browser: bool = False,
    lang: str = "en",
) -> None:
    """Serve the page and the HTTP interface until Ctrl-C; raises `FoxappleError` on a bad start.

    The server stays on loopback unless it is given a `host` or told to `share`. Without a `port`
    it takes its own, or another if that one is busy. With a built `site` it hands out the engine.
    """
    host = host or ("0.0.0.0" if share else "127.0.0.1")
    public_url = None if public_url is None else read_public_url(public_url)
    limits = Limits.from_environment()
    built = None if site is None else read_site(site)
    with _listen(host, port) as listener, Tables(db, limits.queued_searches) as tables:
        tables.database.check()
        address = ServerAddress(host, listener.getsockname()[1], public_url)
        parts = ServerParts(tables, address, limits, built)
        config = uvicorn.Config(
            create_app(parts),
            lifespan="on",
            loop="auto",  # uvloop, except on Windows
            http=BoundedParser,
            ws="websockets-sansio",
            ws_max_size=limits.message_bytes,
            ws_per_message_deflate=False,  # a compressor for each socket outweighs the views
            limit_concurrency=limits.connections,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
            access_log=False,
            server_header=False,
            log_config=None,
        )
        config.load()
        _tune_process(limits)
        print(*_greeting(address, lang), sep="\n", flush=True)
        if open_browser:  # the port already listens, so the browser's request simply waits
            threading.Thread(target=webbrowser.open, args=(address.local_url,), daemon=True).start()
        precompile.start(GAMES)
        try:
            with suppress(KeyboardInterrupt):
                _Server(config, parts).run([listener])
        finally:
            precompile.stop()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, parts: ServerParts) -> None:
        super().__init__(config)
        self._parts = parts

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._parts.stop_searching()  # uvicorn is about to wait for every request to end
        await super().shutdown(sockets)


def _greeting(address: ServerAddress, lang: str) -> Iterator[str]:
    yield say(lang, "serve.running", address=address.local_url)
    if address.public_url:
        yield say(lang, "serve.public", address=address.public_url)
    elif url := address.network_url():
        yield say(lang, "serve.network", address=url)
    elif address.on_network:
        yield say(lang, "serve.no-network")
    yield say(lang, "serve.stop")


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        # Nearby ports come first, so that the address tends to be the same as last time.
        for spare in range(DEFAULT_PORT, DEFAULT_PORT + _SPARE_PORTS):
            with suppress(OSError, UnicodeError):
                return _bind(host, spare)
    try:
        return _bind(host, port or 0)
    except (OSError, UnicodeError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise OptionError("error.serve.busy", port=port or 0) from None
        cause = getattr(error, "strerror", None) or str(error)
        shown = DEFAULT_PORT if port is None else port
        raise OptionError("error.serve.bind", host=quote(host), port=shown, cause=cause) from None


def _bind(host: str, port: int) -> socket.socket:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, kind, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    # asyncio turns off Nagle's 40 ms wait only on sockets that name their protocol.
    listener = socket.socket(family, kind, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # there it would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(2048)
    except BaseException:
        listener.close()
        raise
    return listener


def _tune_process(limits: Limits) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # A thread that is busy in Python, such as a coach's, then holds a move up for less long.
    sys.setswitchinterval(0.001)
    # A full collection over thousands of live tables stops every one of them, so make it rare.
    gc.freeze()
    gc.set_threshold(2_000, 10, 100)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.connections + 500
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
                )
