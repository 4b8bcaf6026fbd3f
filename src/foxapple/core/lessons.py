"""Lessons as data: the learner has seat A, the coach has seat B, and the real rules judge."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from foxapple.core.errors import IllegalMoveError, quote
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.state import State
from foxapple.locales import Message

S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    """One thing that the coach says. Without a `goal`, the learner only reads it."""

    goal: Callable[[S, S], bool] | None = None
    """Judges the state before a move, and the state after it and the coach's replies."""
    replies: tuple[str, ...] = ()
    start: S | None = None
    """A new position to put on the board first."""
    point: bool = False
    """Whether the moves that reach the goal are marked from the start."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """For each placeholder in its words, the key of the button or option that it names."""


@dataclass(frozen=True, slots=True)
class Lesson(Generic[S]):
    """Steps whose words are the catalogue's ``KEY.1``, ``KEY.2`` and so on. `key` is the title."""

    key: str
    steps: tuple[Step[S], ...]
    consequence: Callable[[S, str, tuple[str, ...]], Message]
    """Says what would follow from a move, given the replies that the coach had in mind."""
    options: Json = field(default_factory=dict)
    """The options that a game needs in order to use what was taught."""


@dataclass(frozen=True, slots=True)
class Progress(Generic[S]):
    """Where a learner stands in a lesson."""

    lesson: Lesson[S]
    index: int
    record: Record
    shown: tuple[State, ...] = ()
    """The states after the last answer and each reply to it."""
    miss: Message | None = None
    """What the last answer would have led to, if it did not reach the goal."""

    @property
    def step(self) -> Step[S]:
        return self.lesson.steps[self.index]

    @property
    def state(self) -> S:
        return cast(S, self.record.state)

    @property
    def text(self) -> Message:
        labels = {name: Message(key) for name, key in self.step.labels.items()}
        return Message(f"{self.lesson.key}.{self.index + 1}", labels)

    @property
    def solutions(self) -> list[str]:
        """Every move that reaches the step's goal."""
        goal, legal = self.step.goal, self.state.view("A").legal
        return [m for m in legal if goal and goal(self.state, cast(S, self._replied(m).state))]

    def answer(self, move: str) -> Progress[S]:
        """Return the next step, or this one with a `miss`. An empty `move` passes a text."""
        if self.index + 1 == len(self.lesson.steps):
            raise IllegalMoveError("error.move.over")
        record = self.record
        if self.step.goal or move:
            self.state.play(move)  # so that the rules explain an illegal move
            move = self.state.normalise(move)
            if not self.step.goal or move not in self.state.view("A").legal:
                raise IllegalMoveError("error.move.illegal", move=quote(move))
            if move not in self.solutions:
                miss = self.lesson.consequence(self.state, move, self.step.replies)
                return Progress(self.lesson, self.index, record, miss=miss)
            record = self._replied(move)
        shown = record.states[len(self.record.states) :]
        start = self.lesson.steps[self.index + 1].start
        return Progress(self.lesson, self.index + 1, Record(start) if start else record, shown)

    def _replied(self, move: str) -> Record:
        record = self.record.play(move)
        for reply in self.step.replies:
            if reply not in record.state.view("B").legal:
                break
            record = record.play(reply)
        return record


def follow(lesson: Lesson[S], answers: Sequence[str] = ()) -> Progress[S]:
    """Return where these answers lead from the start of a lesson; raises `FoxappleError`."""
    start = lesson.steps[0].start
    assert start is not None
    progress = Progress(lesson, 0, Record(start))
    for answer in answers:
        progress = progress.answer(answer)
    return progress
