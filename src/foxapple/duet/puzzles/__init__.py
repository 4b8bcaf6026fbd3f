"""Puzzles with open hands: each trick must gather a gem, and only one first card lets it.

A puzzle follows from its grade and number through the plain rules and `Chance` alone. No bot has a
part in it, so it is the same everywhere, and in later versions. A drill is a puzzle that
is picked for its idea and its difficulty.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from foxapple.core import state as shared
from foxapple.core.advice import Comparison
from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import Json, read_choice, read_number
from foxapple.core.record import Record
from foxapple.duet.puzzles.endgames import Kind, find_endgames
from foxapple.duet.puzzles.ideas import IDEAS as IDEAS
from foxapple.duet.puzzles.ideas import difficulty, idea_of
from foxapple.duet.puzzles.runs import Runs, gems_left
from foxapple.duet.rules.cards import card_name
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.state import State
from foxapple.locales import Message

KINDS = {
    1: Kind("basic", gems=2, cards=(4, 3)),
    2: Kind("basic", gems=3, cards=(5, 4)),
    3: Kind("full", gems=3, cards=(4,)),
    4: Kind("full", gems=2, cards=(3,)),
}
"""The three grades, and the short puzzles with abilities that only drills use."""
LAST_NUMBER = 999_999_999
STOCK = Path(__file__).with_name("drills.json")
"""Each idea's drills, as ids with their ratings. Written by tools/stock_duet_drills.py."""

_LETTERS = " 123m"  # with which each kind's ids start
_SHORT = 4
_ABOUT = 100  # the rating points within which drills are about as hard
_MOST_GEMS, _MOST_CARDS = 3, 6


@dataclass(frozen=True)
class Puzzle:
    """A real game, stopped between two tricks. `line` holds both seats' moves to the last gem."""

    grade: int
    number: int
    record: Record
    line: tuple[str, ...]

    @property
    def id(self) -> str:
        return f"{_LETTERS[self.grade]}-{self.number}"

    @cached_property
    def idea(self) -> str | None:
        return idea_of(self._state, self.line[0])

    @cached_property
    def rating(self) -> int:
        return difficulty(self._state, self.line)

    @property
    def _state(self) -> State:
        assert isinstance(self.record.state, State)
        return self.record.state

    @property
    def task(self) -> Message:
        return Message.of("cli.puzzle.duet", count=self.conditions["tricks"])

    @property
    def conditions(self) -> Json:
        return conditions(self.record.state)

    def to_json(self) -> Json:
        grade, number = (1, None) if self.grade == _SHORT else (self.grade, self.number)
        tags = {"id": self.id, "idea": self.idea, "rating": self.rating}
        return {"grade": grade, "number": number, "line": list(self.line)} | tags


def make_puzzle(grade: int, number: int) -> Puzzle:
    """The puzzle of this grade (1, 2 or 3) and number.

    >>> make_puzzle(2, 1).conditions
    {'tricks': 3}
    """
    return _find(read_number("grade", grade, 1, 3), read_number("number", number, 0, LAST_NUMBER))


def find_drill(idea: str | None, rating: float, skip: Collection[str] = ()) -> Puzzle:
    """A drill near `rating`. Once the stock is used up, new ones of its nearest kind are found."""
    ideas = IDEAS if idea is None else (read_choice("idea", idea, IDEAS),)
    stock = {id: abs(points - rating) for each in ideas for id, points in _stock()[each].items()}
    chance = Chance(len(skip), "duet-drill", round(rating))
    if fresh := {id: gap for id, gap in stock.items() if id not in skip}:
        least = min(fresh.values())
        return open_drill(chance.choice([id for id in fresh if fresh[id] <= least + _ABOUT]))
    letter = min(stock, key=stock.__getitem__)[0]
    while True:
        id = f"{letter}-{chance.below(LAST_NUMBER)}"
        if id not in skip and (drill := open_drill(id)).idea in ideas:
            return drill


def open_drill(id: str) -> Puzzle:
    """The puzzle with this id, numbered or not; raises `OptionError`."""
    if not (found := re.fullmatch(r"([123m])-([0-9]{1,9})", id)):
        raise OptionError("error.duet.no-drill", id=quote(id))
    return _find(_LETTERS.index(found[1]), int(found[2]))


def conditions(state: shared.State) -> Json:
    """Return what a position's task allows: one trick for each gem."""
    assert isinstance(state, State)
    return {"tricks": gems_left(state)}


def compare(state: shared.State, move: str) -> Comparison:
    """Set a legal move against the solution, with both hands open."""
    assert isinstance(state, State)
    gems = gems_left(state)
    if gems > _MOST_GEMS or max(map(len, state.hands)) > _MOST_CARDS:
        raise OptionError("error.duet.no-puzzle", gems=_MOST_GEMS, cards=_MOST_CARDS)
    runs = Runs()
    best, played = runs.longest(state), runs.after(state, move)
    if played.gems >= best.gems:
        reason = _why_right(state, played.line)
        return Comparison(move, move, reason, 0, played.line, played.line)
    key = "puzzle.duet.too-few" if played.gems else "puzzle.duet.no-gem"
    reason = Message.of(key, count=played.gems)
    return Comparison(move, best.line[0], reason, 1, best.line, played.line)


@cache
def _stock() -> dict[str, dict[str, int]]:
    stock: dict[str, dict[str, int]] = json.loads(STOCK.read_bytes())
    return stock


@lru_cache(maxsize=256)
def _find(grade: int, number: int) -> Puzzle:
    for endgame in find_endgames(KINDS[grade], Chance(number, "duet-puzzle", grade)):
        if line := _riddle(endgame.state, grade):
            return Puzzle(grade, number, endgame.record(), line)
    raise AssertionError("there is no last endgame")


def _riddle(state: State, grade: int) -> tuple[str, ...] | None:
    """Return the solution, if one lead alone has one and the position is worth its grade."""
    runs, solution, tempting = Runs(), None, False
    for lead in state.legal():
        run = runs.after(state, lead)
        if run.gems < gems_left(state):
            tempting |= run.gems > 0
        elif solution:
            return None
        else:
            solution = run.line
    if solution is None or grade in (1, _SHORT):
        return solution
    if not tempting:
        return None
    uses_ability = any(parse_move(move).kind in ("move", "swap", "give") for move in solution)
    return solution if uses_ability or not state.options.abilities else None


def _why_right(state: State, line: tuple[str, ...]) -> Message:
    """Say how the trick in play goes along a line."""
    after = state
    for move in line:
        after = after.play(move)
        if gems_left(after) < gems_left(state):
            trick = next(event for event in reversed(after.events) if event.kind == "trick")
            led, reply = map(card_name, trick.cards)
            key = "puzzle.duet.last" if after.result else "puzzle.duet.gem"
            return Message.of(key, led=led, reply=reply)
    return Message.of("puzzle.duet.no-gem")
