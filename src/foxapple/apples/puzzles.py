"""Puzzles: positions from plausible games, with exactly one winning take at each step.

A puzzle follows from its grade and number through exact values and `Chance` alone, never through
the order in which the solver tries moves. So it is the same everywhere, and in later versions.
A drill is a puzzle of one idea, from a stock. Its id spells its position.
"""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from foxapple.apples.bots import strategy
from foxapple.apples.bots.ladder import RIVALS
from foxapple.apples.coach.ideas import Win, difficulty, ideas_in
from foxapple.apples.rules import dealing
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.chance import Chance
from foxapple.core.errors import NotationError, OptionError, quote
from foxapple.core.parsing import Json, read_choice, read_number
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

TAKES = {1: 2, 2: 3, 3: 4}
"""By grade: the takes that the win needs against the best defence."""
LAST_NUMBER = 999_999_999
IDEAS = RIVALS
STOCK = Path(__file__).with_name("drills.json")
"""Each idea's drills, as ids with their ratings. Written by tools/stock_drills.py."""

_CHOICES = {1: 3, 2: 3, 3: 4}
"""By grade: the fewest takes that must look playable at the start."""
_WEEK = (1, 1, 2, 2, 2, 3, 3)
_LONGEST_DRILL = 8
"""In takes, both sides' counted."""
_DRILL_WORK = 20_000_000
_NEAREST = 12
"""How many drills of each idea near a rating there are to choose from."""
_CELL = r"[gr][1-9]|[op]"
_DRILL_ID = re.compile(
    rf"((?:{_CELL}){{25}})-(\d\d?)-(\d\d?)-(\d\d?)-(\d\d?)(?:-([a-e][1-5])(m)?)?"
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A is to act and win. `line` holds A's moves and B's best replies, to the end of the game."""

    grade: int
    number: int
    position: str
    line: tuple[str, ...]
    numbered: bool = True
    """A drill is not, and its `number` means nothing."""

    @property
    def id(self) -> str:
        return f"{self.grade}-{self.number}" if self.numbered else _drill_id(self._win.start)

    @property
    def idea(self) -> str | None:
        return next(iter(ideas_in(self._win)), None)

    @property
    def rating(self) -> int:
        return difficulty(self._win)

    @property
    def takes(self) -> int:
        """How many moves A has to find."""
        return sum(state.turn == "A" for state, _ in self._win.steps)

    @property
    def _win(self) -> Win:
        return Win(State.parse(self.position), self.line)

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
        number = self.number if self.numbered else None
        fields = {"grade": self.grade, "number": number, "position": self.position}
        fields |= {"id": self.id, "idea": self.idea, "rating": self.rating}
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


def find_drill(idea: str | None, rating: float, skip: Collection[str] = ()) -> Puzzle:
    """A drill near `rating`. Once those near it are used up, they return in other arrangements."""
    ideas = IDEAS if idea is None else (read_choice("idea", idea, IDEAS),)
    stock = {id: points for each in ideas for id, points in _read_stock()[each].items()}
    near = sorted(stock, key=lambda id: abs(stock[id] - rating))[: _NEAREST * len(ideas)]
    chance = Chance(len(skip), "apples-drill", round(rating))
    if fresh := [id for id in near if id not in skip]:
        return open_drill(chance.choice(fresh[: 2 * len(ideas)]))
    while True:
        id = _drill_id(_rearranged(_read_drill_id(chance.choice(near)), chance))
        if id not in skip and (drill := open_drill(id)).idea in ideas:
            return drill


def open_drill(id: str) -> Puzzle:
    """The puzzle with this id, numbered or not; raises `OptionError`."""
    if numbered := re.fullmatch(r"([1-3])-([0-9]{1,9})", id):
        return make_puzzle(*map(int, numbered.groups()))
    with suppress(NotationError, OutOfWork):
        state = _read_drill_id(id)
        with (search := open_search(state)).until(_DRILL_WORK):
            if drill := drill_at(search, state):
                return drill
    raise OptionError("error.apples.no-drill", id=quote(id))


def drill_at(search: Search, state: State) -> Puzzle | None:
    """The position as a puzzle, if it has a choice and one line that wins soon."""
    if len(state.legal()) < 3 or not search.gains(state, state.turn, 1, _LONGEST_DRILL):
        return None
    if not (line := _only_line(search, state, state.turn)):
        return None
    drill = Puzzle(1, 0, str(state if state.turn == "A" else state.mirrored()), line, False)
    return replace(drill, grade=max(1, min(3, drill.takes - 1)))


def _drill_id(state: State) -> str:
    cells = (cell or "op"[at == state.picker] for at, cell in enumerate(state.cells))
    dog = [] if state.dog is None else [state.squares[state.dog] + "m" * state.dog_to_move]
    return "-".join(["".join(cells), *map(str, sum(state.baskets, ())), *dog])


def _read_drill_id(id: str) -> State:
    if not (found := _DRILL_ID.fullmatch(id)):
        raise OptionError("error.apples.no-drill", id=quote(id))
    cells = [{"o": ".", "p": "P"}.get(cell, cell) for cell in re.findall(_CELL, found[1])]
    rows = "/".join(",".join(cells[at : at + 5]) for at in range(0, 25, 5))
    dog = (found[6] or "-") + "?" * bool(found[7])
    return State.parse(f"{rows} {found[2]},{found[3]} {found[4]},{found[5]} A {dog}")


def _rearranged(state: State, chance: Chance) -> State:
    """Shuffle the rows and the columns, which changes no value."""
    rows, columns = chance.shuffled(range(5)), chance.shuffled(range(5))
    order: list[int | None] = [5 * row + column for row in rows for column in columns]
    cells = tuple(state.cells[5 * row + column] for row in rows for column in columns)
    dog = None if state.dog is None else order.index(state.dog)
    return replace(state, cells=cells, picker=order.index(state.picker), dog=dog)


@cache
def _read_stock() -> dict[str, dict[str, int]]:
    stock: dict[str, dict[str, int]] = json.loads(STOCK.read_bytes())
    return stock


@lru_cache(maxsize=256)
def _find(grade: int, number: int) -> Puzzle:
    chance = Chance(number, "apples-puzzle", grade)
    while True:
        start = dealing.shuffle(dealing.read_options({}), "A", chance)
        search = open_search(start)
        for state in plausible_game(start, chance):
            if _is_a_riddle(search, state, grade) and (
                line := _only_line(search, state, state.turn)
            ):
                position = state if state.turn == "A" else state.mirrored()
                return Puzzle(grade, number, str(position), line)


def plausible_game(state: State, chance: Chance) -> Iterator[State]:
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


def _only_line(search: Search, state: State, solver: Seat) -> tuple[str, ...] | None:
    """The win against a longest defence, if no other move wins at any step, however slowly."""
    if state.result:
        return ()
    if state.turn != solver:
        moves = strategy.longest_defences(search, state, state.legal(), 1)
    elif len(moves := search.keeping(state, 1)) != 1:
        return None
    for move in moves:
        if (rest := _only_line(search, state.play(move), solver)) is not None:
            return move, *rest
    return None
