"""A record: a game as its deal and its moves. Every state is derived from those."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple, TypeAlias

from msgspec import Meta

from foxapple.core.errors import FoxappleError, IllegalMoveError, RecordError, quote
from foxapple.core.parsing import (
    Json,
    check_format,
    read_choice,
    read_field,
    read_json,
    refuse_near_misses,
    respell_fields,
    strip_direction_controls,
    tidy,
)
from foxapple.core.seats import SEATS, Seat
from foxapple.core.state import State
from foxapple.locales import Message

FORMAT = "foxapple"
VERSION = 1
_FIELDS = ("format", "version", "game", "moves", "assisted")

GameRecord: TypeAlias = Annotated[Json, Meta(title="GameRecord")]
"""A record on the wire."""


class _History(NamedTuple):
    moves: tuple[str, ...]
    states: tuple[State, ...]


@dataclass(frozen=True)
class Record:
    """A checked game. It never changes: `play` and `undo` return another record.

    `assisted` marks a game played with hints, or after a look at hidden cards.
    """

    start: State
    moves: tuple[str, ...] = ()
    assisted: bool = False
    names: Mapping[Seat, str] = field(default_factory=dict)
    _history: _History | None = field(default=None, repr=False, compare=False)
    """The states that were already worked out. They count only for the very same game."""

    def __post_init__(self) -> None:
        known = self._history
        if known is None or known.moves is not self.moves or known.states[0] is not self.start:
            known = _replay(self.start, self.moves)
            vars(self).update(start=known.states[0], moves=known.moves, _history=known)

    @property
    def states(self) -> tuple[State, ...]:
        """The start, and the state after every move."""
        assert self._history is not None
        return self._history.states

    @property
    def game(self) -> str:
        return self.start.game

    @property
    def state(self) -> State:
        """The state after the last move."""
        return self.states[-1]

    def play(self, move: str) -> Record:
        """Return the record with one more move; raises `NotationError` or `IllegalMoveError`."""
        before = self.state
        after = before.play(move)
        if before.setting_up and not after.setting_up:
            return self._continued((), (after,))
        return self._continued((*self.moves, before.normalise(move)), (*self.states, after))

    def undo(self, count: int = 1) -> Record:
        """Return the record without its last `count` moves."""
        kept = len(self.moves) - count
        if count < 0 or kept < 0:
            raise IllegalMoveError("error.undo", wanted=count, made=len(self.moves))
        return self._continued(self.moves[:kept], self.states[: kept + 1])

    def marked(self, assisted: bool = False, names: Mapping[Seat, str] | None = None) -> Record:
        """Return the same game, marked as `assisted` if it was not yet, or with other `names`."""
        names = self.names if names is None else names
        return replace(self, assisted=self.assisted or assisted, names=names)

    def undo_point(self, seat: Seat) -> int | None:
        """Return how many moves came before the last choice of `seat`, if it has made one."""
        for index in reversed(range(len(self.moves))):
            state, move = self.states[index], self.moves[index]
            if state.mover(move) == seat and move != state.automatic:
                return index
        return None

    def to_json(self) -> Json:
        data: Json = {"format": FORMAT, "version": VERSION, "game": self.game}
        data |= self.start.start_json() | {"moves": list(self.moves)}
        if self.assisted:
            data["assisted"] = True
        if self.names:
            data["names"] = dict(self.names)
        return data

    def __str__(self) -> str:
        """Return the record's file, as text."""
        return json.dumps(self.to_json(), ensure_ascii=False)

    def _continued(self, moves: tuple[str, ...], states: tuple[State, ...]) -> Record:
        return type(self)(states[0], moves, self.assisted, self.names, _History(moves, states))


def parse_record(
    source: bytes | str | Mapping[str, Any],
    start_readers: Mapping[str, Callable[[Mapping[str, Any]], State]],
) -> Record:
    """Check a record whole, every move included, before any of it is used."""
    data = read_json(source) if isinstance(source, bytes | str) else source
    if not isinstance(data, Mapping):
        raise RecordError("error.file.object")
    data = respell_fields(data, (*_FIELDS, "names"))
    if "format" in data and "version" in data:  # another format's fields are no near misses
        check_format(data, FORMAT, VERSION)
    refuse_near_misses(data, _FIELDS)  # not of "names", or a game's "name" would be one
    check_format(data, FORMAT, VERSION)
    start = start_readers[read_choice("game", read_field(data, "game", str), start_readers)](data)
    moves = tuple(read_field(data, "moves", list))
    assisted = data.get("assisted") is not None and read_field(data, "assisted", bool)
    return Record(start, moves, assisted, _read_names(data.get("names")))


def _read_names(raw: object) -> dict[Seat, str]:
    """Read the players' names. They change no game, so any of another shape are ignored."""
    if not isinstance(raw, Mapping):
        return {}
    given = {tidy(str(key)).upper(): name for key, name in raw.items()} | dict(raw)
    return {
        seat: strip_direction_controls(name).encode(errors="replace").decode()
        for seat in SEATS
        if isinstance(name := given.get(seat), str)
    }


def _replay(start: State, moves: Iterable[str]) -> _History:
    spelt: list[str] = []
    states = [start]
    for number, move in enumerate(moves, 1):
        before = states[-1]
        try:
            states.append(before.play(move))
        except FoxappleError as error:
            error.at(Message.of("place.move", number=number, move=quote(move)))
            raise
        spelt.append(before.normalise(move))
        if before.setting_up and not states[-1].setting_up:
            spelt, states = [], states[-1:]
    return _History(tuple(spelt), tuple(states))
