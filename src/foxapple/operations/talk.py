"""The operations by which the two players of a table talk."""

from __future__ import annotations

from typing import TypedDict

from foxapple.core.seats import Seat
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation
from foxapple.profiles import talk
from foxapple.profiles.wire import TalkJson, TalkLine
from foxapple.tables import Table


class PhraseJson(TypedDict):
    seat: Seat
    phrase: str


@operation("POST", "tables/{id}/say")
def say_phrase(caller: Caller, id: str, phrase: str, key: str | None = None) -> PhraseJson:
    _, seat = _speaker(caller, id)
    table = caller.tables.say(id, caller.token, phrase)
    caller.relay(id, talk.say(caller.tables, table, seat, phrase, None, key))
    return {"seat": seat, "phrase": phrase}


@operation("POST", "tables/{id}/talk")
def send_text(caller: Caller, id: str, text: str, key: str | None = None) -> TalkLine:
    table, seat = _speaker(caller, id)
    line = talk.say(caller.tables, table, seat, None, talk.read_text(text), key)
    caller.relay(id, line)
    return line


@operation("GET", "tables/{id}/talk")
def read_talk(caller: Caller, id: str) -> TalkJson:
    table = caller.tables.get(id)
    return talk.read(caller.tables, table, table.seat_of(caller.token))


@operation("POST", "tables/{id}/talk/read")
def mark_read(caller: Caller, id: str) -> TalkJson:
    """Return the talk, and stop counting it as waiting for this seat."""
    table = caller.tables.get(id)
    talk.mark_read(caller.tables, table, table.seat_of(caller.token))
    return read_talk(caller, id)


def _speaker(caller: Caller, id: str) -> tuple[Table, Seat]:
    table = caller.tables.get(id)
    seat = table.seat_of(caller.token)
    caller.spend("phrases", f"{id} {seat}")
    return table, seat
