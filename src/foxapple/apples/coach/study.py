"""The coach's study of one position: its own move, and its one reason for or against any move."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from foxapple.apples.bots import strategy
from foxapple.apples.bots.people import Board, Style
from foxapple.apples.coach.faults import Line, fault, hardship
from foxapple.apples.coach.lines import first_keeping, line_from, near_win
from foxapple.apples.coach.merits import why
from foxapple.apples.coach.words import joined, move_name, outcome_name, words
from foxapple.apples.rules.state import State
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

_PERSON = Style(3, 1.5)
_GAMES = {False: 400, True: 110}
"""By whether there is a dog: the games between two such people that each move is tried in."""
_WORSE = {False: 0.1, True: 0.15}
"""A move of the same exact value is worse than the coach's if its chance is this much lower."""


class Opinion(NamedTuple):
    """`cost` is the exact value that a move gives up, and `gap` the chance, if it is worse."""

    reason: Message
    cost: int = 0
    gap: float = 0

    @property
    def worse(self) -> bool:
        return bool(self.cost or self.gap)


class Study:
    """An unfinished position, face up. Nothing in it depends on a seed, or on earlier studies."""

    def __init__(self, search: Search, state: State) -> None:
        self.search, self.state = search, state
        self.value = search.value(state, state.turn)
        self._lines: dict[str, Line] = {}

    @cached_property
    def chances(self) -> dict[str, float]:
        """The mover's chance after each move, between people."""
        games = _GAMES[self.state.has_dog]
        return Board(self.state).chances(_PERSON, _PERSON, games, self.state.legal())

    @cached_property
    def best(self) -> str:
        """The move of the best value that gives a person the best chance; a near win, soonest."""
        state, chances = self.state, self.chances

        def promise(move: str) -> tuple[float, bool, int]:
            return -chances[move], state.overflows(move), -strategy.appeal(state, move)

        return first_keeping(self.search, state, sorted(chances, key=promise), self.value)

    def value_of(self, move: str) -> int:
        """Return a legal move's exact value, which is most often the position's."""
        after, value = self.state.play(move), self.value
        while not self.search.gains(after, self.state.turn, value):
            value -= 1
        return value

    def line(self, move: str) -> Line:
        if move not in self._lines:
            self._lines[move] = line_from(self.search, self.state, move)
        return self._lines[move]

    def is_slower(self, move: str) -> bool:
        """Whether a winning move takes longer than the coach's near win."""
        takes = near_win(self.search, self.state, self.state.turn, self.value)
        return bool(takes) and move not in self.search.keeping(self.state, self.value, takes)

    def opinion(self, move: str) -> Opinion:
        value, best = self.value_of(move), self.best
        if move == best or not strategy.safe_takes(self.state):
            return Opinion(why(self.search, self.state, move, value))
        name, gap = move_name(self.state, best), self.chances[best] - self.chances[move]
        gap = round(gap, 3) if gap >= _WORSE[self.state.has_dog] else 0
        if cost := self.value - value:
            change = f"{outcome_name(self.value)}-to-{outcome_name(value)}"
            hidden = self.value > 0 > value and self.chances[move] >= max(0.4, self.chances[best])
            contrast = words(f"instead.{'hidden' if hidden else change}", move=name)
            return Opinion(joined(fault(self.line(move), self.line(best)), contrast), cost, gap)
        if gap:
            contrast = words(f"instead.{outcome_name(value)}", move=name)
            cause = hardship(self.line(move), self.line(best))
            return Opinion(joined(cause, contrast) if cause else contrast, 0, gap)
        if value > 0 and self.is_slower(move):
            return Opinion(words("equal.slower", move=name))
        return Opinion(words(f"equal.{outcome_name(value)}"))
