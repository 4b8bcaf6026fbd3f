"""What the server sends down a socket. `static/js/types/wire.d.ts` has the same shapes."""

from __future__ import annotations

from typing import Literal, TypeAlias, TypedDict

from foxapple.core.seats import Seat
from foxapple.operations.refusals import RefusalJson
from foxapple.operations.talk import PhraseJson
from foxapple.profiles.wire import TalkLine
from foxapple.tables.wire import TableView


class ViewPush(TypedDict):
    type: Literal["view"]
    view: TableView


class PresencePush(TypedDict):
    type: Literal["presence"]
    seats: list[Seat]


class PhrasePush(PhraseJson):
    type: Literal["phrase"]


class TalkPush(TypedDict):
    type: Literal["talk"]
    line: TalkLine


class SignalPush(TypedDict):
    type: Literal["pong", "inbox"]


class ErrorPush(RefusalJson):
    type: Literal["error"]


Push: TypeAlias = ViewPush | PresencePush | PhrasePush | TalkPush | SignalPush | ErrorPush
