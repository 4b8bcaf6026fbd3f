"""Questions about one deal, answered by the kernels and remembered."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np

from foxapple.apples.rules.orchard import in_line
from foxapple.apples.rules.state import State
from foxapple.apples.solver import kernels
from foxapple.apples.solver.limits import TABLE_BYTES, OutOfWork, StoppedError
from foxapple.core.seats import Seat
from foxapple.core.slicing import checkpoint
from foxapple.kernel.arguments import Ints

_SLICE = 1 << 18
"""Nodes between two checkpoints: a hundredth of a second or two."""
_QUESTION = 600
"""What a question's Python costs, in nodes."""
_FIRST_TABLE = {False: 1 << 10, True: 1 << 14}
_EARLY = {False: 17, True: 27}
"""By whether there is a dog: the transposition table's first size, and its `early`."""
_LONG = 1 << 25
"""The nodes after which a search is long, and remembers later positions too."""
_NO_LIMIT = 1 << 62


class Search:
    """Exact answers about a face-up position and every position that can follow it.

    A `target` is series points, from -1 to 2. With `within`, a game that is still open after that
    many takes counts as drawn. Not for sharing between threads.
    """

    def __init__(
        self, root: State, stop: threading.Event | None = None, table_bytes: int = TABLE_BYTES
    ) -> None:
        self.nodes = 0
        self._questions = 0
        self._limit = _NO_LIMIT
        self._stop = stop
        self._table_bytes = table_bytes
        self._transpositions: dict[bool, Ints] = {}
        self._stack = np.zeros(kernels.STACK_SIZE, np.int64)
        self._takes: dict[tuple[int, ...], int] = {}
        self._dogs: dict[tuple[int, ...], tuple[int, int]] = {}
        self._lookup = _lines(root.width, root.height, root.beside).copy()
        steps = [int(cell[1]) << 4 * (cell[0] == "g") if cell else 0 for cell in root.cells]
        self._lookup[kernels.STEP : kernels.STEP + len(steps)] = steps
        kernels.fill_lookup(self._lookup)

    @property
    def work(self) -> int:
        """The effort so far, in nodes. Unlike time, it is the same on every machine."""
        return self.nodes + _QUESTION * self._questions

    @contextmanager
    def until(self, work: int) -> Iterator[None]:
        """Within this block, questions raise `OutOfWork` once `self.work` has reached `work`."""
        outer, self._limit = self._limit, min(self._limit, work)
        try:
            yield
        finally:
            self._limit = outer

    def gains(self, state: State, seat: Seat, target: int, within: int | None = None) -> bool:
        """Whether `seat` can make sure of `target` points."""
        if state.result:
            sign = 1 if state.result.winner == seat else -1
            return sign * state.result.points >= target
        if within == 0 or not -1 <= target <= 2:
            return target <= 0
        if seat != state.turn:
            return self.witness(state, 1 - target, within) is None
        return self.witness(state, target, within) is not None

    def value(self, state: State, seat: Seat, within: int | None = None) -> int:
        """The points that `seat` gains under best play."""
        # Ask first what the likely winner can gain: one who has picked less, or picks second.
        apples = [sum(basket) for basket in state.baskets]
        mine, theirs = apples if seat == "A" else apples[::-1]
        value = int(mine < theirs or (mine == theirs and seat != state.first))
        if self.gains(state, seat, value, within):
            while self.gains(state, seat, value + 1, within):
                value += 1
            return value
        while not self.gains(state, seat, value - 1, within):
            value -= 1
        return value - 1

    def witness(self, state: State, target: int, within: int | None = None) -> str | None:
        """Some move that makes sure of `target` points, in an unfinished game."""
        names = state.squares
        if state.dog_to_move:
            places = sum(1 << names.index(move[1:]) for move in state.legal())
            found = self._stoppers(self._node(state, 1 - target, within), places)
            return f"@{names[found.bit_length() - 1]}" if found else None
        node = self._node(state, target, within)
        question = (*node, -1 if state.dog is None else state.dog)
        if question not in self._takes:
            if state.dog is None:
                self._takes[question] = self._run(node, 0)
            else:
                stopped = self._run(node, 1 << state.dog)
                self._takes[question] = 0 if stopped else int(self._stack[kernels.WITNESS])
        found = self._takes[question]
        return names[found.bit_length() - 1] if found else None

    def keeping(self, state: State, target: int, within: int | None = None) -> list[str]:
        """Every move that makes sure of `target` points, in the order of `state.legal()`."""
        legal = state.legal()
        if within == 0 or not -1 <= target <= 2:
            return list(legal) if target <= 0 else []
        if not state.dog_to_move:
            later = None if within is None else within - 1
            return [m for m in legal if self.gains(state.play(m), state.turn, target, later)]
        bits = {move: 1 << state.squares.index(move[1:]) for move in legal}
        node, unknown = self._node(state, 1 - target, within), sum(bits.values())
        while unknown and (found := self._stoppers(node, unknown)):
            unknown &= ~found
        return [move for move, bit in bits.items() if not bit & unknown]

    def first(
        self, state: State, moves: Sequence[str], target: int, within: int | None = None
    ) -> str:
        """The first of `moves` that makes sure of `target` points. One of them must."""
        if not state.dog_to_move or target < -1:
            later = None if within is None else within - 1
            return next(m for m in moves if self.gains(state.play(m), state.turn, target, later))
        bits = [1 << state.squares.index(move[1:]) for move in moves]
        node = self._node(state, 1 - target, within)
        while bits and (found := self._stoppers(node, sum(bits))):  # ask only about earlier ones
            del bits[next(at for at, bit in enumerate(bits) if bit & found) :]
        return moves[len(bits)]

    def move_values(self, state: State, within: int | None = None) -> dict[str, int]:
        """What each legal move brings the side to act."""
        if not state.dog_to_move:
            later = None if within is None else within - 1
            return {m: self.value(state.play(m), state.turn, later) for m in state.legal()}
        values = dict.fromkeys(state.legal(), -2)
        for target in range(-1, self.value(state, state.turn, within) + 1):
            values |= dict.fromkeys(self.keeping(state, target, within), target)
        return values

    def length(self, state: State, seat: Seat, target: int) -> int:
        """How many takes `seat` needs, both sides' counted, for a win that it has in hand."""
        takes = range(len(state.cells) + 1)
        return next(within for within in takes if self.gains(state, seat, target, within))

    def _node(self, state: State, target: int, within: int | None) -> tuple[int, ...]:
        """Return the stack's entries from TOKENS to LEFT, for whoever takes next."""
        self._questions += 1
        self._check()
        tokens = sum([1 << square for square, cell in enumerate(state.cells) if cell])
        at = kernels.OUTSIDE if state.picker is None else state.picker
        mine, theirs = state.baskets if state.first == "A" else state.baskets[::-1]
        left = tokens.bit_count() if within is None else min(within, tokens.bit_count())
        return tokens, at, 16 * mine[0] + mine[1], 16 * theirs[0] + theirs[1], target, left

    def _stoppers(self, node: tuple[int, ...], places: int) -> int:
        """Some of the `places` on which the dog stops the taker; 0 only if none does."""
        stopping, harmless = self._dogs.get(node, (0, 0))
        if not places & stopping and places & ~harmless:
            found = self._run(node, places & ~harmless)
            stopping, harmless = stopping | found, harmless if found else harmless | places
            self._dogs[node] = stopping, harmless
        return places & stopping

    def _run(self, node: tuple[int, ...], dogs: int) -> int:
        """Run a kernel to its answer in slices, growing its transposition table as it goes."""
        dog = dogs != 0
        search = kernels.search_with_dog if dog else kernels.search
        if dog not in self._transpositions:
            self._transpositions[dog] = np.zeros(_FIRST_TABLE[dog], np.int64)
        self._stack[: kernels.NODES + 1] = (*node, dogs, 0, self.nodes)
        while True:
            table = self._transpositions[dog]
            if 8 * len(table) < self.nodes and 2 * table.nbytes <= self._table_bytes:
                table = self._transpositions[dog] = np.tile(table, 2)
            early = _EARLY[dog] + (7 if self.nodes > _LONG else 0)
            answer = search(self._lookup, self._stack, table, early, _SLICE)
            self.nodes = int(self._stack[kernels.NODES])
            if answer != kernels.PAUSED:
                return answer
            self._check()

    def _check(self) -> None:
        checkpoint()
        if self._stop is not None and self._stop.is_set():
            raise StoppedError("error.apples.stopped")
        if self.work >= self._limit:
            raise OutOfWork


@cache
def _lines(width: int, height: int, beside: int | None) -> Ints:
    """Return a look-up array that holds only what each square is in line with."""
    lookup = np.zeros(kernels.LOOKUP_SIZE, np.int64)
    for picker in (*range(width * height), None):
        line = sum(1 << square for square in in_line(width, height, picker, beside))
        lookup[kernels.LINE + (kernels.OUTSIDE if picker is None else picker)] = line
    return lookup
