"""Turns the search's worth of a move into how often two players of one level win from there.

A worth is about the policy, which plays better than `easy` and worse than `expert`. The more play
is left, the more that matters. `benchmarks/duet_chances.py` fits the curves, and checks them.
"""

from __future__ import annotations

from foxapple.duet.rules.cards import HAND, ROUNDS
from foxapple.duet.rules.view import View
from foxapple.kernel.intrinsics import exp, logit

HINT = "hint"
"""The curve for two experts, from one seat's view. A level's own is for a review."""
CURVES = {
    HINT: (1.09, 0.0, 0.46, 0.17, -0.06, 0.0, 0.15, -0.17, -0.39, -0.03),
    "expert": (1.06, -0.01, 0.46, 0.1, -0.01, 0.05, 0.11, -0.09, -0.21, -0.03),
    "medium": (0.0, -0.4, -0.07, 0.24, 0.07, 0.63, -0.05, 0.03, -0.48, 0.05),
    "easy": (-0.93, -1.38, 0.02, -0.95, -0.22, -0.03, 0.38, -0.43, 0.22, -0.28),
}
"""The weights of `terms`, whose sum is added to a worth's log-odds."""


def tricks_left(view: View) -> int:
    """Return how many tricks the game may still have, with the one in play."""
    return (ROUNDS - view.round) * HAND + max(view.counts) + (len(view.trick) == 2)


def terms(view: View, worth: float) -> tuple[float, ...]:
    """Return what the gain depends on: the play left in this round, and in the later ones."""
    later = ROUNDS - view.round
    now = max(tricks_left(view) - later * HAND - 1, 0) / (HAND - 1)
    odds, abilities = logit(worth), view.options.abilities
    spans = now, later, min(later, 1), now * abilities, later * abilities
    return *spans, *(odds * span for span in spans)


def chance_to_win(view: View, worth: float, curve: str = HINT) -> float:
    """Return how often a team wins after a move from this view that has this worth."""
    if worth <= 0 or sum(view.path.gems) > tricks_left(view):
        return 0.0
    if worth >= 1 - 1e-9:
        return 1.0
    gain = 0.0
    for weight, term in zip(CURVES[curve], terms(view, worth), strict=True):
        gain += weight * term
    return min(worth / (worth + (1 - worth) * exp(-gain)), 0.999)
