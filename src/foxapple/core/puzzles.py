"""What a game's ``puzzles`` module holds: numbered puzzles, and drills of one idea each."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.locales import Message


class Puzzle(Protocol):
    @property
    def id(self) -> str:
        """What `open_drill` opens it by, in every version: letters, digits and hyphens."""

    @property
    def idea(self) -> str | None:
        """The one of `IDEAS` that solves it, proved from the position. A drill always has one."""

    @property
    def rating(self) -> int:
        """The puzzle rating of a player who solves it half of the time. A newcomer has 1000."""

    @property
    def record(self) -> Record:
        """The position, as an unfinished game."""

    @property
    def line(self) -> tuple[str, ...]:
        """The solution: both seats' moves from there on."""

    @property
    def task(self) -> Message:
        """What the solver is asked to do."""

    @property
    def conditions(self) -> Json:
        """Further fields of the JSON, for a task that the record alone does not settle."""

    def to_json(self) -> Json:
        """Return `id`, `idea`, `rating`, `line`, and whatever else the game's page needs."""


class Puzzles(Protocol):
    """The module itself."""

    IDEAS: tuple[str, ...]
    """Each is the id of the journey's stage that teaches it.

    ``journey.GAME.ID.idea`` says it in a sentence, and ``journey.GAME.ID.drill`` in a few words.
    """

    def make_puzzle(self, grade: int, number: int) -> Puzzle:
        """Return a numbered puzzle, which never changes."""

    def find_drill(self, idea: str | None, rating: float, skip: Collection[str] = ()) -> Puzzle:
        """Return a puzzle of `idea`, or of any, near `rating`, whose id is not in `skip`."""

    def open_drill(self, id: str) -> Puzzle:
        """Return the puzzle with this id; raises `OptionError`."""
