"""The parts that all requests to one running server share."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cached_property

from foxapple.core.errors import StorageError
from foxapple.core.home import machine_key
from foxapple.play.bots import BotRunner
from foxapple.play.service import Tables
from foxapple.web.addresses import ServerAddress
from foxapple.web.batcher import Batcher
from foxapple.web.files import release
from foxapple.web.hub import Hub
from foxapple.web.limits import Limits, Rate
from foxapple.web.push.sender import Sender
from foxapple.web.site import Site
from foxapple.web.threads import Threads


class ServerParts:
    bots: BotRunner
    """There while the server is `running`."""

    def __init__(
        self, tables: Tables, address: ServerAddress, limits: Limits, site: Site | None = None
    ) -> None:
        self.site, self.release = site, site.release if site else release()
        self.tables, self.address, self.limits = tables, address, limits
        self.threads = Threads()
        self.hub = Hub(tables, limits, self.threads)
        self.moves = Batcher(tables.database, self.threads)
        self.rates = {
            name: Rate(getattr(limits, f"{name}_per_minute"), f"error.limit.{name}")
            for name in ("tables", "codes", "writes", "phrases")
        }

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with closing(self.threads):
            async with self.hub.running():
                self.bots = BotRunner(self.tables, self.hub.is_watched)
                with closing(self.bots), closing(Sender(self.tables, self.address.public_name)):
                    yield

    def stop_searching(self) -> None:
        """Turn away whoever waits for a search, so that the server can stop at once."""
        self.tables.scheduler.close()
        self.threads.stop_waiting()

    @cached_property
    def machine_key(self) -> str | None:
        """None where there is no data folder to write to, and so no terminal's games to show."""
        try:
            return machine_key()
        except StorageError:
            return None
