"""The game protocol: with `state.py`, all that shared code may know of a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from foxapple.core.advice import MIDDLING, Comparison, Hint, Takeaway, Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError, quote
from foxapple.core.handicap import Handicap
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.core.state import Result, State, View, require_turn
from foxapple.locales import Message

BOTS = ("random", "easy", "medium", "expert")


class Bot(Protocol):
    """A player: any object with this one method."""

    def move(self, view: View) -> str:
        """Return one of ``view.legal``."""


class Game(Protocol):
    """What shared code may ask of a game. Searches load their kernels on first use.

    A game inherits from this class, and so takes the methods that have a body as defaults.
    """

    name: str
    cooperative: bool
    """Whether the two seats win or lose together."""
    secret: bool
    """Whether the record holds what a player may not see until the game is over."""
    bots: tuple[str, ...] = BOTS
    """Every name that `make_bot` knows."""
    handicaps: tuple[Handicap, ...] = (Handicap(),)
    """The steps of help for the weaker of two people, from none."""
    option_names: tuple[str, ...] = ()
    """The keys that `read_options` knows, so that one put in the wrong place is noticed."""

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
        """Return one of `bots`; raises `OptionError` for another name."""

    def ladder(self, options: Json) -> dict[str, int]:
        """Return the rating of each rival, weakest first. A game without rivals has none."""
        return {}

    def bot_rating(self, name: str, options: Json) -> int | None:
        """Return the rating of any of `bots`, if it has one."""
        return self.ladder(options).get(name)

    def advantage(self, start: State, seat: Seat) -> float:
        """Return the rating points that the start and the deal are worth to `seat`."""
        return 0

    def hint(self, view: View, seed: int) -> Hint:
        """Return the coach's move for the seat that is to act, with its reason."""

    def review(self, record: Record, seed: int, level: str = MIDDLING) -> list[Verdict]:
        """Return a verdict on each move, with chances between players like the bot `level`."""

    def compare(self, view: View, move: str, seed: int) -> Comparison:
        """Set one of ``view.legal`` against the hint's move; raises `IllegalMoveError`."""
        require_legal(view, move)
        hint = self.hint(view, seed)
        return Comparison(move, hint.move, hint.reason, 0, (hint.move,), (move,))

    def takeaway(self, record: Record, verdicts: Sequence[Verdict], seat: Seat) -> Takeaway | None:
        """Return one lesson for `seat` from a game and its review, if it has one to teach."""
        flagged = [verdict for verdict in verdicts if verdict.seat == seat and verdict.cost > 0]
        worst = max(flagged, key=lambda verdict: verdict.cost, default=None)
        return Takeaway(worst.reason, worst.number) if worst else None

    def recap(
        self, record: Record, verdicts: Sequence[Verdict], seat: Seat | None
    ) -> list[Message]:
        """Return how a finished game went for `seat`, or for both, beside the expert's play."""
        return []

    def warnings(self, state: State) -> list[Message]:
        """Return what is amiss with an entered start: no game reaches it, or none wins."""
        return []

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

    def overview(self, view: View) -> Json:
        """Return a spectator's board for a wall. It must tell nothing of a secret game's deal."""
        return {} if self.secret else dict(view.to_json())

    def rule_settings(self, state: State) -> Json:
        """Return the settings on which the wording of this game's rules depends."""
        return {}

    def warm_up(self) -> None:
        """Load the search kernels, compiling them on a first run."""
        return

    def facts(self) -> Json:
        """Return what a set-up screen shows: default options, pieces, measured difficulty."""
        return {"options": self.read_options({})}


def require_legal(view: View, move: str) -> str:
    """Return `move` if it is one of ``view.legal``; raises `IllegalMoveError`."""
    require_turn(view)
    if move not in view.legal:
        raise IllegalMoveError("error.move.illegal", move=quote(move))
    return move
