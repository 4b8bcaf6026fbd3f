"""A model of how people play, for the rivals' moves and for the chances that the coach gives."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from foxapple.apples.bots import mind
from foxapple.apples.rules.orchard import in_line
from foxapple.apples.rules.state import State
from foxapple.core.slicing import checkpoint

_UNCOMPILED_SIGHT = 2
"""Up to this sight Python is quick enough, so a beginner's rival never waits for a compiler."""


class Style(NamedTuple):
    """How many takes a player sees, and how much they care for room. See `mind`."""

    sight: float
    care: float


class Board:
    """A face-up, unfinished position, as the kernels read it."""

    def __init__(self, state: State) -> None:
        self._state = state
        tokens = sorted((cell[1], square, cell) for square, cell in enumerate(state.cells) if cell)
        self._squares = [square for _, square, _ in tokens]
        bits = [0] * len(state.cells)
        for number, square in enumerate(self._squares):
            bits[square] = 1 << number
        board = [0] * mind.BOARD_SIZE
        for number, (apples, square, cell) in enumerate(tokens):
            line = in_line(state.width, state.height, square, None)
            board[mind.LINE + number] = sum([bits[other] for other in line])
            board[mind.STEP + number] = int(apples) << 8 * (cell[0] == "g")
        board[mind.LINE + mind.PICKER] = sum([bits[square] for square in state.in_reach()])
        board[mind.TOKENS] = sum(bits)
        baskets = state.baskets if state.turn == "A" else state.baskets[::-1]
        board[mind.MINE], board[mind.THEIRS] = (256 * green + red for green, red in baskets)
        absent = mind.NEW_DOG if state.dog_to_move else mind.NO_DOG
        board[mind.DOG] = absent if state.dog is None else self._squares.index(state.dog)
        board[mind.PLACING] = int(state.dog_to_move)
        self._plain = board

    @cached_property
    def _array(self) -> Any:
        import numpy as np  # late, like the kernels: the first rivals need neither

        return np.array(self._plain, np.int64)

    def move(self, style: Style, seed: int) -> str:
        """Return the move of a player of this style. The `seed` has at most 32 bits."""
        if style.sight <= _UNCOMPILED_SIGHT:
            number = mind.choose(self._plain, *style, seed)
        else:
            from foxapple.apples.bots import kernels

            number = kernels.choose(self._array, *style, seed)
        return "@" * self._state.dog_to_move + self._state.squares[self._squares[number]]

    def chance(
        self, mover: Style, other: Style, games: int, move: str | None = None, seed: int = 0
    ) -> float:
        """Return the mover's share of `games` played from here, or after `move`. A draw is half."""
        from foxapple.apples.bots import kernels

        checkpoint()
        first = mind.ANY
        if move:
            first = self._squares.index(self._state.squares.index(move.removeprefix("@")))
        return kernels.play_out(self._array, first, *mover, *other, seed, games) / (2 * games)

    def chances(
        self, mover: Style, other: Style, games: int, moves: Sequence[str], seed: int = 0
    ) -> dict[str, float]:
        """Return the `chance` after each move. The dog's squares out of line all count as one."""
        state = self._state
        in_reach = {state.squares[square] for square in state.in_reach()}
        aside = [move for move in moves if move.removeprefix("@") not in in_reach]
        tried = [move for move in moves if move not in aside[1:]]
        found = {move: self.chance(mover, other, games, move, seed) for move in tried}
        return {move: found[move if move in found else aside[0]] for move in moves}
