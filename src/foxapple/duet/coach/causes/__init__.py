"""Finds why one move is better than another, by comparing their rollouts in the same worlds.

Each finder looks for one kind of difference, and gives its size in gems. The largest is told.
"""

from foxapple.duet.coach.causes import cards, path, totals
from foxapple.duet.coach.causes.measures import Cause
from foxapple.duet.coach.outlook import LIKELY, Outlook

_NOTICEABLE = 0.07  # the smallest difference worth telling
_FINDERS = (
    path.off_the_path,
    path.gem_now,
    path.next_trick,
    path.richer_side,
    cards.card_kept,
    cards.card_shed,
    cards.card_passed,
    cards.trump_chosen,
    cards.suit_emptied,
    cards.partner_spared,
)


def largest_cause(good: Outlook, other: Outlook) -> Cause | None:
    """Return the largest difference in favour of `good`, if any is worth telling.

    If `good` is the one that runs off the path, nothing else may be told in place of that.
    """
    if good.risk >= LIKELY and good.risk - other.risk >= 0.1:
        return path.off_on_purpose(good, other)
    causes = [cause for find in _FINDERS for cause in find(good, other)]
    best = max(causes, key=lambda cause: cause.size, default=None)
    return best if best and best.size >= _NOTICEABLE else None


def any_cause(good: Outlook, other: Outlook) -> Cause:
    """Return the largest cause, or else what goes worse after `other` over the whole round."""
    return largest_cause(good, other) or totals.largest_loss(good, other)
