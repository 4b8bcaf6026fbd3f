"""The twelve rivals: their names, and their measured strengths and ratings in each variant."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TypedDict

from foxapple.apples.rules.orchard import LONG
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.game import BOTS
from foxapple.core.handicap import Handicap
from foxapple.core.parsing import Json
from foxapple.core.seats import Seat

RIVALS = (
    *("mouse", "frog", "hare", "hedgehog", "squirrel", "cat"),
    *("deer", "badger", "dog", "bear", "fox", "owl"),
)
LEVELS = {"random": "mouse", "easy": "frog", "medium": "deer", "expert": "owl"}
"""The rival that each level is. ``random`` is below them all, and only stands nearest to one."""
NAMES = (*BOTS, *RIVALS)
HANDICAPS = (
    Handicap(),
    Handicap(30, second=True, winnable=True),
    Handicap(110, second=True, winnable=True, take_backs=1),
    Handicap(240, second=True, winnable=True, take_backs=2, hints=1),
    Handicap(350, second=True, winnable=True, take_backs=2, hints=2),
    Handicap(530, second=True, winnable=True, take_backs=3, hints=3),
    Handicap(750, second=True, winnable=True, take_backs=3, hints=6),
)
"""Measured in the base game by benchmarks/apples_handicaps.py."""
FILE = Path(__file__).with_name("ladder.json")
"""Written by tools/fit_ladder.py."""
_SOLVING_WORK = 60_000_000


class Ladder(TypedDict):
    strengths: list[float]
    ratings: list[int]
    start: int
    """What it is worth in rating points to take the first token, whatever the deal."""
    deal: int
    """What a deal is worth to the seat that wins it under best play."""


def ladder_name(options: Json) -> str:
    """Return ``base``, ``long``, ``dog`` or ``dog + long``. Rotten fruit changes too little."""
    return " + ".join(name for name in ("dog", "long") if options[name]) or "base"


def ladder_for(options: Json) -> Ladder:
    return _read()[ladder_name(options)]


def ladder_at(state: State) -> Ladder:
    return ladder_for({"dog": state.has_dog, "long": state.width == LONG[0]})


def strength_of(name: str, state: State) -> float:
    return ladder_at(state)["strengths"][RIVALS.index(LEVELS.get(name, name))]


def advantage(start: State, seat: Seat) -> float:
    """Return the rating points that the start and the deal's exact value are worth to `seat`."""
    ladder = ladder_at(start)
    points = ladder["start"] + ladder["deal"] * _starters_fate(start)
    return points if seat == start.first else -points


@lru_cache(maxsize=1024)
def _starters_fate(start: State) -> int:
    """Return 1, 0 or -1 for a win, a draw or a loss. What cannot be known is most likely a loss."""
    if start.face_down != "blind":
        opened = replace(start, face_down=None)
        with suppress(OutOfWork), (search := open_search(opened)).until(_SOLVING_WORK):
            if search.gains(opened, start.first, 0):
                return int(search.gains(opened, start.first, 1))
    return -1


@cache
def _read() -> dict[str, Ladder]:
    ladders: dict[str, Ladder] = json.loads(FILE.read_bytes())
    return ladders
