"""After a game: how the play compared with the expert's, and how near a loss came to a win."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce

from foxapple.core.advice import Verdict
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.duet.bots.levels import make_bot
from foxapple.duet.coach.words import say
from foxapple.duet.rules.state import State
from foxapple.locales import Message

_HOPE = 0.02


def recap(record: Record, verdicts: Sequence[Verdict], seat: Seat | None) -> list[Message]:
    """Return a few sentences about a finished game, for one seat or else for both."""
    start, end = record.start, record.state
    assert isinstance(start, State) and isinstance(end, State)
    if not end.result:
        return []
    said = []
    # Where no move could win any more, none is a mistake, and so none counts.
    chosen = [v for v in verdicts if v.verdict != "forced" and v.standing + v.cost >= _HOPE]
    if chosen := [verdict for verdict in chosen if seat in (None, verdict.seat)]:
        sound = sum(verdict.verdict in ("best", "good") for verdict in chosen)
        key = "recap.moves" if sound < len(chosen) else "recap.moves.all"
        said.append(say(key, sound=sound, count=len(chosen)))
    said.append(_experts(_played_by_experts(start), end))
    if not end.result.won and end.result.reason != "resigned":
        said.append(say("recap.short", count=sum(end.path.gems)))
        said += _nearest(record, verdicts)
    return said


@lru_cache(maxsize=32)
def _played_by_experts(state: State) -> State:
    expert = make_bot("expert", 0)
    while state.to_act:
        state = state.play(expert.move(state.view(state.to_act[0])))
    return state


def _experts(theirs: State, ours: State) -> Message:
    assert theirs.result and ours.result
    if not theirs.result.won:
        key = "recap.experts.beaten" if ours.result.won else "recap.experts.lost"
        return say(key, count=sum(theirs.path.gems))
    key = "recap.experts.matched" if ours.result.score >= theirs.result.score else "recap.experts"
    return say(key, count=theirs.result.score)


def _nearest(record: Record, verdicts: Sequence[Verdict]) -> list[Message]:
    """Name the last move whose better line wins with the real cards, or else the last good hope."""
    for verdict in reversed(verdicts):
        before = record.states[verdict.number - 1]
        result = reduce(lambda state, move: state.play(move), verdict.line, before).result
        if result and result.winners:
            return [say("recap.win", number=verdict.number)]
    hopeful = [verdict.number for verdict in verdicts if verdict.chance >= 0.5]
    return [say("recap.hope", number=hopeful[-1])] if hopeful else []
