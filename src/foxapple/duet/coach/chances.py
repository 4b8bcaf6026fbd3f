"""The coach's one chance to win: that of two experts who play on from here.

The search's values are those of the policy, which plays worse than the expert. The more tricks
are left, the more the expert gains, and so the more a value's log-odds are raised.
`benchmarks/duet_chances.py` sets the result beside real games.
"""

from __future__ import annotations

from foxapple.duet.rules.cards import HAND, ROUNDS
from foxapple.duet.rules.view import View
from foxapple.kernel.intrinsics import exp, logit

_WHOLE_GAME = 1.7  # the gain from the first deal, by the win rates of `medium` and `expert`
_MIDWAY = 1.3  # later tricks gain more than their share
# Part of a high or low value is only the policy's luck, and more so on a single known deal.
_LUCK, _LUCK_OF_ONE_DEAL = 0.6, 1.0


def tricks_left(view: View) -> int:
    """Return how many tricks the game may still have, with the one in play."""
    return (ROUNDS - view.round) * HAND + max(view.counts) + (len(view.trick) == 2)


def chance_to_win(view: View, value: float, hindsight: bool = False) -> float:
    """Return how often two experts win after a move from this view that has this value."""
    tricks = tricks_left(view)
    if value <= 0 or sum(view.path.gems) > tricks:
        return 0.0
    if value >= 1 - 1e-9:
        return 1.0
    ahead = (tricks - 1) / (ROUNDS * HAND - 1)
    luck = (_LUCK_OF_ONE_DEAL if hindsight else _LUCK) * logit(value)
    gain = ahead * (_WHOLE_GAME + (1 - ahead) * (_MIDWAY - luck))
    return min(value / (value + (1 - value) * exp(-gain)), 0.999)
