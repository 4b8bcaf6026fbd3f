"""The Duet's coach: hints, previews and reviews, each from what one seat could know."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from foxapple.core.advice import Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import other, resigner
from foxapple.core.slicing import checkpoint
from foxapple.core.state import require_turn
from foxapple.duet.coach.reasons import explain, regret
from foxapple.duet.rules.memory import moment
from foxapple.duet.rules.state import State
from foxapple.duet.rules.view import View
from foxapple.duet.search.forecast import Forecast
from foxapple.locales import Message

# What a move may cost, as a chance to win, and still be called best, good, or only a slip.
_BEST, _GOOD, _SLIP = 0.005, 0.05, 0.12
_DECISIVE = 0.2


def hint(view: View, seed: int) -> Hint:
    """The move that the coach would make, why, and a forecast for each legal move."""
    require_turn(view)
    forecasts = _forecasts(view, seed)
    move = next(iter(forecasts))
    moves = {legal: forecasts[legal].to_json() for legal in view.legal}
    return Hint(move, explain(view, move, forecasts, sound=True), moves)


def review(record: Record, seed: int) -> list[Verdict]:
    """A verdict on every move, by what its player knew, so that bad luck is never a mistake."""
    verdicts = []
    for number, move in enumerate(record.moves, 1):
        checkpoint()
        before, after = record.states[number - 1 : number + 1]
        assert isinstance(before, State) and isinstance(after, State)
        verdict = _judge(number, before, move, seed)
        verdicts.append(
            replace(verdict, standing=float(after.result.won)) if after.result else verdict
        )
    result = record.state.result
    if result and "A" not in result.winners and verdicts:
        worst = max(verdicts, key=lambda verdict: verdict.cost)
        if worst.cost >= _DECISIVE:
            verdicts[worst.number - 1] = replace(worst, verdict="decisive")
    return verdicts


def _forecasts(view: View, seed: int, played: str | None = None) -> dict[str, Forecast]:
    from foxapple.duet.search.analysis import COACHING, analyse

    return analyse(view, Chance(seed, "duet", *moment(view)), COACHING, played)


def _standing(state: State, move: str, forecast: Forecast, seed: int) -> float:
    """The chart follows the real cards, or it would zigzag between the two seats' beliefs."""
    from foxapple.duet.search.analysis import hindsight

    if state.phase == "forest":
        return forecast.chance
    seat = state.mover(move)
    return hindsight(state.view(seat), move, state.hand(other(seat)), Chance(seed, "chart"))


def _judge(number: int, state: State, move: str, seed: int) -> Verdict:
    seat = state.mover(move)
    if resigner(move):
        return Verdict(number, seat, move, "forced", Message.of("event.duet.resign"), 0.0)
    view = state.view(seat)
    forecasts = _forecasts(view, seed, move)
    best, standing = next(iter(forecasts)), round(_standing(state, move, forecasts[move], seed), 3)
    cost = round(forecasts[best].chance - forecasts[move].chance, 3)
    if cost >= _GOOD:
        reason = regret(view, move, best, forecasts)
        return Verdict(
            number, seat, move, "slip" if cost < _SLIP else "mistake", reason, standing, cost, best
        )
    grade: Literal["forced", "best", "good"] = "best" if cost < _BEST else "good"
    if len(view.legal) == 1 or state.automatic:
        grade = "forced"
    reason = explain(view, move, forecasts, sound=True)
    return Verdict(
        number, seat, move, grade, reason, standing, cost, best if grade == "good" else None
    )
