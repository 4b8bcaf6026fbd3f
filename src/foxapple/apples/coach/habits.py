"""The habit behind a mistake: a game's one lesson, and the journey's idea that would mend it."""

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
from foxapple.locales import Message

_HABITS = (
    ("count", "mouse", "overflow"),
    ("finish", "frog", "lets-off"),
    ("finish", "hare", "missed"),
    ("points", "hare", "escape"),
    ("stranding", "hedgehog", "stranded allows-strand ends-stranded"),
    ("small", "squirrel", "too-big big"),
    ("hand-over", "cat", "hands-small hands-smaller opens contested"),
    ("look-ahead", "deer", "cornered forced only-big more-choice"),
    ("balance", "badger", "fills full"),
    ("guard", "dog", "unguarded unguarded-small"),
    ("their-baskets", "bear", "allows threat opens-eleven"),
    ("look-ahead", "fox", "cornered-by-dog"),
    ("dog-trick", "fox", "dog-steals"),
    ("look-ahead", "owl", "runs-out general"),
    ("play-on", None, "resigned resigned-win resigned-draw resigned-loss"),
)
"""A lesson, an idea, and the causes that show the lack of them."""
LESSONS = {cause: lesson for lesson, _, causes in _HABITS for cause in causes.split()}
_IDEAS = {cause: idea for _, idea, causes in _HABITS for cause in causes.split()}
_WEIGHTS = {"slip": 0.01, "mistake": 0.05, "decisive": 0.1}
"""What perfect play's verdict adds to the chance that a move lost."""


def idea_missed(reason: Message) -> str | None:
    return _IDEAS.get(_cause(reason))


def takeaway(record: Record, verdicts: Sequence[Verdict], seat: Seat) -> Takeaway | None:
    """Return the lesson for `seat`, with the costliest move that shows it."""
    own = [found for found in verdicts if found.seat == seat]
    if not own:
        return None
    result = record.state.result
    lost = result is not None and other(seat) in result.winners
    turned = any(found.verdict in ("mistake", "decisive") for found in verdicts)
    if lost and not turned and not any(found.turning for found in own):
        fresh = is_fresh_deal(cast("State", record.start))
        return Takeaway(words("lesson.deal" if fresh else "lesson.lost"))
    flagged = [found for found in own if found.turning or found.verdict in _WEIGHTS]
    if not flagged:
        praised = [found.number for found in own if found.praise]
        return Takeaway(words("lesson.clean"), praised[-1] if praised else None)
    weights = Counter[str]()
    for found in reversed(flagged):
        weights[_lesson(found)] += _weight(found)
    lesson = weights.most_common(1)[0][0]
    examples = [found for found in flagged if _lesson(found) == lesson]
    shown = max(examples, key=lambda found: (_weight(found), found.number))
    return Takeaway(words(f"lesson.{lesson}"), shown.number)


def _weight(verdict: Verdict) -> int:
    return round(100 * (verdict.chance_lost + _WEIGHTS.get(verdict.verdict, 0)))


def _cause(reason: Message) -> str:
    return first_key(reason).split(".")[1]


def _lesson(verdict: Verdict) -> str:
    return LESSONS.get(_cause(verdict.reason), "look-ahead")
