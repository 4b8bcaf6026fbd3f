"""Puzzles with open hands: each trick must gather a gem, and only one first card lets it.

A puzzle follows from its grade and number through the plain rules and `Chance` alone. No bot has a
part in it, so it is the same everywhere, and in later versions.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from foxapple.core import state as shared
from foxapple.core.advice import Comparison
from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json, read_number
from foxapple.core.record import Record
from foxapple.duet.puzzles.endgames import Kind, find_endgames
from foxapple.duet.puzzles.runs import Runs, gems_left
from foxapple.duet.rules.cards import card_name
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.state import State
from foxapple.locales import Message

KINDS = {
    1: Kind("basic", gems=2, cards=(4, 3)),
    2: Kind("basic", gems=3, cards=(5, 4)),
    3: Kind("full", gems=3, cards=(4,)),
}
LAST_NUMBER = 999_999_999

_MOST_GEMS, _MOST_CARDS = 3, 6


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A real game, stopped between two tricks. `line` holds both seats' moves to the last gem."""

    grade: int
    number: int
    record: Record
    line: tuple[str, ...]

    @property
    def task(self) -> Message:
        return Message.of("cli.puzzle.duet", count=self.conditions["tricks"])

    @property
    def conditions(self) -> Json:
        return conditions(self.record.state)

    def to_json(self) -> Json:
        return {"grade": self.grade, "number": self.number, "line": list(self.line)}


def make_puzzle(grade: int, number: int) -> Puzzle:
    """The puzzle of this grade (1, 2 or 3) and number.

    >>> make_puzzle(2, 1).conditions
    {'tricks': 3}
    """
    return _find(read_number("grade", grade, 1, 3), read_number("number", number, 0, LAST_NUMBER))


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
    if solution is None or (grade > 1 and not tempting):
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
