"""A move's reason in words: two or three short sentences, about the position before it."""

from __future__ import annotations

from collections.abc import Sequence

from foxapple.duet.coach.causes import any_cause, largest_cause
from foxapple.duet.coach.causes.measures import Cause
from foxapple.duet.coach.outlook import LIKELY, Outlook
from foxapple.duet.coach.words import PREFIX, Voice, say
from foxapple.duet.rules.previews import previews
from foxapple.duet.search.analysis import Search
from foxapple.locales import Message

GENERAL = "rest"
"""The kind of cause that blames no one card or trick."""
_RIVALS = 3  # the most moves that a sound one is set against


def cause_of(reason: Message) -> str | None:
    """Return the cause that a reason gives, such as ``keep.there``, if it gives one."""
    if isinstance(inner := reason.params.get("reason"), Message):
        return cause_of(inner)
    group, _, cause = reason.key.removeprefix(PREFIX).partition(".")
    return cause if group == "why" else None


def kind_of(reason: Message) -> str | None:
    """Return the kind of that cause, such as ``keep``."""
    return (cause := cause_of(reason)) and cause.partition(".")[0]


class Reasons:
    """Explains the moves of one search."""

    def __init__(self, voice: Voice, search: Search) -> None:
        self._voice, self._search = voice, search
        self._previews = previews(voice.view)
        self._outlooks: dict[str, Outlook] = {}

    def outlook(self, move: str) -> Outlook:
        if move not in self._outlooks:
            futures, preview = self._search.futures(move), self._previews.get(move, {})
            self._outlooks[move] = Outlook(self._voice, move, futures, preview)
        return self._outlooks[move]

    def against(self, good: str, other: str) -> Message:
        """Say why `good` is better than `other`."""
        if self._voice.view.phase == "forest":
            return say(f"why.cover.{self._forest(good)}", **self._names(good, other))
        return self._tell(good, other, any_cause(self.outlook(good), self.outlook(other)))

    def for_move(self, move: str, worse: Sequence[str]) -> Message:
        """Set a move against the first of the `worse` ones that shows a cause, or describe it."""
        view = self._voice.view
        if view.phase == "forest":
            if view.path.tiles == (view.options.defeat == "last-tile"):
                return say("forest.fatal")
            return self.against(move, worse[0]) if worse else say("forest.even")
        for other in worse[:_RIVALS]:
            if cause := largest_cause(self.outlook(move), self.outlook(other)):
                return self._tell(move, other, cause)
        described = self.outlook(move).describe()
        if len(view.legal) == 1:
            return say("forced", does=described)
        return described if worse else say("even", does=described)

    def _tell(self, good: str, other: str, cause: Cause) -> Message:
        reason = say(f"why.{cause.kind}", **self._names(good, other), **cause.params)
        tells_of_it = cause.kind.startswith(("jump", "gamble", "path", GENERAL))
        if self.outlook(good).risk >= LIKELY and not tells_of_it:
            return say("anyway", reason=reason)
        return reason

    def _names(self, good: str, other: str) -> dict[str, Message]:
        return {"good": self._voice.move(good), "other": self._voice.move(other)}

    def _forest(self, move: str) -> str:
        """Name what speaks for covering this end. No hand is dealt yet, so the board tells all."""
        path, toward = self._voice.view.path, 1 if move.endswith("B") else -1
        end, far = (path.high, path.low)[::toward]
        piles = [
            path.gems_at(e) and path.gems_at(e - d) for e, d in ((end, toward), (far, -toward))
        ]
        if path.gems_at(end) > path.gems_at(far):
            return "gems"
        if piles[1] and not piles[0]:
            return "pile"
        if abs(end) > abs(far):
            return "long"
        if abs(end - path.marker) > abs(far - path.marker):
            return "room"
        return "gems" if path.gems_at(end) else "empty"
