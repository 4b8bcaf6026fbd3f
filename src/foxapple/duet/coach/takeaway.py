"""The one lesson of a reviewed game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from foxapple.core.advice import Takeaway, Verdict
from foxapple.core.seats import Seat
from foxapple.duet.coach.reasons import GENERAL, kind_of
from foxapple.duet.coach.words import say

FLAGGED = ("slip", "mistake", "decisive")
# Kinds of cause that teach the same as another kind.
_ALIKE = {
    "duck": "escape",
    "dud": "keep",
    "decree": "suit",
    "gamble": "jump",
    "freed": "shed",
    "side": "near",
}


def takeaway(verdicts: Sequence[Verdict], seat: Seat) -> Takeaway | None:
    """Return the lesson of the kind of mistake that cost a seat most, or else of its best find."""
    own = [v for v in verdicts if v.seat == seat and v.verdict != "forced"]
    mistakes: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in own:
        if verdict.verdict in FLAGGED:
            mistakes[_lesson(verdict)].append(verdict)
    if mistakes:
        kind = max(mistakes, key=lambda k: (k != GENERAL, sum(v.cost for v in mistakes[k])))
        return Takeaway(say(f"lesson.{kind}"), max(mistakes[kind], key=lambda v: v.cost).number)
    if found := next((verdict for verdict in own if verdict.praise), None):
        lesson = say(f"lesson.{_lesson(found)}")
        return Takeaway(say("lesson.praise", lesson=lesson), found.number)
    return Takeaway(say("lesson.none")) if own else None


def _lesson(verdict: Verdict) -> str:
    kind = kind_of(verdict.reason) or GENERAL
    return _ALIKE.get(kind, kind)
