"""The game protocol: all that tables, matches and front ends may know of a game."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeAlias

from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError
from foxapple.core.reading import read_choice, tidy
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.core.record import Record

Seat: TypeAlias = Literal["A", "B"]
Json: TypeAlias = dict[str, Any]
Names: TypeAlias = Mapping[Seat, str | Message]

SEATS: tuple[Seat, Seat] = ("A", "B")
BOTS = ("random", "easy", "medium", "expert")


def other(seat: Seat) -> Seat:
    return "B" if seat == "A" else "A"


def read_seat(value: object, name: str = "seat") -> Seat:
    return read_choice(name, value, SEATS)


def resigner(move: str) -> Seat | None:
    """The seat that gives up, if `move` is ``A resign`` or ``B resign``."""
    found = re.fullmatch(r"([ab]) ?resign", tidy(move))
    return read_seat(found[1]) if found else None


def filled_fields(event: NamedTuple) -> Json:
    """The fields that hold something, in a dict that is the caller's to change."""
    return _filled_fields(event).copy()


@lru_cache(maxsize=4096, typed=True)  # every view repeats all earlier events
def _filled_fields(event: NamedTuple) -> Json:
    return {name: value for name, value in event._asdict().items() if value not in (None, ())}


class Result(Protocol):
    """How a game ended."""

    @property
    def reason(self) -> str: ...

    def won_by(self, seat: Seat) -> bool:
        """In a cooperative game, true of both seats or of neither."""

    def points_for(self, seat: Seat) -> int:
        """The series points, or the team's score, that `seat` takes away."""

    def message(self, names: Names) -> Message:
        """Why the game ended."""

    def to_json(self) -> Json: ...


class Event(Protocol):
    """Something that happened at the table."""

    def message(self, names: Names) -> Message: ...


class View(Protocol):
    """What one seat, or a spectator (no seat), may know. Pages, bots and hints get only this."""

    game: ClassVar[str]

    @property
    def seat(self) -> Seat | None: ...

    @property
    def legal(self) -> tuple[str, ...]:
        """This seat's own moves."""

    @property
    def to_act(self) -> tuple[Seat, ...]: ...

    @property
    def result(self) -> Result | None: ...

    @property
    def events(self) -> tuple[Event, ...]:
        """The seat's memory of the game."""

    @property
    def rash(self) -> tuple[str, ...]:
        """Moves that lose on the spot while another does not: interfaces ask before these."""

    def veiled(self) -> Self:
        """The view during an interlude, without the deal that has just been made."""

    def to_json(self) -> Json: ...


def require_turn(view: View) -> None:
    """Refuse a view in which there is nothing to choose."""
    if not view.legal:
        raise IllegalMoveError("error.move.over" if view.result else "error.move.turn")


class State(Protocol):
    """A whole game at one moment, secrets included. It never changes."""

    game: ClassVar[str]

    @property
    def result(self) -> Result | None: ...

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats with a legal move."""

    @property
    def first(self) -> Seat:
        """Who starts, asked of a game's first state."""

    @property
    def setting_up(self) -> bool:
        """The next move completes the deal: it cannot be undone, and a record starts after it."""

    @property
    def interlude(self) -> bool:
        """A later round has just been dealt, so a table may pause before it shows the hands."""

    @property
    def talk_open(self) -> bool:
        """The rules let the players talk now. They may also talk while a table pauses."""

    @property
    def automatic(self) -> str | None:
        """A move that the record needs, but that interfaces enter unasked."""

    def legal(self) -> tuple[str, ...]: ...

    def play(self, move: str) -> Self:
        """The next state; raises `NotationError` or `IllegalMoveError`."""

    def spell(self, move: str) -> str:
        """The move as records write it; raises `NotationError`."""

    def mover(self, move: str) -> Seat:
        """Whose move this would be, legal or not. The answer depends on nothing hidden."""

    def view(self, seat: Seat | None) -> View: ...

    def open_view(self) -> View:
        """A view with all hands face up, to look back at a finished game."""

    def shown_to(self, seat: Seat) -> int:
        """How many secrets `seat` has been shown. An undo that lowers this is not free."""

    def mirrored(self) -> Self:
        """A first state with the seats exchanged, to play one deal from both sides."""

    def options_json(self) -> Json:
        """The options that deal another game of this kind."""

    def start_json(self) -> Json:
        """The fields of a record that starts at this first state."""

    def to_json(self) -> Json:
        """The state as ``replay --json`` prints it."""


class Bot(Protocol):
    """A player: any object with this one method."""

    def move(self, view: Any) -> str:
        """One of ``view.legal``."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The coach's move, its reason, and the outcome of every legal move."""

    move: str
    reason: Message
    moves: Mapping[str, Json] = field(default_factory=dict)

    def to_json(self) -> Json:
        return {"move": self.move, "reason": self.reason.to_json(), "moves": dict(self.moves)}


@dataclass(frozen=True, slots=True)
class Verdict:
    """The coach on one move of a game.

    `standing` is the game's worth after the move: seat A's exact value in 22 Apples, the
    estimated chance to win in the Duet. `cost` is how much of it the move threw away, and
    `line` is the `better` move followed by best play.
    """

    number: int
    seat: Seat
    move: str
    verdict: Literal["best", "good", "forced", "slip", "mistake", "decisive"]
    reason: Message
    standing: float
    cost: float = 0
    better: str | None = None
    line: tuple[str, ...] = ()

    def to_json(self) -> Json:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return fields | {"reason": self.reason.to_json(), "line": list(self.line)}


class Game(Protocol):
    """A game's front door. Bots, coaches and chosen deals load their kernels on first use."""

    name: str
    cooperative: bool
    secret: bool
    """The record holds what the players may not see until the game is over."""

    def read_options(self, raw: object) -> Json:
        """Checked options in their one spelling; raises `OptionError`."""

    def deal_kinds(self, options: Json) -> tuple[str, ...]:
        """The kinds that `deal` can make with these options."""

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        """A first state. A deal of another `kind` than random is chosen for `seat`."""

    def read_start(self, record: Mapping[str, Any]) -> State: ...

    def make_bot(self, name: str, seed: int) -> Bot:
        """One of `BOTS`; raises `OptionError` for another name."""

    def warm_up(self) -> None:
        """Load the search kernels, compiling them on a first run."""

    def hint(self, view: Any, seed: int) -> Hint: ...

    def previews(self, view: Any) -> dict[str, Json]:
        """What each move could do, for learners. Instant, and from the view alone."""

    def review(self, record: Record, seed: int) -> list[Verdict]: ...

    def facts(self) -> Json:
        """What a set-up screen shows: default options, pieces, measured difficulty."""
