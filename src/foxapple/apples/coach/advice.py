"""Advice before a move: a hint with its reason, and the answer to "Why not this one?"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from foxapple.apples.bots import strategy
from foxapple.apples.coach.faults import Line, sudden_loss
from foxapple.apples.coach.lines import bounded_search, line_from, why_worse
from foxapple.apples.coach.merits import why
from foxapple.apples.coach.words import joined, move_name, words
from foxapple.apples.rules.state import State, View
from foxapple.core.advice import Comparison, Hint
from foxapple.core.chance import Chance
from foxapple.core.state import require_turn
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

_CHOICE_WORK = 2_500_000
"""The most work for choosing among moves of equal value."""
_HINT_WORK = 8_000_000
"""Once the values have cost this much, the choice among equals gets no more."""


def hint(view: View, seed: int = 0) -> Hint:
    """Return a best move, a true reason for it, and the exact value of every legal move."""
    require_turn(view)
    if view.state is None:
        return Hint(Chance(seed, "apples", "None").choice(view.legal), words("row"))
    with bounded_search(view.state, 2 * strategy.EXACT_WORK) as search:
        move, values = _choose(search, view.state, seed)
        outcomes = {name: {"value": value} for name, value in values.items()}
        return Hint(move, why(search, view.state, move, values), outcomes)


def compare(view: View, move: str, seed: int = 0) -> Comparison:
    """Set a legal move against the hint's, with the line that follows each."""
    state = view.state
    if state is None:
        best = hint(view, seed).move
        return Comparison(move, best, words("row"), 0, (best,), (move,))
    with bounded_search(state, 2 * strategy.EXACT_WORK) as search:
        best, values = _choose(search, state, seed)
        reason = why(search, state, best, values) if move == best else None
        better, played = line_from(search, state, best), line_from(search, state, move)
    cost = values[best] - values[move]
    if cost:
        reason = why_worse(played, better, values[move], values[best])
    reason = reason or _as_good(played, better, values[move])
    return Comparison(move, best, reason, cost, better.moves, played.moves)


def _choose(search: Search, state: State, seed: int) -> tuple[str, dict[str, int]]:
    """Choose as the expert does, but with less work, since someone is waiting."""
    values, chance = search.move_values(state), Chance(seed, "apples", str(state))
    work = min(_CHOICE_WORK, _HINT_WORK - search.work)
    return strategy.best_valued(search, state, values, chance, work), values


def _as_good(played: Line, better: Line, value: int) -> Message:
    """Explain a move that is worth as much as the hint's."""
    name = move_name(better.start, better.move)
    if value == 0:
        return words("equal.draw")
    if value > 0:
        slower = len(played.takes) > len(better.takes) + 1
        return words("equal.slower", move=name) if slower else words("equal.win")
    if len(played.takes) < len(better.takes) and (cause := sudden_loss(played)):
        return joined(cause, words("equal.longer", move=name))
    return words("equal.loss")
