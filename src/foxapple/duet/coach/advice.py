"""The Duet's coach: hints, comparisons and reviews, each from what one seat could know."""

from __future__ import annotations

from dataclasses import replace

from foxapple.core.advice import Comparison, Grade, Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError, quote
from foxapple.core.record import Record
from foxapple.core.seats import other, resigner
from foxapple.core.slicing import checkpoint
from foxapple.core.state import require_turn
from foxapple.duet.bots import easy
from foxapple.duet.coach.chances import chance_to_win
from foxapple.duet.coach.reasons import Reasons, kind_of
from foxapple.duet.coach.words import Voice
from foxapple.duet.rules.memory import moment
from foxapple.duet.rules.state import State
from foxapple.duet.rules.view import View
from foxapple.duet.search.analysis import COACHING, Search, hindsight, policy_move
from foxapple.locales import Message

# What a move may give up and still be called best, good, or only a slip.
_BEST, _GOOD, _SLIP = 0.005, 0.05, 0.12
_DECISIVE = 0.2
_LINE = 4  # tricks in a line that a review plays out


class _Study:
    """The coach's search of one decision."""

    def __init__(self, voice: Voice, seed: int, played: str | None, trusting: bool = True) -> None:
        view = self.view = voice.view
        search = Search(view, Chance(seed, "duet", *moment(view)), COACHING, trusting)
        self.values, self.reasons = search.race(played), Reasons(voice, search)
        self.chances = {move: chance_to_win(view, value) for move, value in self.values.items()}
        self.best = next(iter(self.values))

    def cost(self, move: str) -> float:
        """Return the chance to win that a move gives up. It is 0 for a move that is as good."""
        lost = round(self.chances[self.best] - self.chances[move], 3)
        return max(lost, 0.001) if self.harm(move) >= _BEST else 0.0

    def harm(self, move: str) -> float:
        """Return what a move is graded by. Experts can make up for a slip that others cannot."""
        return max(scale[self.best] - scale[move] for scale in (self.chances, self.values))

    def reason(self, move: str) -> Message:
        """Say why a move is worse than the best, or else why it is better than a tempting one."""
        if self.cost(move):
            return self.reasons.against(self.best, move)
        margin = _BEST * self.values[move] * (1 - self.values[move]) * 4
        worse = [m for m, value in self.values.items() if self.values[move] - value > margin + 1e-6]
        tempting = easy.best_moves(self.view) if worse else []
        return self.reasons.for_move(move, sorted(worse, key=lambda m: m not in tempting))

    def is_hard(self, move: str) -> bool:
        """Whether every move that looks best for this trick alone would have been flagged."""
        return not self.cost(move) and min(map(self.harm, easy.best_moves(self.view))) >= _GOOD


def hint(view: View, seed: int) -> Hint:
    """Return the move that the coach would make, why, and a forecast for each legal move."""
    require_turn(view)
    study = _Study(Voice(view, direct=True), seed, None)
    moves = {
        move: {"chance": round(study.chances[move], 3), **study.reasons.outlook(move).to_json()}
        for move in view.legal
    }
    return Hint(study.best, study.reason(study.best), moves)


def compare(view: View, move: str, seed: int) -> Comparison:
    """Set a move against the hint's. The lines stop at once, as the partner's cards are hidden."""
    require_turn(view)
    if move not in view.legal:
        raise IllegalMoveError("error.move.illegal", move=quote(move))
    study = _Study(Voice(view, direct=True), seed, None)
    return Comparison(
        move, study.best, study.reason(move), study.cost(move), (study.best,), (move,)
    )


def review(record: Record, seed: int) -> list[Verdict]:
    """Judge every move by what its player knew, so that bad luck is never a mistake."""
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


def standing(state: State, move: str, forecast: float, seed: int) -> float:
    """Return the chance after a move: halfway from its mover's `forecast` to the real cards'.

    The seats' beliefs alone would zigzag, and the policy's luck on one deal is too sure of itself.
    """
    seat = state.mover(move)
    view = state.view(seat)
    value = hindsight(view, move, state.hand(other(seat)), Chance(seed, "chart"))
    return round((forecast + chance_to_win(view, value, hindsight=True)) / 2, 3)


def _judge(number: int, state: State, move: str, seed: int) -> Verdict:
    seat = state.mover(move)
    if resigner(move):
        return Verdict(number, seat, move, "forced", Message.of("event.duet.resign"), 0.0)
    voice = Voice(state.view(seat), direct=False)
    study = _Study(voice, seed, move)
    chance = standing(state, move, study.chances[move], seed)
    if study.harm(move) >= _GOOD:
        # A move is no mistake if it suits the way in which this partner has been playing.
        adapted = _Study(voice, seed, move, trusting=False)
        study = adapted if adapted.harm(move) < _BEST else study
    grade: Grade = "best"
    if len(voice.view.legal) == 1 or state.automatic:
        grade = "forced"
    elif (harm := study.harm(move)) >= _BEST:
        grade = "good" if harm < _GOOD else "slip" if harm < _SLIP else "mistake"
    reason = study.reason(move)
    verdict = Verdict(number, seat, move, grade, reason, chance)
    if grade in ("best", "forced"):
        return replace(verdict, praise=bool(kind_of(reason)) and study.is_hard(move))
    line, played_line = _line(state, study.best), _line(state, move)
    return replace(
        verdict, cost=study.cost(move), better=study.best, line=line, played_line=played_line
    )


def _line(start: State, move: str) -> tuple[str, ...]:
    """Play on for a few tricks of this round, with the real cards and each seat's own view."""
    moves, state = [move], start.play(move)
    while state.to_act and state.round == start.round and state.phase != "forest":
        if not state.trick and max(map(len, start.hands)) - len(state.hands[0]) >= _LINE:
            break
        view = state.view(state.to_act[0])
        moves.append(policy_move(view) if len(view.legal) > 1 else view.legal[0])
        state = state.play(moves[-1])
    return tuple(moves)
