"""The parts that all requests to one running server share."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cached_property
from typing import TYPE_CHECKING

from foxapple.tables import StorageError, Tables
from foxapple.tables.bots import BotRunner
from foxapple.tables.data_dir import machine_key
from foxapple.web.addresses import ServerAddress
from foxapple.web.batcher import Batcher
from foxapple.web.hub import Hub
from foxapple.web.limits import Limits, Rate
from foxapple.web.push.sender import Sender
from foxapple.web.push.services import allowed_hosts
from foxapple.web.threads import Threads

if TYPE_CHECKING:
    from foxapple.web.push.subscriptions import Subscriptions


class Site:
    """One running server."""

    bots: BotRunner
    """There while the site is `running`."""

    def __init__(self, tables: Tables, address: ServerAddress, limits: Limits) -> None:
        self.tables, self.address, self.limits = tables, address, limits
        self.hub = Hub(tables, limits)
        self.threads = Threads()
        self.moves = Batcher(tables.database, self.threads)
        self.rates = {
            "tables": Rate(limits.tables_per_minute, "error.limit.tables"),
            "codes": Rate(limits.codes_per_minute, "error.limit.codes"),
            "writes": Rate(limits.writes_per_minute, "error.limit.writes"),
            "phrases": Rate(limits.phrases_per_minute, "error.limit.phrases"),
        }

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self.hub.running():
            self.bots = BotRunner(self.tables, self.hub.is_watched)
            # Push services want a way to reach the sender: an HTTPS address with no port or path.
            host = self.address.public_name or "localhost"
            sender = Sender(self.tables, lambda: self.subscriptions, f"https://{host}")
            with closing(self.bots), closing(self.threads), closing(sender):
                yield

    def stop_searching(self) -> None:
        """Turn away whoever waits for a search, so that the server can stop at once."""
        self.tables.stop_searching()
        self.threads.stop_waiting()

    @cached_property
    def subscriptions(self) -> Subscriptions | None:
        """None where Web Push is turned off, or there is no key to sign it with."""
        from foxapple.web.push.subscriptions import Subscriptions  # late: it loads cryptography

        key, hosts = self.machine_key, allowed_hosts()
        return Subscriptions(self.tables.database, key, hosts) if key and hosts else None

    @cached_property
    def machine_key(self) -> str | None:
        """None where there is no data folder to write to, and so no terminal's games to show."""
        try:
            return machine_key()
        except StorageError:
            return None
