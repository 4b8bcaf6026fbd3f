"""22 Apples, solved exactly. Numba loads with the first search, not with this module.

What makes it quick:

- A search asks only whether the mover can make sure of a target, likeliest answer first.
- Masks give the tokens that fit a pair of baskets, and the squares in line with them. So takes that
  end the game within three takes are settled without being played.
- The dog is no part of a node. A search returns the squares on which the dog would stop the mover,
  so one tree serves all its placements. The best take is searched last: if all others fail, the dog
  on it stops the mover, and the largest subtree is skipped.
- Ordering favours small tokens, few safe replies and a threat of 11 and 11. Its weights were fitted
  to the sizes of whole searches, and affect only speed.
- Kernels release the interpreter's lock, so several jobs are threads that share the memo's space.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING

from foxapple.apples.rules.state import State
from foxapple.apples.solver.limits import TABLE_BYTES, StoppedError
from foxapple.core.errors import IllegalMoveError
from foxapple.core.parsing import Json, read_number

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

__all__ = ["Solution", "StoppedError", "solve", "solve_many"]


@dataclass(frozen=True, slots=True)
class Solution:
    """The series points that the side to act gains under best play, from -2 to 2.

    `move` gains them; a finished game has none. `moves` gives each legal move's value, if that was
    asked for. `nodes` counts the positions searched.
    """

    value: int
    move: str | None
    moves: Mapping[str, int] | None = None
    nodes: int = 0

    def to_json(self) -> Json:
        moves = {} if self.moves is None else {"moves": dict(self.moves)}
        return {"value": self.value, "move": self.move} | moves


def solve(
    position: State | str, all_moves: bool = False, stop: threading.Event | None = None
) -> Solution:
    """Solve a position of any variant. Setting `stop` from another thread raises `StoppedError`.

    >>> found = solve("P,g5,.,.,./r3,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. 6,11 0,0 A -", True)
    >>> found.value, found.move, found.moves
    (2, 'b1', {'b1': 2, 'a2': -1})
    """
    return _solve(position, all_moves, stop, TABLE_BYTES)


def solve_many(
    positions: Iterable[State | str], all_moves: bool = False, jobs: int = 1
) -> Iterator[Solution]:
    """Solve a stream of positions on `jobs` cores, in order, reading only a little ahead.

    A bad position raises its error after the answers that come before it.
    """
    if read_number("jobs", jobs, 1, 1024) == 1:
        return (solve(position, all_moves) for position in positions)
    return _solve_in_threads(iter(positions), all_moves, jobs)


def open_search(
    state: State, stop: threading.Event | None = None, table_bytes: int = TABLE_BYTES
) -> Search:
    """Return a search of this position and those that follow it. The first one loads Numba."""
    from foxapple.apples.solver.search import Search

    return Search(state, stop, table_bytes)


def _solve(
    position: State | str, all_moves: bool, stop: threading.Event | None, table_bytes: int
) -> Solution:
    state = State.parse(position) if isinstance(position, str) else position
    if state.face_down and not state.result:
        raise IllegalMoveError("error.apples.row-first")
    search = open_search(state, stop, table_bytes)
    value = search.value(state, state.turn)
    moves = search.move_values(state) if all_moves else None
    return Solution(value, _best(search, state, value), moves, search.nodes)


def _best(search: Search, state: State, value: int) -> str | None:
    """Return a move worth `value`, and an overflow only if nothing else is."""
    if state.result:
        return None
    if value == -2:
        return state.legal()[0]
    move = search.witness(state, value)
    if move and state.overflows(move):
        safe = (take for take in state.legal() if not state.overflows(take))
        return next((take for take in safe if search.gains(state.play(take), state.turn, -1)), move)
    return move


def _solve_in_threads(
    positions: Iterator[State | str], all_moves: bool, jobs: int
) -> Iterator[Solution]:
    """Solve in threads, which is enough since the kernels let go of the interpreter's lock."""
    stop = threading.Event()
    pending: deque[Future[Solution]] = deque()
    pool = ThreadPoolExecutor(jobs, "solver")
    try:
        while True:
            try:
                position = next(positions)
            except StopIteration:
                break
            except Exception:
                yield from map(_awaited, pending)
                raise
            pending.append(pool.submit(_solve, position, all_moves, stop, TABLE_BYTES // jobs))
            while pending and (pending[0].done() or len(pending) > 16 * jobs):
                yield _awaited(pending.popleft())
        yield from map(_awaited, pending)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _awaited(future: Future[Solution]) -> Solution:
    while not wait([future], timeout=0.1).done:  # Windows notices Ctrl-C only between waits.
        pass
    return future.result()
