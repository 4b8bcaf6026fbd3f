"""The rules of 22 Apples, plainly: a position and the moves from it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from foxapple.apples.rules.notation import format_position, parse_move, parse_position
from foxapple.apples.rules.orchard import BOX, GOAL, LONG, in_line, square_names
from foxapple.apples.rules.outcome import Basket, Event, Result, judge
from foxapple.apples.rules.view import View
from foxapple.core.errors import IllegalMoveError, NotationError
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat, other, read_seat


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """A position. Make one with `deal` or `State.parse`.

    >>> state = State.parse("P,g5,.,.,./r3,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. 6,11 0,0 A -")
    >>> state.legal()
    ('b1', 'a2')
    >>> state.play("b1").result
    Result(winner='A', reason='exact', points=2)
    """

    game: ClassVar[str] = "apples"

    cells: tuple[str | None, ...]
    """The tokens row by row, such as ``"g3"``; none on an empty square and under the picker."""
    width: int
    picker: int | None
    """The picker's square; none while it stands `beside` a row of the long orchard."""
    beside: int | None = None
    baskets: tuple[Basket, Basket] = ((0, 0), (0, 0))
    turn: Seat = "A"
    dog: int | None = None
    dog_to_move: bool = False
    result: Result | None = None
    face_down: Literal["blind", "prepared"] | None = None
    """The long orchard before its row is chosen.

    The order of rows changes nothing in that game. So a "prepared" deal, which the solver chose
    or which is being played again, swaps the row at `beside` into whichever place is picked.
    """
    events: tuple[Event, ...] = field(default=(), compare=False)

    @classmethod
    def parse(cls, text: str) -> State:
        """Read a position's line; raises `NotationError`."""
        state = cls(**parse_position(text))
        reach = state.in_reach()
        if result := judge(state.baskets, stranded=not reach):
            return replace(state, result=result)
        if state.dog_to_move:
            return state._with_dog_to_move()
        if reach == [state.dog]:
            raise NotationError("error.apples.dog-only", square=state.squares[reach[0]])
        return state

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def squares(self) -> tuple[str, ...]:
        """The name of each of `cells`."""
        return square_names(self.width, self.height)

    @property
    def first(self) -> Seat:
        """Who takes the next token."""
        return other(self.turn) if self.dog_to_move else self.turn

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return () if self.result else (self.first if self.face_down else self.turn,)

    def in_reach(self) -> list[int]:
        """The squares of the tokens in line with the picker, the dog's included."""
        line = in_line(self.width, self.height, self.picker, self.beside)
        return [index for index in line if self.cells[index]]

    def legal(self) -> tuple[str, ...]:
        if self.result:
            return ()
        if self.face_down:
            return tuple(f"row {row + 1}" for row in range(self.height))
        names = self.squares
        if self.dog_to_move:
            return tuple(f"@{names[index]}" for index in self._dog_squares())
        return tuple(names[index] for index in self.in_reach() if index != self.dog)

    def overflows(self, move: str) -> bool:
        """Whether a legal move is a take that overfills a basket."""
        if self.dog_to_move or self.face_down:
            return False
        return max(self._basket_after(self.squares.index(move))) > GOAL

    def play(self, move: str) -> State:
        """The position after `move`; raises `NotationError` or `IllegalMoveError`."""
        kind, target, _ = parse_move(move)
        if self.result:
            raise IllegalMoveError("error.move.over")
        if kind == "resign":
            seat = read_seat(target)
            result = Result(other(seat), "resigned", 2)
            return replace(self, result=result, events=(*self.events, Event("resign", seat)))
        if kind == "row":
            return self._choose_row(int(target) - 1)
        if self.face_down:
            raise IllegalMoveError("error.apples.row-first")
        if target not in self.squares:
            raise IllegalMoveError("error.apples.no-square", square=target)
        index = self.squares.index(target)
        return self._move_dog(index) if kind == "dog" else self._take(index)

    def view(self, seat: Seat | None) -> View:
        """What `seat` knows: everything, once the tokens are face up."""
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

    def secrets_seen(self, seat: Seat) -> int:
        return 0

    def mirrored(self) -> State:
        return replace(self, turn=other(self.turn), baskets=self.baskets[::-1])

    def options_json(self) -> Json:
        tokens = sorted(filter(None, self.cells))
        return {
            "dog": self.dog_to_move or self.dog is not None,
            "long": self.width == LONG[0],
            "rotten": len(tokens) == len(BOX) and tokens != sorted(BOX),
        }

    def start_json(self) -> Json:
        return {"start": str(self)} | ({"face_down": self.face_down} if self.face_down else {})

    def _choose_row(self, row: int) -> State:
        if not self.face_down:
            raise IllegalMoveError("error.apples.row-chosen")
        if not 0 <= row < self.height:
            raise IllegalMoveError("error.apples.no-row", rows=self.height)
        rows = [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]
        if self.face_down == "prepared" and self.beside is not None:
            rows[row], rows[self.beside] = rows[self.beside], rows[row]
        return replace(self, cells=sum(rows, ()), beside=row, face_down=None)

    def _take(self, index: int) -> State:
        square, token = self.squares[index], self.cells[index]
        if self.dog_to_move:
            raise IllegalMoveError("error.apples.dog-first")
        if token is None:
            raise IllegalMoveError("error.apples.empty", square=square)
        if index not in self.in_reach():
            raise IllegalMoveError("error.apples.out-of-line", square=square)
        if index == self.dog:
            raise IllegalMoveError("error.apples.guarded", square=square)
        basket = self._basket_after(index)
        baskets = (basket, self.baskets[1]) if self.turn == "A" else (self.baskets[0], basket)
        cells = (*self.cells[:index], None, *self.cells[index + 1 :])
        stranded = not any(cells[at] for at in in_line(self.width, self.height, index, None))
        result = judge(baskets, stranded)
        events = (*self.events, Event("take", self.turn, square, token))
        dog_moves = self.dog is not None and result is None
        turn = self.turn if dog_moves or result else other(self.turn)
        after = State(
            cells, self.width, index, None, baskets, turn, self.dog, dog_moves, result, None, events
        )
        return after._with_dog_to_move() if dog_moves else after

    def _basket_after(self, index: int) -> Basket:
        token = self.cells[index]
        assert token is not None
        green, red = self.baskets[self.turn == "B"]
        return (green + int(token[1]), red) if token[0] == "g" else (green, red + int(token[1]))

    def _dog_squares(self) -> list[int]:
        reach = self.in_reach()
        barred = (self.dog, reach[0] if len(reach) == 1 else None)
        return [index for index, token in enumerate(self.cells) if token and index not in barred]

    def _with_dog_to_move(self) -> State:
        """A dog with no token to go to leaves the game, and the turn ends."""
        if self._dog_squares():
            return self
        events = (*self.events, Event("dog-leaves", self.turn))
        return replace(self, dog=None, dog_to_move=False, turn=other(self.turn), events=events)

    def _move_dog(self, index: int) -> State:
        square = self.squares[index]
        if not self.dog_to_move:
            key = "error.apples.no-dog" if self.dog is None else "error.apples.take-first"
            raise IllegalMoveError(key)
        if self.cells[index] is None:
            raise IllegalMoveError("error.apples.dog-empty", square=square)
        if index == self.dog:
            raise IllegalMoveError("error.apples.dog-stays")
        if self.in_reach() == [index]:
            raise IllegalMoveError("error.apples.dog-only", square=square)
        events = (*self.events, Event("dog", self.turn, square))
        return replace(self, dog=index, dog_to_move=False, turn=other(self.turn), events=events)
