"""Puzzles: positions from plausible games, with exactly one winning take at each step.

A puzzle follows from its grade and number through exact values and `Chance` alone, never through
the order in which the solver tries moves. So it is the same everywhere, and in later versions.
"""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from foxapple.apples.bots import strategy
from foxapple.apples.rules import dealing
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.core.chance import Chance
from foxapple.core.parsing import Json, read_number
from foxapple.core.record import Record
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

TAKES = {1: 2, 2: 3, 3: 4}
"""By grade: the takes that the win needs against the best defence."""
LAST_NUMBER = 999_999_999

_CHOICES = {1: 3, 2: 3, 3: 4}
"""By grade: the fewest takes that must look playable at the start."""
_WEEK = (1, 1, 2, 2, 2, 3, 3)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A is to act and win. `line` holds A's takes and B's best replies, to the end of the game."""

    grade: int
    number: int
    position: str
    line: tuple[str, ...]

    @property
    def takes(self) -> int:
        """How many takes A has to find."""
        return len(self.line[::2])

    @property
    def record(self) -> Record:
        """The position, as an unfinished game."""
        return Record(State.parse(self.position))

    @property
    def task(self) -> Message:
        return Message.of("cli.puzzle.apples", count=self.takes)

    @property
    def conditions(self) -> Json:
        """There are none: the task is to win the game."""
        return {}

    def to_json(self) -> Json:
        fields = {"grade": self.grade, "number": self.number, "position": self.position}
        return fields | {"line": list(self.line), "takes": self.takes}


def make_puzzle(grade: int, number: int) -> Puzzle:
    """The puzzle of this grade (1, 2 or 3) and number.

    >>> make_puzzle(2, 1).takes
    3
    """
    return _find(read_number("grade", grade, 1, 3), read_number("number", number, 0, LAST_NUMBER))


def daily_puzzle(date: datetime.date) -> Puzzle:
    """The day's puzzle, numbered as YYYYMMDD. The grade rises from Monday to Sunday."""
    return make_puzzle(_WEEK[date.weekday()], (date.year * 100 + date.month) * 100 + date.day)


@lru_cache(maxsize=256)
def _find(grade: int, number: int) -> Puzzle:
    chance = Chance(number, "apples-puzzle", grade)
    while True:
        start = dealing.shuffle(dealing.read_options({}), "A", chance)
        search = open_search(start)
        for state in _plausible_game(start, chance):
            if _is_a_riddle(search, state, grade) and (line := _only_line(search, state)):
                position = state if state.turn == "A" else state.mirrored()
                return Puzzle(grade, number, str(position), line)


def _plausible_game(state: State, chance: Chance) -> Iterator[State]:
    while safe := strategy.safe_takes(state):
        yield state
        state = state.play(strategy.natural_move(state, safe, chance))


def _is_a_riddle(search: Search, state: State, grade: int) -> bool:
    """Whether the win takes just this grade's time, and has to be looked for."""
    safe, sight = strategy.safe_takes(state), 2 * TAKES[grade]
    if len(safe) < _CHOICES[grade] or not search.gains(state, state.turn, 1, sight):
        return False
    if search.gains(state, state.turn, 1, sight - 2):
        return False
    if grade == 1:
        return True
    # Above the first grade, short sight must leave a choice, and the smallest token must be wrong.
    playable = search.keeping(state, 0, 2)
    answer = search.keeping(state, 1, sight)[0]
    tempting = max(strategy.appeal(state, take) for take in playable)
    return len(playable) >= _CHOICES[grade] and strategy.appeal(state, answer) < tempting


def _only_line(search: Search, state: State) -> tuple[str, ...] | None:
    """The win against a longest defence, if no other take wins at any step, however slowly."""
    wins = search.keeping(state, 1)
    if len(wins) != 1:
        return None
    after = state.play(wins[0])
    if after.result:
        return (wins[0],)
    for reply in strategy.longest_defences(search, after, after.legal(), 1):
        if after.play(reply).result:
            return wins[0], reply
        if rest := _only_line(search, after.play(reply)):
            return wins[0], reply, *rest
    return None
