"""Draws one lesson from a reviewed game: the habit behind the mistakes that cost the most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import cast

from foxapple.apples.coach.board import is_fresh_deal
from foxapple.apples.coach.words import first_key, words
from foxapple.apples.rules.state import State
from foxapple.core.advice import Takeaway, Verdict
from foxapple.core.record import Record
from foxapple.core.seats import Seat, other

_CAUSES = {
    "count": "overflow",
    "finish": "missed lets-off",
    "their-baskets": "allows threat opens-eleven",
    "stranding": "stranded allows-strand ends-stranded",
    "look-ahead": "cornered cornered-by-dog forced only-big runs-out general",
    "hand-over": "hands-small hands-smaller opens contested",
    "small": "too-big big",
    "balance": "fills full",
    "guard": "unguarded unguarded-small",
    "dog-trick": "dog-steals",
    "points": "escape",
    "play-on": "resigned-win resigned-draw resigned-loss",
}
LESSONS = {cause: lesson for lesson, causes in _CAUSES.items() for cause in causes.split()}
_WEIGHTS = {"slip": 1, "mistake": 10, "decisive": 15}


def takeaway(record: Record, verdicts: Sequence[Verdict], seat: Seat) -> Takeaway | None:
    """Return the lesson for `seat`, with the last of the worst moves that show it."""
    own = [found for found in verdicts if found.seat == seat]
    if not own:
        return None
    flagged = [found for found in own if found.verdict in _WEIGHTS]
    result = record.state.result
    lost = result is not None and other(seat) in result.winners
    if lost and not any(found.verdict in ("mistake", "decisive") for found in verdicts):
        fresh = is_fresh_deal(cast("State", record.start))
        return Takeaway(words("lesson.deal" if fresh else "lesson.lost"))
    if not flagged:
        praised = [found.number for found in own if found.praise]
        return Takeaway(words("lesson.clean"), praised[-1] if praised else None)
    weights = Counter[str]()
    for found in reversed(flagged):
        weights[_lesson(found)] += _WEIGHTS[found.verdict]
    lesson = weights.most_common(1)[0][0]
    examples = [found for found in flagged if _lesson(found) == lesson]
    shown = max(examples, key=lambda found: (_WEIGHTS[found.verdict], found.number))
    return Takeaway(words(f"lesson.{lesson}"), shown.number)


def _lesson(verdict: Verdict) -> str:
    return LESSONS[first_key(verdict.reason).split(".")[1]]
