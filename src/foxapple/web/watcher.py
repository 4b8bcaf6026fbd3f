"""One open socket, and the queue of what is still to be sent down it."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field

from foxapple.core.seats import Seat
from foxapple.tables import Table
from foxapple.tables.views import shared_view
from foxapple.web.pushes import Push
from foxapple.web.responses import view_bytes

BACKLOG = 200


@dataclass(eq=False, slots=True)
class Watcher:
    """One socket. None in its `outbox` means that it has fallen too far behind to go on."""

    seat: Seat | None
    version: int = 0
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)

    def push(self, message: Push) -> None:
        if (waiting := self.outbox.qsize()) <= BACKLOG:
            self.outbox.put_nowait(view_bytes(message).decode() if waiting < BACKLOG else None)

    def show(self, table: Table) -> None:
        if table.version > self.version:
            self.version = table.version
            self.push({"type": "view", "view": shared_view(table, self.seat)})
