"""A game of 22 Apples as programs use it: its state, and a seat's view, which holds the state."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar

from foxapple.apples.rules.drawing import as_svg, as_text
from foxapple.apples.rules.notation import format_position, parse_move, parse_position
from foxapple.apples.rules.orchard import BOX, BROWN_FACES, LONG, NEVER_SWAPPED, ROTTEN_OUT
from foxapple.apples.rules.outcome import Event, Result, judge
from foxapple.apples.rules.position import Position
from foxapple.core.errors import IllegalMoveError, NotationError
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat, other, read_seat
from foxapple.core.state import ViewJson, view_json


@dataclass(frozen=True, slots=True, repr=False)
class State(Position):
    """A position that takes its moves as text. Make one with `deal` or `State.parse`.

    >>> state = State.parse("P,g5,.,.,./r3,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. 6,11 0,0 A -")
    >>> state.legal()
    ('b1', 'a2')
    >>> state.play("b1").result
    Result(winner='A', reason='exact', points=2)
    """

    game: ClassVar[str] = "apples"

    @classmethod
    def parse(cls, text: str) -> State:
        """Read a position's line; raises `NotationError`."""
        state = cls(*parse_position(text))
        reach = state.in_reach()
        if result := judge(state.baskets, stranded=not reach):
            return replace(state, result=result)
        if state.dog_to_move:
            return state.with_stuck_dog_removed()
        if reach == [state.dog]:
            raise NotationError("error.apples.dog-only", square=state.squares[reach[0]])
        return state

    def legal(self) -> tuple[str, ...]:
        if self.result:
            return ()
        if self.face_down:
            return tuple(f"row {row + 1}" for row in range(self.height))
        names = self.squares
        if self.dog_to_move:
            return tuple(f"@{names[index]}" for index in self.dog_squares())
        return tuple(names[index] for index in self.in_reach() if index != self.dog)

    def play(self, move: str) -> State:
        """Return the position after `move`; raises `NotationError` or `IllegalMoveError`."""
        kind, target, _ = parse_move(move)
        if self.result:
            raise IllegalMoveError("error.move.over")
        if kind == "resign":
            seat = read_seat(target)
            result = Result(other(seat), "resigned", 2)
            return replace(self, result=result, events=(*self.events, Event("resign", seat)))
        if kind == "row":
            return self.choose_row(int(target) - 1)
        if self.face_down:
            raise IllegalMoveError("error.apples.row-first")
        if target not in self.squares:
            raise IllegalMoveError("error.apples.no-square", square=target)
        index = self.squares.index(target)
        return self.move_dog(index) if kind == "dog" else self.take(index)

    def view(self, seat: Seat | None) -> View:
        """Return what `seat` knows: everything, once the tokens are face up."""
        if seat is not None and seat not in SEATS:
            seat = read_seat(seat)
        legal = self.legal() if seat in self.to_act else ()
        state = None if self.face_down else self
        return View(seat, legal, self.to_act, self.result, self.events, state)

    def to_json(self) -> Json:
        result = self.result and self.result.to_json()
        return {"position": str(self), "legal": list(self.legal()), "result": result}

    def __str__(self) -> str:
        return format_position(self)

    def __repr__(self) -> str:
        return f"State.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.open_view()._repr_svg_()

    # The rest of the game protocol, which `foxapple.core.state.State` describes.

    between_rounds: ClassVar[bool] = False
    talk_open: ClassVar[bool] = True
    automatic: ClassVar[None] = None

    @property
    def setting_up(self) -> bool:
        return self.face_down is not None

    def normalise(self, move: str) -> str:
        return parse_move(move).text

    def mover(self, move: str) -> Seat:
        kind, target, _ = parse_move(move)
        if kind == "resign":
            return read_seat(target)
        return self.first if self.face_down else self.turn

    def open_view(self) -> View:
        return self.view(self.to_act[0] if self.to_act else None)

    def secrets_seen(self, seat: Seat, since: State) -> int:
        return 0

    def mirrored(self) -> State:
        return replace(self, turn=other(self.turn), baskets=self.baskets[::-1])

    def options_json(self) -> Json:
        tokens = sorted(filter(None, self.cells))
        options: Json = {
            "dog": self.has_dog,
            "long": self.width == LONG[0],
            "rotten": bool(self.faces) or (len(tokens) == len(BOX) and tokens != sorted(BOX)),
        }
        if faces := self.faces or _guess_faces(tokens):
            options["faces"] = list(faces)
        return options

    def start_json(self) -> Json:
        data: Json = {"start": str(self)}
        if self.face_down:
            data["face_down"] = self.face_down
        if self.faces:
            data["options"] = {"rotten": True, "faces": list(self.faces)}
        return data


def _guess_faces(tokens: list[str]) -> list[str] | None:
    """Return each dealt brown token twice, unless the four could be from the default set."""
    brown = Counter(tokens) - NEVER_SWAPPED
    if len(tokens) != len(BOX) or brown.total() != len(ROTTEN_OUT):
        return None
    usual = brown == Counter(ROTTEN_OUT) or brown <= Counter(BROWN_FACES)
    return None if usual else sorted([*brown.elements()] * 2)


class ApplesViewJson(ViewJson):
    position: str | None
    width: int
    cells: list[str | None]
    picker: int | None
    beside: int | None
    dog: int | None
    dog_to_move: bool
    baskets: dict[Seat, list[int]]


@dataclass(frozen=True, slots=True)
class View:
    """A seat's moves and the position. `state` is none until the long orchard's row is chosen."""

    game: ClassVar[str] = "apples"

    seat: Seat | None
    legal: tuple[str, ...]
    to_act: tuple[Seat, ...]
    result: Result | None
    events: tuple[Event, ...]
    state: State | None

    @property
    def rash(self) -> tuple[str, ...]:
        """The takes that overflow, if a safe one exists."""
        losing = tuple(filter(self.state.overflows, self.legal)) if self.state else ()
        return losing if len(losing) < len(self.legal) else ()

    def before_deal(self) -> View:
        return self

    def __str__(self) -> str:
        return as_text(self, self.state)

    def _repr_svg_(self) -> str:
        return as_svg(self, self.state)

    def to_json(self) -> ApplesViewJson:
        state = self.state
        baskets = state.baskets if state else ((0, 0), (0, 0))
        return {
            **view_json(self, [{"n": n, **e.to_json()} for n, e in enumerate(self.events)]),
            "position": str(state) if state else None,
            "width": state.width if state else LONG[0],
            "cells": list(state.cells) if state else ["?"] * (LONG[0] * LONG[1]),
            "picker": state.picker if state else None,
            "beside": state.beside if state else None,
            "dog": state.dog if state else None,
            "dog_to_move": bool(state and state.dog_to_move),
            "baskets": {"A": list(baskets[0]), "B": list(baskets[1])},
        }
