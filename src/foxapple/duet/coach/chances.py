"""The coach's one chance to win: that of two experts who play on from here.

The search's values are those of the policy, which plays worse than the expert. The more tricks
are left, the more the expert gains, and so the more a value is raised.
"""

from __future__ import annotations

from foxapple.duet.rules.cards import HAND, ROUNDS
from foxapple.duet.rules.view import View
from foxapple.kernel.intrinsics import exp, logit

# What is added to a value's log-odds for each of `terms`, by whether the game has abilities and
# whether the value was found with both hands known. `benchmarks/duet_chances.py --fit` prints them.
GAINS = {
    (False, False): (1.6, 0.0, 0.0),
    (False, True): (1.6, 0.0, 0.0),
    (True, False): (1.6, 0.0, 0.0),
    (True, True): (1.6, 0.0, 0.0),
}


def tricks_left(view: View) -> int:
    """Return how many tricks the game may still have, with the one in play."""
    return (ROUNDS - view.round) * HAND + (max(view.counts) + (len(view.trick) == 2))


def terms(value: float, tricks: int) -> tuple[float, float, float]:
    """Return what the expert's gain is taken to depend on."""
    share = max(tricks - 1, 0) / (ROUNDS * HAND)
    return share, share * share, share * logit(value)


def chance_to_win(view: View, value: float, hindsight: bool = False) -> float:
    """Return how often two experts win after a move from this view that has this value."""
    tricks = tricks_left(view)
    if value <= 0 or sum(view.path.gems) > tricks:
        return 0.0
    if value >= 1 - 1e-9:
        return 1.0
    gains = GAINS[view.options.abilities, hindsight]
    gain = sum(weight * term for weight, term in zip(gains, terms(value, tricks), strict=True))
    return min(value / (value + (1 - value) * exp(-gain)), 0.999)
