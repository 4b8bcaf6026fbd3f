"""Which of the journey's ideas a mistake missed, so that its drill can be offered."""

from __future__ import annotations

from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.coach.reasons import cause_of
from foxapple.duet.rules.cards import DECK, FOXES, GAZELLE, GIFT, INDEX, MUSICIAN, rank
from foxapple.duet.search.futures import NOW, mean
from foxapple.locales import Message

# By how a cause's name starts. The first that fits counts.
_BY_CAUSE = {
    "keep.ability.1": "song",
    "keep.ability.5": "gazelle",
    "far": "cage",
    "gift": "gift",
    "void": "marsh",
    **dict.fromkeys(("suit", "decree"), "den"),
    **dict.fromkeys(("keep", "trump", "duck", "escape", "dud", "shed"), "thicket"),
}
_BY_RANK = {MUSICIAN: "song", FOXES: "den", GAZELLE: "gazelle", GIFT: "gift"}


def missed_idea(reason: Message, better: Outlook) -> str | None:
    """Return the idea behind the reason why `better` is better, if the journey teaches one."""
    cause = cause_of(reason) or ""
    if cause.startswith(("gem", "pile", "path")):
        return _idea_of_trick(better)
    return next((idea for start, idea in _BY_CAUSE.items() if cause.startswith(start)), None)


def _idea_of_trick(better: Outlook) -> str | None:
    """Return the idea that a move uses to steer the present trick."""
    view, futures = better.view, better.futures
    assert view.decree
    if better.kind == "move":
        return "song" if MUSICIAN in map(rank, view.trick) else "gazelle"
    if better.kind != "play" or better.card is None:
        return "gift" if better.kind == "give" else "den"
    if view.options.abilities and (idea := _BY_RANK.get(rank(DECK[better.card]))):
        return idea
    if mean(better.lands(view.path.marker) & NOW) >= 0.5:
        return "clearing"
    if view.options.paws == "both":
        return "stars"
    if better.wins >= 0.5:
        return "edge"
    trump = INDEX[view.decree] // 10
    trumped = mean(futures.played_by(1 - better.seat, range(10 * trump, 10 * trump + 10)) & NOW)
    return "spell" if not view.trick and better.card // 10 != trump and trumped >= 0.5 else "brook"
