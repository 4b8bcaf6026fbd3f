"""Advice before a move: a hint with its reason, and the answer to "Why not this one?"."""

from __future__ import annotations

from foxapple.apples.bots import strategy
from foxapple.apples.coach.lines import bounded_search
from foxapple.apples.coach.study import Study
from foxapple.apples.coach.words import words
from foxapple.apples.rules.state import View
from foxapple.core.advice import Comparison, Hint
from foxapple.core.chance import Chance
from foxapple.core.state import require_turn


def hint(view: View, seed: int = 0) -> Hint:
    """Return the coach's move, a true reason for it, and the exact value of every legal move."""
    require_turn(view)
    if view.state is None:
        return Hint(Chance(seed, "apples", "None").choice(view.legal), words("row"))
    with bounded_search(view.state, 2 * strategy.EXACT_WORK) as search:
        study = Study(search, view.state)
        outcomes = {
            move: {"value": value} for move, value in search.move_values(view.state).items()
        }
        return Hint(study.best, study.opinion(study.best).reason, outcomes)


def compare(view: View, move: str, seed: int = 0) -> Comparison:
    """Set a legal move against the hint's, with the line that follows each."""
    if view.state is None:
        best = hint(view, seed).move
        return Comparison(move, best, words("row"), 0, (best,), (move,))
    with bounded_search(view.state, 2 * strategy.EXACT_WORK) as search:
        study = Study(search, view.state)
        reason, cost, gap = study.opinion(move)
        lines = study.line(study.best).moves, study.line(move).moves
        return Comparison(move, study.best, reason, cost, *lines, gap)
