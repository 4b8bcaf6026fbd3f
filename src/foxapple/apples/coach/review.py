"""A verdict on each move of a game. Every sentence speaks of the position before its move."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from foxapple.apples.bots import strategy
from foxapple.apples.coach.board import is_fresh_deal
from foxapple.apples.coach.lines import STEP_WORK, bounded_search, line_from, why_worse
from foxapple.apples.coach.words import first_key, joined, move_name, outcome_name, piece, words
from foxapple.apples.rules.state import State
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.advice import Verdict
from foxapple.core.record import Record
from foxapple.core.seats import resigner
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

_HARD = 5
"""A move is hard if a short-sighted player would find one as good under once in this many."""


def review(record: Record, seed: int = 0) -> list[Verdict]:
    """Judge each move. The values are exact, so the seed changes nothing.

    In a finished game the last move that changed the outcome is the decisive one. If none did, the
    deal decided the game.
    """
    states = cast("tuple[State, ...]", record.states)
    with bounded_search(states[0], 6 * strategy.EXACT_WORK) as search:
        verdicts = [
            _judge(search, number, states[number - 1], move)
            for number, move in enumerate(record.moves, 1)
        ]
    if not states[-1].result:
        return verdicts
    if mistakes := [found for found in verdicts if found.verdict == "mistake"]:
        verdicts[mistakes[-1].number - 1] = replace(mistakes[-1], verdict="decisive")
    elif is_fresh_deal(states[0]):
        for found in [found for found in verdicts if first_key(found.reason) == "review.lost"][:1]:
            verdicts[found.number - 1] = replace(found, reason=words("review.deal"))
    return verdicts


def _judge(search: Search, number: int, state: State, move: str) -> Verdict:
    seat, after = state.mover(move), state.play(move)
    now = search.value(after, seat)
    # Before the row is chosen nobody can know the value.
    before = now if state.face_down else search.value(state, seat)
    standing, cost = now if seat == "A" else -now, before - now
    plain = Verdict(number, seat, move, "good", words("review.resigned"), standing, cost)
    if cost == 0:
        return plain if resigner(move) else _sound(search, state, plain, now)

    flawed = replace(plain, verdict="slip" if before * now > 0 else "mistake")
    resigned = words(f"review.resigned-{outcome_name(before)}")
    if seat != state.turn:
        return replace(flawed, reason=resigned)
    better = line_from(search, state)
    flawed = replace(flawed, better=better.move, line=better.moves)
    if resigner(move):
        reason = joined(resigned, words("review.better", move=move_name(state, better.move)))
        return replace(flawed, reason=reason, played_line=(move,))
    played = line_from(search, state, move)
    return replace(flawed, reason=why_worse(played, better, now, before), played_line=played.moves)


def _sound(search: Search, state: State, plain: Verdict, value: int) -> Verdict:
    """Judge a move that gave nothing away."""
    move, safe = plain.move, strategy.safe_takes(state)
    if state.legal() == (move,):
        return replace(plain, verdict="forced", reason=words("review.only-move"))
    if safe == [move]:
        return replace(plain, verdict="forced", reason=words("review.only-fit"))
    if not safe:
        return replace(plain, verdict="forced", reason=words("review.doomed"))
    if value < 0:
        return replace(plain, reason=words("review.lost"))
    sound = search.keeping(state, min(value, 1))
    if sound == [move]:
        key = f"only-{outcome_name(value)}"
    else:
        key = _speed(search, state, move, value) if value else "draw"
    grade = replace(plain, verdict="good" if key in ("slower", "keeps") else "best")
    if praise := _praise(search, state, move, sound):
        return replace(grade, reason=joined(words(f"review.{key}"), praise), praise=True)
    return replace(grade, reason=words(f"review.{key}"))


def _speed(search: Search, state: State, move: str, value: int) -> str:
    """Return the key that says whether a winning move is a quickest one."""
    with suppress(OutOfWork), search.until(search.work + 4 * STEP_WORK):
        later = search.length(state, state.turn, value) - (not state.dog_to_move)
        return "soonest" if search.gains(state.play(move), state.turn, value, later) else "slower"
    return "keeps"


def _praise(search: Search, state: State, move: str, sound: list[str]) -> Message | None:
    """Say why a move was hard to find: the one that looks natural would have spoilt the game."""
    plausible = strategy.in_sight(search, state, strategy.PERSON_SIGHT)
    appeal = {choice: strategy.appeal(state, choice) for choice in plausible}
    lure = max(appeal, key=appeal.__getitem__)
    found = sum(appeal.get(choice, 0) for choice in sound)
    if lure in sound or appeal[lure] <= strategy.appeal(state, move):
        return None
    if _HARD * found >= sum(appeal.values()):
        return None
    return words("praise.dog" if state.dog_to_move else "praise.take", piece=piece(state, lure))
