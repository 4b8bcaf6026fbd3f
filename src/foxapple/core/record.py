"""A record: a game as its deal and its moves. Every state is derived from those."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from foxapple.core.errors import FoxappleError, IllegalMoveError, RecordError, quote
from foxapple.core.parsing import Json, check_format, read_choice, read_field, read_json
from foxapple.core.seats import SEATS, Seat
from foxapple.core.state import State
from foxapple.locales import Message

FORMAT = "foxapple"
VERSION = 1


@dataclass(frozen=True)
class Record:
    """A checked game. It never changes: `play` and `undo` return another record.

    `assisted` marks a game played with hints, or after a look at hidden cards.
    """

    start: State
    moves: tuple[str, ...] = ()
    assisted: bool = False
    names: Mapping[Seat, str] = field(default_factory=dict)
    states: tuple[State, ...] = field(default=(), repr=False, compare=False)
    """The start, and the state after every move. Left out, it is derived."""

    def __post_init__(self) -> None:
        if len(self.states) != len(self.moves) + 1 or self.states[0] is not self.start:
            start, moves, states = _replay(self.start, self.moves)
            vars(self).update(start=start, moves=moves, states=states)

    @property
    def game(self) -> str:
        return self.start.game

    @property
    def state(self) -> State:
        """The state after the last move."""
        return self.states[-1]

    def play(self, move: str) -> Record:
        """The record with one more move; raises `NotationError` or `IllegalMoveError`."""
        after = self.state.play(move)
        if self.state.setting_up and not after.setting_up:
            return replace(self, start=after, moves=(), states=(after,))
        moves = (*self.moves, self.state.normalise(move))
        return replace(self, moves=moves, states=(*self.states, after))

    def undo(self, count: int = 1) -> Record:
        """The record without its last `count` moves."""
        kept = len(self.moves) - count
        if count < 0 or kept < 0:
            raise IllegalMoveError("error.undo", wanted=count, made=len(self.moves))
        return replace(self, moves=self.moves[:kept], states=self.states[: kept + 1])

    def undo_point(self, seat: Seat) -> int | None:
        """How many moves came before the last choice of `seat`, if it has made one."""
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
        """The record's file, as text."""
        return json.dumps(self.to_json(), ensure_ascii=False)


def parse_record(
    source: bytes | str | Mapping[str, Any],
    start_readers: Mapping[str, Callable[[Mapping[str, Any]], State]],
) -> Record:
    """Check a record whole, every move included, before any of it is used."""
    data = read_json(source) if isinstance(source, bytes | str) else source
    if not isinstance(data, Mapping):
        raise RecordError("error.file.object")
    check_format(data, FORMAT, VERSION)
    start = start_readers[read_choice("game", read_field(data, "game", str), start_readers)](data)
    moves = tuple(read_field(data, "moves", list))
    assisted = data.get("assisted") is not None and read_field(data, "assisted", bool)
    return Record(start, moves, assisted, _read_names(data.get("names")))


def _read_names(raw: object) -> dict[Seat, str]:
    """Names are decoration, so a field of another shape counts as an unknown one."""
    if not isinstance(raw, Mapping):
        return {}
    named = {seat: raw[seat] for seat in SEATS if isinstance(raw.get(seat), str)}
    return {seat: name.encode(errors="replace").decode() for seat, name in named.items()}


def _replay(start: State, moves: Iterable[str]) -> tuple[State, tuple[str, ...], tuple[State, ...]]:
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
    return states[0], tuple(spelt), tuple(states)
