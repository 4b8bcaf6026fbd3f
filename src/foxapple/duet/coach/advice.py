"""The Duet's coach: hints, comparisons and reviews, each from what one seat could know.

Experts make up for slips that others cannot, so a move is graded by the greater of its costs to two
experts and to two `medium` bots. It is praised if it is best, and every move that looks best for
that trick alone is a slip or worse.
"""

from __future__ import annotations

from dataclasses import replace

from foxapple.core.advice import MIDDLING, Comparison, Grade, Hint, Verdict, mark_turning
from foxapple.core.chance import Chance
from foxapple.core.game import BOTS, require_legal
from foxapple.core.parsing import read_choice
from foxapple.core.record import Record
from foxapple.core.seats import Seat, other, resigner
from foxapple.core.state import require_turn
from foxapple.duet.coach.chances import CURVES, chance_to_win
from foxapple.duet.coach.decision import BEST, GOOD, SLIP, Decision
from foxapple.duet.coach.ideas import missed_idea
from foxapple.duet.coach.reasons import kind_of
from foxapple.duet.coach.words import Voice
from foxapple.duet.rules.state import State
from foxapple.duet.rules.view import View
from foxapple.duet.search.analysis import Hindsight, policy_move
from foxapple.duet.search.position import read_action
from foxapple.locales import Message

_DECISIVE = 0.2
_LINE = 4  # tricks in a line that a review plays out
_REPLAYS = 64  # of the true deal, for one point of a review's chart


def hint(view: View) -> Hint:
    """Return the move that the coach would make, why, and a forecast for each legal move."""
    require_turn(view)
    decision = Decision(Voice(view, direct=True))
    moves = {
        move: {"chance": round(chance_to_win(view, decision.worth(move)), 3)}
        | decision.reasons.outlook(move).to_json()
        for move in view.legal
    }
    return Hint(decision.best, decision.reason(decision.best), moves)


def compare(view: View, move: str) -> Comparison:
    """Set a move against the hint's. The lines stop at once, as the partner's cards are hidden."""
    require_legal(view, move)
    decision = Decision(Voice(view, direct=True))
    best = decision.best
    return Comparison(move, best, decision.reason(move), decision.cost(move), (best,), (move,))


def review(record: Record, level: str = MIDDLING) -> list[Verdict]:
    """Judge every move by what its player knew, so that bad luck is never a mistake."""
    level = read_choice("level", level, BOTS)
    verdicts = []
    for number, move in enumerate(record.moves, 1):
        before, after = record.states[number - 1 : number + 1]
        assert isinstance(before, State) and isinstance(after, State)
        verdict = _judge(number, before, move, level if level in CURVES else "easy")
        if after.result:
            won = float(after.result.won)
            verdict = replace(verdict, standing=won, chance=won)
        verdicts.append(verdict)
    result = record.state.result
    if result and "A" not in result.winners and verdicts:
        worst = max(verdicts, key=lambda verdict: verdict.cost * bool(verdict.chance_lost))
        if worst.cost >= _DECISIVE and worst.chance_lost:
            verdicts[worst.number - 1] = replace(worst, verdict="decisive")
    return mark_turning(verdicts)


def open_hands(state: State, move: str) -> Hindsight:
    seat = state.mover(move)
    return Hindsight(state.view(seat), state.hand(other(seat)), Chance("chart"))


def worth_in_hindsight(decision: Decision, hindsight: Hindsight, move: str) -> float:
    """Return the worth after a move: halfway from its mover's forecast to the real cards'.

    The seats' beliefs alone would zigzag, and the policy's luck on one deal is too sure of itself.
    """
    return (decision.worth(move) + hindsight.worth(move, _REPLAYS)) / 2


def _judge(number: int, state: State, move: str, level: str) -> Verdict:
    seat = state.mover(move)
    if resigner(move):
        return Verdict(number, seat, move, "forced", Message.of("event.duet.resign"), 0.0)
    voice = Voice(state.view(seat), direct=False)
    decision, hindsight = Decision(voice), open_hands(state, move)
    worth, reason = worth_in_hindsight(decision, hindsight, move), decision.reason(move)
    standing, chance = (round(chance_to_win(voice.view, worth, c), 3) for c in ("expert", level))
    verdict = Verdict(number, seat, move, "best", reason, standing, chance=chance)
    if len(voice.view.legal) == 1 or state.automatic:
        return replace(verdict, verdict="forced")
    if (harm := decision.harm(move)) < BEST:
        return replace(verdict, praise=bool(kind_of(reason)) and decision.is_hard(move))
    # A move is no mistake if it suits the way in which this partner has been playing.
    suits = harm >= GOOD and Decision(voice, trusting=False).harm(move) < BEST
    grade: Grade = "good" if suits or harm < GOOD else "slip" if harm < SLIP else "mistake"
    best = decision.best
    return replace(
        verdict,
        verdict=grade,
        cost=decision.cost(move),
        better=best,
        line=_line(state, best, hindsight),
        played_line=_line(state, move, hindsight),
        chance_lost=0.0 if suits else decision.cost(move, level),
        idea=None if grade == "good" else missed_idea(reason, decision.reasons.outlook(best)),
    )


def _steps_after_gifts(state: State) -> list[tuple[Seat, int]]:
    move = policy_move(state.view(state.to_act[0])) if state.to_act else None
    return open_hands(state, move).line(move) if move and state.trick else []


def _line(start: State, move: str, hindsight: Hindsight) -> tuple[str, ...]:
    """Play on for a few tricks of this round, with the real cards and each seat's own view."""
    moves, state = [move], start.play(move)
    steps = hindsight.line(move)[1:]
    if any(start.gifts):  # the partner has chosen first, and the line has it choose anew
        steps = _steps_after_gifts(state)
    for seat, action in steps:
        if not state.trick and max(map(len, start.hands)) - len(state.hands[0]) >= _LINE:
            break
        legal = (each for each in state.legal() if state.mover(each) == seat)
        moves.append(next(each for each in legal if read_action(each, state.leader) == action))
        state = state.play(moves[-1])
    return tuple(moves)
