"""The game protocol: with `state.py`, all that shared code may know of a game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from foxapple.core.advice import Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.core.state import Result, State, View

BOTS = ("random", "easy", "medium", "expert")


class Bot(Protocol):
    """A player: any object with this one method."""

    def move(self, view: View) -> str:
        """Return one of ``view.legal``."""


class Game(Protocol):
    """A game's front door. Bots, coaches and chosen deals load their kernels on first use.

    A game inherits from this class, and so takes the methods that have a body as defaults.
    """

    name: str
    cooperative: bool
    """Whether the two seats win or lose together."""
    secret: bool
    """Whether the record holds what a player may not see until the game is over."""

    def read_options(self, raw: object) -> Json:
        """Return the options, checked and in their one spelling; raises `OptionError`."""

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        """Return a first state. A deal of another `kind` than random is chosen for `seat`."""

    def read_start(self, record: Mapping[str, Any]) -> State:
        """Return the first state of a record's JSON; raises `FoxappleError`."""

    def read_result(self, data: Json) -> Result:
        """Return the result whose `to_json` gave `data`."""

    def make_bot(self, name: str, seed: int) -> Bot:
        """Return one of `BOTS`; raises `OptionError` for another name."""

    def hint(self, view: View, seed: int) -> Hint: ...

    def review(self, record: Record, seed: int) -> list[Verdict]: ...

    def deal_kinds(self, options: Json) -> tuple[str, ...]:
        """Return the kinds that `deal` can make with these options."""
        return ("random",)

    def fair_deal(self, options: Json, bot: str) -> str:
        """Return the kind of deal that gives a person a chance against this bot."""
        return "random"

    def proposals(self, state: State) -> dict[str, str]:
        """Return the moves that the players may suggest to each other now, by phrase."""
        return {}

    def previews(self, view: View) -> dict[str, Json]:
        """Return what each move could do, for learners, at once and from the view alone."""
        return {}

    def warm_up(self) -> None:
        """Load the search kernels, compiling them on a first run."""
        return

    def facts(self) -> Json:
        """Return what a set-up screen shows: default options, pieces, measured difficulty."""
        return {"options": self.read_options({})}
