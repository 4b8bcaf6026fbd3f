"""Foxapple: 22 Apples and The Fox in the Forest Duet.

What `__all__` names here is public; docs/api.md describes it. Numba loads with the first search.

>>> import foxapple
>>> record = foxapple.Record(foxapple.apples.deal(seed=1))
>>> record = record.play(foxapple.make_bot("apples", "easy").move(record.state.view("A")))
>>> foxapple.read_record(str(record)) == record
True
"""

from __future__ import annotations

import os

from foxapple import apples, duet
from foxapple.apples.solver import Solution, StoppedError, solve, solve_many
from foxapple.core.advice import Hint, Verdict
from foxapple.core.errors import (
    FoxappleError,
    IllegalMoveError,
    NotationError,
    OptionError,
    RecordError,
)
from foxapple.core.game import Bot
from foxapple.core.parsing import MAX_BYTES
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.core.state import View
from foxapple.games import get_game, read_record
from foxapple.locales import Message

__all__ = [
    "Bot",
    "FoxappleError",
    "Hint",
    "IllegalMoveError",
    "Message",
    "NotationError",
    "OptionError",
    "Record",
    "RecordError",
    "Seat",
    "Solution",
    "StoppedError",
    "Verdict",
    "apples",
    "duet",
    "hint",
    "load_record",
    "make_bot",
    "read_record",
    "review",
    "save_record",
    "solve",
    "solve_many",
]


def make_bot(game: str, name: str, seed: int = 0) -> Bot:
    """The bot ``random``, ``easy``, ``medium`` or ``expert`` of ``apples`` or ``duet``.

    22 Apples also has twelve rivals, from ``mouse`` to ``owl``.

    Its move depends only on its name, its seed and the view.
    """
    return get_game(game).make_bot(name, seed)


def hint(view: View, seed: int = 0) -> Hint:
    """The coach's move for a seat that is to act, with its reason, from that seat's view alone."""
    if not hasattr(view, "seat"):
        raise TypeError('A hint takes a view, such as state.view("A").')
    return get_game(view.game).hint(view, seed)


def review(record: Record, seed: int = 0) -> list[Verdict]:
    """The coach's verdict on each move of a game."""
    return get_game(record.game).review(record, seed)


def load_record(path: str | os.PathLike[str]) -> Record:
    """Read a record's file and check every move. A refusal names the file, the place and cause."""
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return read_record(data)
    except FoxappleError as error:
        error.at(os.fspath(path))
        raise


def save_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record's file, which the page and the commands can read."""
    data = f"{record}\n".encode()
    with open(path, "wb") as file:
        file.write(data)
