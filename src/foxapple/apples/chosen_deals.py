"""Deals chosen by the solver: one that a seat can win, or one that best play draws.

Most are found by shuffling until one fits. With the dog some kinds are too rare for that, so a
stock of them is shipped, and dealt with its rows, columns and colours shuffled.

The order of the long orchard's rows changes nothing. So a chosen deal stays face down, and the row
that was solved moves to wherever the starter points.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from foxapple.apples.rules import dealing
from foxapple.apples.rules.orchard import BROWN_FACES, NEVER_SWAPPED
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json, read_choice
from foxapple.core.seats import Seat

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

STOCK = Path(__file__).with_name("rare-deals.json")
WORK = 300_000_000
"""The nodes after which the hunt for a deal gives up. A usual one needs under a twentieth."""


def deal_kinds(options: Json) -> tuple[str, ...]:
    """Return the kinds of deal that `chosen_deal` offers with these options."""
    options = dealing.read_options(options)
    own_faces = options["rotten"] and Counter(_faces(options)) != Counter(BROWN_FACES)
    if options["dog"] and (own_faces or not _stock(options, "drawn")):
        return ("winnable",)
    return ("winnable", "drawn")


def chosen_deal(options: Json, first: Seat, chance: Chance, kind: str, seat: Seat = "A") -> State:
    """Deal a game that `seat` wins under best play, or a drawn one. `first` takes first.

    A long orchard comes face down and "prepared": whichever row is picked gets the solved one.
    """
    options, kind = dealing.read_options(options), read_choice("deal", kind, ("winnable", "drawn"))
    if kind not in deal_kinds(options):
        raise OptionError("error.apples.no-drawn")
    stock = _stock(options, kind) if kind == "drawn" or seat == first else []
    work = 0
    with suppress(OutOfWork):
        for state in _candidates(options, first, chance, stock):
            opened = replace(state, face_down=None)
            search = open_search(opened)
            with search.until(WORK - work):
                if _is_of_kind(search, opened, kind, seat):
                    return replace(state, face_down="prepared") if state.face_down else state
            work += search.work
    raise OptionError("error.apples.no-deal")


def stock_name(options: Json, kind: str) -> str:
    """Return a key of the stock, such as ``dog long winnable`` (for the player who starts)."""
    return " ".join([*(name for name in dealing.VARIANTS if options[name]), kind])


def _is_of_kind(search: Search, state: State, kind: str, seat: Seat) -> bool:
    if kind == "winnable":
        return search.gains(state, seat, 1)
    return search.gains(state, state.first, 0) and not search.gains(state, state.first, 1)


def _candidates(options: Json, first: Seat, chance: Chance, stock: list[str]) -> Iterator[State]:
    while True:
        if not stock:
            yield dealing.shuffle(options, first, chance)
            continue
        cells = rearranged(chance.choice(stock), chance)
        if options["rotten"]:
            cells = _with_faces(cells, _faces(options), chance)
        yield dealing.keep_faces(dealing.lay_out(tuple(cells), options["dog"], first), options)


def rearranged(layout: str, chance: Chance) -> list[str | None]:
    """Shuffle rows, columns and colours, which changes no value. A long orchard keeps row 1."""
    rows = [row.split(",") for row in layout.split("/")]
    if len(rows) != len(rows[0]):
        rows[1:] = chance.shuffled(rows[1:])
    else:
        turned = [list(column) for column in zip(*rows, strict=True)]
        rows = chance.shuffled(chance.choice((rows, turned)))
    columns = chance.shuffled(range(len(rows[0])))
    colours = str.maketrans("gr", chance.choice(("gr", "rg")))
    cells = (row[column].translate(colours) for row in rows for column in columns)
    return [None if cell == "P" else cell for cell in cells]


def _with_faces(cells: list[str | None], faces: list[str], chance: Chance) -> list[str | None]:
    """Replace each brown token that is not among `faces`. The solver then checks the deal anew."""
    spare, fitted = chance.shuffled(faces), list(cells)
    plain = NEVER_SWAPPED.copy()
    missing = []
    for square in chance.shuffled(range(len(cells))):
        if (token := cells[square]) is None:
            continue
        if plain[token]:
            plain[token] -= 1
        elif token in spare:
            spare.remove(token)
        else:
            missing.append(square)
    for square in missing:
        fitted[square] = spare.pop()
    return fitted


def _faces(options: Json) -> list[str]:
    return list(options.get("faces", BROWN_FACES))


def _stock(options: Json, kind: str) -> list[str]:
    return _read_stock().get(stock_name(options, kind), [])


@cache
def _read_stock() -> dict[str, list[str]]:
    stock: dict[str, list[str]] = json.loads(STOCK.read_bytes())
    return stock
