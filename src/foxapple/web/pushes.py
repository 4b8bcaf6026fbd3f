"""What the server sends down a table's socket. `static/js/types/wire.d.ts` has the same shapes."""

from __future__ import annotations

from typing import Literal, TypeAlias, TypedDict

from foxapple.core.seats import Seat
from foxapple.operations.play import PhraseJson
from foxapple.operations.refusals import RefusalJson
from foxapple.tables.wire import TableView


class ViewPush(TypedDict):
    type: Literal["view"]
    view: TableView


class PresencePush(TypedDict):
    type: Literal["presence"]
    seats: list[Seat]


class PhrasePush(PhraseJson):
    type: Literal["phrase"]


class PongPush(TypedDict):
    type: Literal["pong"]


class ErrorPush(RefusalJson):
    type: Literal["error"]


Push: TypeAlias = ViewPush | PresencePush | PhrasePush | PongPush | ErrorPush
