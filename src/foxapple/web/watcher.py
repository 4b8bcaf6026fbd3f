"""One open socket, what is pushed down it, and the queue of what is still to be sent."""

import asyncio
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypedDict

import msgspec

from foxapple.core.errors import FoxappleError, NoSeatError
from foxapple.core.seats import Seat
from foxapple.operations.refusals import RefusalJson
from foxapple.tables.holders import Identity
from foxapple.tables.table import Table
from foxapple.tables.views import TableView, table_view

BACKLOG = 200


class ViewPush(TypedDict):
    type: Literal["view"]
    view: TableView


class PresencePush(TypedDict):
    type: Literal["presence"]
    seats: list[Seat]


class SignalPush(TypedDict):
    """An inbox's push carries no news, so none can reach the wrong page."""

    type: Literal["pong", "inbox"]


class ErrorPush(RefusalJson):
    type: Literal["error"]


Push: TypeAlias = ViewPush | PresencePush | SignalPush | ErrorPush


@dataclass(eq=False, slots=True)
class Watcher:
    """One socket. An error in its `outbox` ends it, and so does None, when it is too far behind."""

    who: Identity
    seat: Seat | None = None
    version: int = 0
    outbox: asyncio.Queue[str | FoxappleError | None] = field(default_factory=asyncio.Queue)

    def push(self, message: Push) -> None:
        if (waiting := self.outbox.qsize()) <= BACKLOG:
            text = msgspec.json.encode(message).decode() if waiting < BACKLOG else None
            self.outbox.put_nowait(text)

    def show(self, table: Table) -> None:
        """Push a newer version, for as long as the seat is still the caller's."""
        if self.seat and self.seat not in table.seats_of(self.who):
            self.outbox.put_nowait(NoSeatError("error.table.no-seat"))
        elif table.version > self.version:
            self.version = table.version
            self.push({"type": "view", "view": table_view(table, self.seat)})
