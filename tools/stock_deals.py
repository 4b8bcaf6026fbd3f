"""Find the rare deals of 22 Apples with the dog, and write src/foxapple/apples/rare-deals.json.

Usage: python tools/stock_deals.py   (about a quarter of an hour)

Shuffling seldom or never gives a deal that the starter does not lose. So the second player begins
with apples in the baskets, and tokens are swapped at random, keeping the starter safe, while that
handicap is taken away. The walk then goes on among such deals, and keeps some that differ.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from foxapple.apples import State
from foxapple.apples.chosen_deals import STOCK, stock_name
from foxapple.apples.rules import dealing
from foxapple.apples.solver import open_search
from foxapple.core.chance import Chance
from foxapple.core.parsing import Json

HANDICAPS = ((3, 3), (3, 2), (2, 2), (2, 1), (1, 1), (1, 0), (0, 0))
WANTED = 6
STEPS = 1500
"""Swaps tried for each variant."""
PATIENCE = 500
"""Swaps after which a walk that still has its handicap starts afresh."""
APART = 6
"""The squares in which a kept deal differs from every other."""


def gains(state: State, target: int, handicap: tuple[int, int] = (0, 0)) -> bool:
    state = replace(state, baskets=((0, 0), handicap), face_down=None)
    return open_search(state).gains(state, "A", target)


def swapped(state: State, chance: Chance) -> State:
    cells = list(state.cells)
    a, *others = chance.shuffled(square for square, cell in enumerate(cells) if cell)
    b = next(square for square in others if cells[square] != cells[a])
    cells[a], cells[b] = cells[b], cells[a]
    return replace(state, cells=tuple(cells))


def walk(options: Json, chance: Chance) -> Iterator[tuple[str, State]]:
    """Deals that the starter wins or draws. From a drawn one the walk stays among draws a while."""
    state, level, idle, drawn = dealing.shuffle(options, "A", chance), 0, 0, 0
    for _ in range(STEPS):
        if level < len(HANDICAPS) and (idle := idle + 1) > PATIENCE:
            state, level, idle = dealing.shuffle(options, "A", chance), 0, 0
        near, drawn = swapped(state, chance), max(drawn - 1, 0)
        if not gains(near, 0, HANDICAPS[min(max(level - 1, 0), len(HANDICAPS) - 1)]):
            state = state if level else near
            continue
        while level < len(HANDICAPS) and gains(near, 0, HANDICAPS[level]):
            level += 1
        if level < len(HANDICAPS):
            state = near
        elif not gains(near, 1):
            state, drawn = near, 60
            yield "drawn", near
        elif not drawn:
            state = near
            yield "winnable", near


def collect(options: Json) -> dict[str, list[str]]:
    kinds = ("drawn", "winnable") if options["long"] else ("drawn",)
    kept: dict[str, list[State]] = {kind: [] for kind in kinds}
    for kind, state in walk(options, Chance(1, stock_name(options, "stock"))):
        if kind in kept and len(kept[kind]) < WANTED:
            gaps = (sum(map(str.__ne__, words(state), words(old))) for old in kept[kind])
            if all(gap >= APART for gap in gaps):
                kept[kind].append(state)
                print(stock_name(options, kind), len(kept[kind]), flush=True)
        if all(len(found) == WANTED for found in kept.values()):
            break
    return {
        stock_name(options, kind): [str(state).split()[0].lstrip(">") for state in found]
        for kind, found in kept.items()
        if found
    }


def words(state: State) -> list[str]:
    return [cell or "P" for cell in state.cells]


if __name__ == "__main__":
    stock: dict[str, list[str]] = {}
    for long in (True, False):
        for rotten in (False, True):
            stock |= collect({"dog": True, "long": long, "rotten": rotten})
    STOCK.write_text(json.dumps(stock, indent=2) + "\n", encoding="utf-8", newline="\n")
