"""The two seats at a table, and the one move that every game has: resigning."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from foxapple.core.parsing import read_choice, tidy
from foxapple.locales import Message

Seat: TypeAlias = Literal["A", "B"]
Names: TypeAlias = Mapping[Seat, str | Message]

SEATS: tuple[Seat, Seat] = ("A", "B")


def other(seat: Seat) -> Seat:
    return "B" if seat == "A" else "A"


def read_seat(value: object, name: str = "seat") -> Seat:
    """Return the seat that `value` names, in any case; raises `OptionError`."""
    return read_choice(name, value, SEATS)


def resigner(move: str) -> Seat | None:
    """Return the seat that gives up, if `move` is ``A resign`` or ``B resign``."""
    found = re.fullmatch(r"([ab]) ?resign", tidy(move))
    return read_seat(found[1]) if found else None
