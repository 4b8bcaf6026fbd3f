"""Causes that show only over the whole round, for when no one card or trick is to blame."""

from __future__ import annotations

from foxapple.duet.coach.causes.measures import Cause, falls_saved, tile_worth
from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.rules.cards import ROUNDS
from foxapple.duet.search.futures import mean
from foxapple.locales import Param

_SLIGHT = 0.02


def largest_loss(good: Outlook, other: Outlook) -> Cause:
    """Name what `other` loses most of: gems, one space's gems, or tiles."""
    ours, theirs = good.futures, other.futures
    does: dict[str, Param] = {"does": good.describe()}
    causes = [
        Cause(_SLIGHT, "rest.next" if good.view.round < ROUNDS else "rest.late", does),
        Cause(tile_worth(good) * falls_saved(good, other), "rest.off", does),
        Cause(mean(ours.gem) - mean(theirs.gem), "rest.gems", does),
    ]
    for space in good.spaces:
        more = mean(ours.gem & good.lands(space)) - mean(theirs.gem & other.lands(space))
        causes.append(Cause(0.7 * more, "rest.left", does | {"place": good.voice.place(space)}))
    return max(causes, key=lambda cause: cause.size)
