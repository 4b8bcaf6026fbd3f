"""The rules of 22 Apples: a position, and what each kind of move does to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from foxapple.apples.rules.orchard import GOAL, in_line, square_names
from foxapple.apples.rules.outcome import Basket, Event, Result, judge
from foxapple.core.errors import IllegalMoveError
from foxapple.core.seats import Seat, other


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The pieces and whose turn it is. `State` adds the notation, the views and the pictures."""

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
    faces: tuple[str, ...] | None = field(default=None, compare=False)
    """All eight brown tokens, if they are the players' own. Kept until the first take."""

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
    def has_dog(self) -> bool:
        return self.dog_to_move or self.dog is not None

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return () if self.result else (self.first if self.face_down else self.turn,)

    def in_reach(self) -> list[int]:
        """Return the squares of the tokens in line with the picker, the dog's included."""
        line = in_line(self.width, self.height, self.picker, self.beside)
        return [index for index in line if self.cells[index]]

    def overflows(self, move: str) -> bool:
        """Return whether a legal move is a take that overfills a basket."""
        if self.dog_to_move or self.face_down:
            return False
        return max(self.basket_after(self.squares.index(move))) > GOAL

    def choose_row(self, row: int) -> Self:
        """Put the picker beside a row of the long orchard, and turn the tokens face up."""
        if not self.face_down:
            raise IllegalMoveError("error.apples.row-chosen")
        if not 0 <= row < self.height:
            raise IllegalMoveError("error.apples.no-row", rows=self.height)
        rows = [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]
        if self.face_down == "prepared" and self.beside is not None:
            rows[row], rows[self.beside] = rows[self.beside], rows[row]
        return replace(self, cells=sum(rows, ()), beside=row, face_down=None)

    def take(self, index: int) -> Self:
        """Move the picker to a square, and put its token into the mover's basket."""
        square, token = self.squares[index], self.cells[index]
        if self.dog_to_move:
            raise IllegalMoveError("error.apples.dog-first")
        if token is None:
            raise IllegalMoveError("error.apples.empty", square=square)
        if index not in self.in_reach():
            raise IllegalMoveError("error.apples.out-of-line", square=square)
        if index == self.dog:
            raise IllegalMoveError("error.apples.guarded", square=square)
        basket = self.basket_after(index)
        baskets = (basket, self.baskets[1]) if self.turn == "A" else (self.baskets[0], basket)
        cells = (*self.cells[:index], None, *self.cells[index + 1 :])
        stranded = not any(cells[at] for at in in_line(self.width, self.height, index, None))
        result = judge(baskets, stranded)
        events = (*self.events, Event("take", self.turn, square, token))
        dog_moves = self.dog is not None and result is None
        turn = self.turn if dog_moves or result else other(self.turn)
        after = type(self)(
            cells, self.width, index, None, baskets, turn, self.dog, dog_moves, result, None, events
        )
        return after.with_stuck_dog_removed() if dog_moves else after

    def basket_after(self, index: int) -> Basket:
        """Return the mover's apples after taking the token on a square."""
        token = self.cells[index]
        assert token is not None
        green, red = self.baskets[self.turn == "B"]
        return (green + int(token[1]), red) if token[0] == "g" else (green, red + int(token[1]))

    def dog_squares(self) -> list[int]:
        """Return the squares that the dog may go to."""
        reach = self.in_reach()
        barred = (self.dog, reach[0] if len(reach) == 1 else None)
        return [index for index, token in enumerate(self.cells) if token and index not in barred]

    def with_stuck_dog_removed(self) -> Self:
        """If the dog is to move but has no token to go to, take it away and end the turn."""
        if self.dog_squares():
            return self
        events = (*self.events, Event("dog-leaves", self.turn))
        return replace(self, dog=None, dog_to_move=False, turn=other(self.turn), events=events)

    def move_dog(self, index: int) -> Self:
        """Put the dog on a token, which ends the turn."""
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
