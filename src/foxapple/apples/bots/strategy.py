"""Choosing among moves of equal value: win soon, lose slowly, and leave room for a mistake."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from foxapple.apples.rules.state import State
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.chance import Chance
from foxapple.core.seats import Seat, other

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

EXACT_WORK = 60_000_000
"""Several times what the hardest deal needs. Only a typed orchard of small tokens needs more."""
PERSON_SIGHT = 3
"""How many takes a person is assumed to see: their own, the reply, and their own again."""

_CHOICE_WORK = 2_500_000
"""The work after which the expert settles for any sure win, or stops looking for traps."""
_TRAP_DEPTH = {False: 3, True: 2}
"""How many of the other's choices it looks ahead. A take and the dog's move are two."""
_LATER_MISTAKE = Fraction(1, 4)
"""The chance of a mistake beyond the look-ahead, so that a game still open beats a finished one."""


def expert_moves(search: Search, state: State) -> list[str]:
    """Return moves of the best value: the soonest win, or the likeliest to draw a mistake."""
    start = search.work
    try:
        with search.until(start + EXACT_WORK):
            value = search.value(state, state.turn)
            moves = [] if value > 0 else search.keeping(state, value)
    except OutOfWork:
        return _as_far_as_possible(search, state)
    if value > 0:
        with suppress(OutOfWork), search.until(start + _CHOICE_WORK):
            return [soonest_win(search, state, value)]
        return [_sure(search.witness(state, value))]
    with search.until(start + _CHOICE_WORK):
        depth = _TRAP_DEPTH[state.has_dog]
        return _trickiest(search, state, _safe_first(state, moves), value, depth)


def soonest_win(search: Search, state: State, value: int) -> str:
    """Return a move that gains `value`, which is in hand and above 0, in the fewest takes."""
    return _sure(search.witness(state, value, search.length(state, state.turn, value)))


def longest_defences(search: Search, state: State, moves: Sequence[str], target: int) -> list[str]:
    """Return those of `moves` that put off longest the other player's sure `target` points."""
    for within in reversed(range(search.length(state, other(state.turn), target))):
        lasting = search.keeping(state, 1 - target, within)
        if found := [move for move in moves if move in lasting]:
            return _safe_first(state, found)
    return list(moves)


def in_sight(search: Search, state: State, sight: int) -> list[str]:
    """Return the moves that look best to one who sees `sight` takes, and never gives up early."""
    value = search.value(state, state.turn, sight)
    if value < 0:
        return longest_defences(search, state, state.legal(), 1)
    return search.keeping(state, value, sight)


def appeal(state: State, move: str) -> int:
    """Return how readily a person picks a move. They like to take or guard small tokens."""
    square = state.squares.index(move.removeprefix("@"))
    token = state.cells[square]
    assert token is not None
    return 60 // int(token[1]) if square in state.in_reach() else 1


def natural_move(state: State, moves: Sequence[str], chance: Chance) -> str:
    """Draw one of `moves`, weighted by its appeal."""
    bounds = list(accumulate(appeal(state, move) for move in moves))
    drawn = chance.below(bounds[-1])
    return next(move for move, bound in zip(moves, bounds, strict=True) if drawn < bound)


def safe_takes(state: State) -> list[str]:
    """Return the legal takes that overfill no basket."""
    return [take for take in state.legal() if not state.overflows(take)]


def _sure(witness: str | None) -> str:
    assert witness is not None
    return witness


def _safe_first(state: State, moves: Sequence[str]) -> list[str]:
    return [move for move in moves if not state.overflows(move)] or list(moves)


def _as_far_as_possible(search: Search, state: State) -> list[str]:
    """Return the best moves at the longest sight that a share of the work allows."""
    moves = list(state.legal())
    with suppress(OutOfWork), search.until(search.work + EXACT_WORK // 4):
        for sight in range(1, len(state.cells)):
            if (value := search.value(state, state.turn, sight)) > 0:
                return search.keeping(state, value, sight)
            moves = _safe_first(state, search.keeping(state, value, sight))
    return moves


def _trickiest(search: Search, state: State, moves: list[str], value: int, most: int) -> list[str]:
    """Return the `moves` after which a person most likely errs, as deep as the work allows."""
    if len(moves) == 1:
        return moves
    best = moves
    with suppress(OutOfWork):
        for depth in range(1, most + 1):
            odds = {m: _mistake(search, state.play(m), state.turn, value, depth) for m in moves}
            best = [move for move in moves if odds[move] == max(odds.values())]
    return best


def _mistake(search: Search, state: State, expert: Seat, value: int, depth: int) -> Fraction:
    """Return the chance that the other player gives value away in their next `depth` choices.

    The expert stands at `value` and keeps it. The other picks by appeal among
    the moves that look best to a person. Fractions keep the choice the same on every platform.
    """
    if state.result:
        return Fraction(0)
    if depth == 0:
        return _LATER_MISTAKE
    if state.turn == expert:
        moves = search.keeping(state, value)
        return max(_mistake(search, state.play(move), expert, value, depth) for move in moves)
    weights = {move: appeal(state, move) for move in in_sight(search, state, PERSON_SIGHT)}
    sound = search.keeping(state, -value)
    total = Fraction(0)
    for move, weight in weights.items():
        odds = _mistake(search, state.play(move), expert, value, depth - 1) if move in sound else 1
        total += weight * odds
    return total / sum(weights.values())
