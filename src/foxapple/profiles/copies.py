"""Telling which of two copies of one game is the newer, with no move replayed."""

from contextlib import suppress
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from foxapple.core.parsing import Json
from foxapple.games import read_record
from foxapple.play.lists import held_by
from foxapple.storage.schema import seats, tables
from foxapple.tables.table import full_log

_MARKS = ("moves", "assisted", "names")


class Copy(NamedTuple):
    """One table's copy of a game."""

    table: str
    origin: str
    deal: Json
    log: tuple[str, ...]
    assisted: bool
    setting_up: bool
    """Whether a move that no log holds has yet to settle the deal."""
    next: str | None = None

    @classmethod
    def of(cls, table: str, origin: str, record: Json, past: tuple[str, ...]) -> "Copy":
        deal = {name: value for name, value in record.items() if name not in _MARKS}
        log = full_log(past, tuple(record["moves"]))
        setting_up = not log and read_record(record).state.setting_up
        return cls(table, origin, deal, log, bool(record.get("assisted")), setting_up)

    def covers(self, other: "Copy") -> bool:
        """Whether this holds all that was done in `other`."""
        begun = self.log[: len(other.log)] == other.log
        return begun and (self.deal == other.deal or other.setting_up)


def copies_of(connection: sa.Connection, player: str, *only: sa.ColumnElement[bool]) -> list[Copy]:
    """Return the games that a player owns, without those with a friend, which have one copy."""
    own = sa.exists().where(
        seats.c.table_id == tables.c.id, held_by([player]), seats.c.role == "owner"
    )
    query = sa.select(tables.c.id, tables.c.origin, tables.c.document)
    found = []
    for id, origin, document in connection.execute(query.where(own, *only)).all():
        with suppress(msgspec.MsgspecError, LookupError, TypeError, ValueError):  # it is damaged
            data = msgspec.json.decode(document)
            if data["terms"]["partner"] != "friend":
                copy = Copy.of(id, origin, data["record"], tuple(data.get("past", ())))
                found.append(copy._replace(next=data.get("next")))
    return found
