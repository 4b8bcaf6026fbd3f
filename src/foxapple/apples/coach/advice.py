"""The coach: a hint with its reason, and a verdict on each move of a game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from foxapple.apples.bots import strategy
from foxapple.apples.coach.reasons import fault, joined, move_name, why, words
from foxapple.apples.rules.state import State, View
from foxapple.apples.solver import open_search
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.advice import Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError
from foxapple.core.record import Record
from foxapple.core.seats import Seat, resigner
from foxapple.core.state import require_turn

if TYPE_CHECKING:
    from foxapple.apples.solver.search import Search

_STANDINGS = {1: "win", 0: "draw", -1: "loss"}


def hint(view: View, seed: int = 0) -> Hint:
    """The expert's move, a true reason for it, and the exact value of every legal move."""
    require_turn(view)
    state, chance = view.state, Chance(seed, "apples", str(view.state))
    if state is None:
        return Hint(chance.choice(view.legal), words("row"))
    with _bounded(state, 2 * strategy.EXACT_WORK) as search:
        move = strategy.expert_move(search, state, chance)
        outcomes = {name: {"value": value} for name, value in search.move_values(state).items()}
        return Hint(move, why(search, state, move), outcomes)


def review(record: Record, seed: int = 0) -> list[Verdict]:
    """A verdict on each move. The values are exact, so the seed changes nothing.

    In a finished game the last move that changed the outcome is the decisive one. If none did, the
    deal decided the game.
    """
    states = cast("tuple[State, ...]", record.states)
    with _bounded(states[0], 6 * strategy.EXACT_WORK) as search:
        verdicts = [
            _judge(search, number, states[number - 1], move)
            for number, move in enumerate(record.moves, 1)
        ]
    mistakes = [index for index, found in enumerate(verdicts) if found.verdict == "mistake"]
    if mistakes and states[-1].result:
        last = verdicts[mistakes[-1]]
        verdicts[mistakes[-1]] = replace(last, verdict="decisive")
    return verdicts


@contextmanager
def _bounded(state: State, work: int) -> Iterator[Search]:
    """A search that gives up, rather than hold a table for minutes on a contrived position."""
    search = open_search(state)
    try:
        with search.until(work):
            yield search
    except OutOfWork:
        raise FoxappleError("error.apples.too-deep") from None


def _judge(search: Search, number: int, state: State, move: str) -> Verdict:
    seat, after = state.mover(move), state.play(move)
    now = search.value(after, seat)
    # Before the row is chosen nobody can know the value.
    before = now if state.face_down else search.value(state, seat)
    standing, cost = now if seat == "A" else -now, before - now
    plain = Verdict(number, seat, move, "good", words("review.resigned"), standing, cost)
    if cost == 0:
        return plain if resigner(move) else _sound(search, state, plain, now)

    was, became = _STANDINGS[_sign(before)], _STANDINGS[_sign(now)]
    reason = words(f"review.{was}-to-{became}")
    line: tuple[str, ...] = ()
    if resigner(move):
        reason = words(f"review.resigned-{was}")
    elif plainly := fault(search, state, move):
        reason = joined(plainly, reason)
    if seat == state.turn:
        line = tuple(strategy.best_line(search, state))
        reason = joined(reason, words("review.better", move=move_name(state, line[0])))
    flawed = replace(plain, reason=reason, better=next(iter(line), None), line=line)
    return replace(flawed, verdict="slip" if was == became else "mistake")


def _sound(search: Search, state: State, plain: Verdict, value: int) -> Verdict:
    """The verdict on a move that gave nothing away."""
    move, seat = plain.move, plain.seat
    if state.legal() == (move,):
        return replace(plain, verdict="forced", reason=words("review.only-move"))
    if strategy.safe_takes(state) == [move]:
        return replace(plain, verdict="forced", reason=words("review.only-fit"))
    if not strategy.safe_takes(state):
        return replace(plain, verdict="forced", reason=words("review.doomed"))
    if value < 0:
        return replace(plain, reason=words("review.lost"))
    outcome = _STANDINGS[_sign(value)]
    if search.keeping(state, min(value, 1)) == [move]:
        return replace(plain, verdict="best", reason=words(f"review.only-{outcome}"))
    if value == 0:
        return replace(plain, verdict="best", reason=words("review.draw"))
    if _soonest(search, state, seat, move, value):
        return replace(plain, verdict="best", reason=words("review.soonest"))
    return replace(plain, reason=words("review.slower"))


def _soonest(search: Search, state: State, seat: Seat, move: str, value: int) -> bool:
    later = search.length(state, seat, value) - (not state.dog_to_move)
    return search.gains(state.play(move), seat, value, later)


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)
