"""What a game's rules must provide: states, the views of them, events and results."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple, Protocol, Self, TypedDict, TypeVar

from msgspec import Meta

from foxapple.core.errors import IllegalMoveError
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Names, Seat
from foxapple.locales import Message

V = TypeVar("V")


class OutcomeJson(TypedDict):
    """How a game ended, in the same words for every game."""

    winners: list[Seat]
    points: dict[Seat, int]
    reason: str


class ViewJson(TypedDict):
    """The fields that every game's view has as JSON. A game's own type adds the rest."""

    legal: Annotated[list[str], Meta(description="The caller's moves; empty while it must wait.")]
    rash: list[str]
    to_act: Annotated[list[Seat], Meta(description="The seats that have a legal move.")]
    result: Annotated[Json | None, Meta(description="The end, in the game's own spelling.")]
    outcome: Annotated[OutcomeJson | None, Meta(description="The end, alike for every game.")]
    events: list[Json]


class Result(Protocol):
    """How a game ended."""

    @property
    def reason(self) -> str: ...

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The winner of a duel, both seats of a team that has won, or nobody."""

    def points_for(self, seat: Seat) -> int:
        """Return the series points, or the team's score, that `seat` takes away."""

    def message(self, names: Names) -> Message:
        """Say why the game ended."""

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
        """The moves that this seat may make now."""

    @property
    def to_act(self) -> tuple[Seat, ...]: ...

    @property
    def result(self) -> Result | None: ...

    @property
    def events(self) -> tuple[Event, ...]:
        """All that this seat has seen happen, oldest first."""

    @property
    def rash(self) -> tuple[str, ...]:
        """The moves that lose at once while another does not. Interfaces ask before these."""

    def before_deal(self) -> Self:
        """Return the view between two rounds, without the cards that have just been dealt."""

    def to_json(self) -> ViewJson: ...


class State(Protocol):
    """A whole game at one moment, secrets included. It never changes."""

    game: ClassVar[str]

    @property
    def result(self) -> Result | None: ...

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that have a legal move."""

    @property
    def first(self) -> Seat:
        """The seat that starts. It is asked only of a game's first state."""

    @property
    def setting_up(self) -> bool:
        """Whether the next move completes the deal. It cannot be undone, and is not recorded."""

    @property
    def between_rounds(self) -> bool:
        """Whether a later round has just been dealt. A table may pause before showing it."""

    @property
    def talk_open(self) -> bool:
        """Whether the rules let the players talk now. They may also talk during a pause."""

    @property
    def automatic(self) -> str | None:
        """A move that the record needs, but that interfaces enter without asking."""

    def legal(self) -> tuple[str, ...]: ...

    def play(self, move: str) -> Self:
        """Return the next state; raises `NotationError` or `IllegalMoveError`."""

    def normalise(self, move: str) -> str:
        """Return the move as records write it; raises `NotationError`."""

    def mover(self, move: str) -> Seat:
        """Return whose move this would be, legal or not. Nothing hidden affects the answer."""

    def view(self, seat: Seat | None) -> View: ...

    def open_view(self) -> View:
        """Return a view with all hands face up, for looking back at a finished game."""

    def secrets_seen(self, seat: Seat, since: Self) -> int:
        """Count the secrets shown to `seat` since an earlier state. They make an undo cost."""

    def mirrored(self) -> Self:
        """Return a first state with the seats exchanged, to play one deal from both sides."""

    def options_json(self) -> Json:
        """Return the options that deal another game of this kind."""

    def start_json(self) -> Json:
        """Return the fields of a record that starts at this first state."""

    def to_json(self) -> Json:
        """Return the state as ``replay --json`` prints it."""


def narrow(view: View, kind: type[V]) -> V:
    """Return `view` as one game's own class; raises `TypeError` for another game's."""
    if not isinstance(view, kind):
        raise TypeError(f"Expected a view of this game, not {type(view).__module__}.")
    return view


def require_turn(view: View) -> None:
    """Refuse a view in which there is nothing to choose."""
    if not view.legal:
        raise IllegalMoveError("error.move.over" if view.result else "error.move.turn")


def outcome_json(result: Result | None) -> OutcomeJson | None:
    if result is None:
        return None
    points = {seat: result.points_for(seat) for seat in SEATS}
    return {"winners": list(result.winners), "points": points, "reason": result.reason}


def view_json(view: View, events: list[Json]) -> ViewJson:
    """Return the shared fields of a view's JSON, with the `events` that the game sends."""
    return {
        "legal": list(view.legal),
        "rash": list(view.rash),
        "to_act": list(view.to_act),
        "result": view.result.to_json() if view.result else None,
        "outcome": outcome_json(view.result),
        "events": events,
    }


def filled_fields(event: NamedTuple) -> Json:
    """Return the fields that hold something, in a dict that the caller may change."""
    return _filled_fields(event).copy()


@lru_cache(maxsize=4096, typed=True)  # every view repeats all earlier events
def _filled_fields(event: NamedTuple) -> Json:
    return {name: value for name, value in event._asdict().items() if value not in (None, ())}
