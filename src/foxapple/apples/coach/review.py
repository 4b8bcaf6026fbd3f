"""A verdict on each move of a game: by exact values, and by the chances of people."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from foxapple.apples.bots import strategy
from foxapple.apples.bots.levels import style_of
from foxapple.apples.bots.people import Board, Style
from foxapple.apples.coach.habits import idea_missed
from foxapple.apples.coach.lines import bounded_search
from foxapple.apples.coach.study import Study
from foxapple.apples.coach.words import joined, move_name, outcome_name, words
from foxapple.apples.rules.state import State
from foxapple.core.advice import MIDDLING, Grade, Verdict, mark_turning
from foxapple.core.record import Record
from foxapple.core.seats import resigner

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

_HARD = 5
"""A move is hard if a short-sighted player would find one as good under once in this many."""
_GAMES = {False: 1000, True: 240}
"""By whether there is a dog: the games that a position's chance is counted from."""


def review(record: Record, level: str = MIDDLING) -> list[Verdict]:
    """Judge each move.

    In a finished game the last move that changed the exact outcome is the decisive one. A move
    is charged with the chance that fell across it only if the coach knows a better one.
    """
    states = cast("tuple[State, ...]", record.states)
    style = style_of(level, states[0])
    chances = [_chance(state, style) for state in states]
    verdicts = []
    with bounded_search(states[0], 6 * strategy.EXACT_WORK) as search:
        for number, move in enumerate(record.moves, 1):
            found = (_resignation if resigner(move) else _judge)(search, states[number - 1], move)
            fall = (chances[number - 1] - chances[number]) * (1 if found.seat == "A" else -1)
            lost = round(max(0, fall), 3) if found.better or resigner(move) else 0
            verdicts.append(replace(found, number=number, chance=chances[number], chance_lost=lost))
    if states[-1].result and (mistakes := [each for each in verdicts if each.verdict == "mistake"]):
        verdicts[mistakes[-1].number - 1] = replace(mistakes[-1], verdict="decisive")
    return mark_turning(verdicts)


def _chance(state: State, style: Style) -> float:
    """Return seat A's share of the games from here between two players of this style."""
    if state.result:
        return {"A": 1.0, "B": 0.0, None: 0.5}[state.result.winner]
    if state.face_down:
        return 0.5
    chance = Board(state).chance(style, style, _GAMES[state.has_dog])
    return round(chance if state.turn == "A" else 1 - chance, 3)


def _judge(search: Search, state: State, move: str) -> Verdict:
    study = Study(search, state)
    opinion, value = study.opinion(move), study.value_of(move)
    standing, cost = value if state.turn == "A" else -value, study.value - value
    found = Verdict(0, state.turn, move, "good", opinion.reason, standing, cost)
    if opinion.worse:
        return replace(
            found,
            verdict=_grade(study.value, value) if cost else "good",
            better=study.best,
            line=study.line(study.best).moves,
            played_line=study.line(move).moves,
            idea=idea_missed(opinion.reason),
        )
    if strategy.safe_takes(state) in ([], [move]):
        return replace(found, verdict="forced")
    if move == study.best:
        return replace(found, verdict="best", praise=value >= 0 and _is_hard(study))
    return replace(found, verdict="best" if value >= 0 and not study.is_slower(move) else "good")


def _resignation(search: Search, state: State, move: str) -> Verdict:
    seat = state.mover(move)
    found = Verdict(0, seat, move, "good", words("review.resigned"), -2 if seat == "A" else 2)
    if state.face_down or (before := search.value(state, seat)) == -2:
        return found
    reason = words(f"review.resigned-{outcome_name(before)}")
    found = replace(found, verdict=_grade(before, -2), reason=reason, cost=before + 2)
    if seat != state.turn:
        return found
    study = Study(search, state)
    reason = joined(reason, words("review.better", move=move_name(state, study.best)))
    line = study.line(study.best).moves
    return replace(found, reason=reason, better=study.best, line=line, played_line=(move,))


def _grade(before: int, after: int) -> Grade:
    return "slip" if before * after > 0 else "mistake" if before != after else "good"


def _is_hard(study: Study) -> bool:
    """Whether the most natural move spoils the game, and so do most plausible ones."""
    search, state = study.search, study.state
    plausible = strategy.in_sight(search, state, strategy.PERSON_SIGHT)
    appeal = {move: strategy.appeal(state, move) for move in plausible}
    if max(appeal.values()) <= strategy.appeal(state, study.best):
        return False
    found = 0
    for move in sorted(appeal, key=appeal.__getitem__, reverse=True):
        if search.gains(state.play(move), state.turn, min(study.value, 1)):
            found += appeal[move]
            if appeal[move] == max(appeal.values()) or _HARD * found >= sum(appeal.values()):
                return False
    return True
