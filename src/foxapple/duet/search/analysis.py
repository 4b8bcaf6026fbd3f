"""Makes one decision: weighs guesses at the partner's hand, then races the moves over them.

In a rollout each seat plays the policy from its own cards, so no plan counts on the partner
seeing a card that it cannot see.
"""

from collections.abc import Iterable
from math import comb, gcd
from typing import Any, NamedTuple

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.slicing import checkpoint
from foxapple.duet.rules.view import View
from foxapple.duet.search import layout
from foxapple.duet.search.forecast import Forecast
from foxapple.duet.search.position import Position, mask, read_action, read_position
from foxapple.duet.search.rollouts import roll_out, weigh_hands


class Budget(NamedTuple):
    """How much work one decision may take."""

    guesses: int
    """Hands weighed against the partner's choices."""
    opening: int
    """Hands on which every move is tried."""
    tricks: int
    """Tricks rolled out in all, unless one move pulls clear sooner."""


PLAYING = Budget(guesses=1500, opening=48, tricks=32_000)
COACHING = Budget(guesses=1500, opening=128, tricks=40_000)

_REPLAYS = 600  # of the true deal, for one point of a review's chart
# A move leaves the race when, even this many standard errors better, it would gain only a trifle.
_CONFIDENCE = 2.0
_NEGLIGIBLE = 0.008  # in log-odds, so that a game nearly won or lost is still played with care


def policy_move(view: View) -> str:
    """Return the policy's move, with no search."""
    position = read_position(view)
    _guess(position, np.zeros(1, np.int64))
    choice = position.workspace["choice"]
    return _moves(view, choice)[int(np.argmax(choice["scores"][: choice["size"]]))]


def analyse(
    view: View, chance: Chance, budget: Budget, played: str | None = None
) -> dict[str, Forecast]:
    """Forecast every legal move, the best first. A move `played` gets the full budget."""
    position = read_position(view)
    hands, weights = _guess(position, _spread(position, budget.guesses, chance))
    choice = position.workspace["choice"].copy()
    moves, size = _moves(view, choice), choice["size"]
    if view.phase == "forest":
        found = [Forecast(float(value), {}, 0.0) for value in choice["chances"][:size]]
    else:
        race = _Race(position, choice["actions"][:size], hands, weights, chance)
        found = race.run(choice["scores"][:size], budget, moves.index(played) if played else -1)
    return dict(sorted(zip(moves, found, strict=True), key=lambda pair: -pair[1].chance))


def hindsight(view: View, move: str, partner_hand: Iterable[str], chance: Chance) -> float:
    """Return the chance to win after `move` as the cards really lay. Only reviews may ask.

    The seats still play the round out from their own cards alone.
    """
    position = read_position(view)
    _guess(position, np.zeros(1, np.int64))
    hands = np.full(_REPLAYS, mask(partner_hand), np.int64)
    values, lands = np.empty(_REPLAYS), np.empty(_REPLAYS, np.int64)
    action, seed = read_action(move, view.leader), 1 + chance.below(2**62)
    roll_out(position.rules, position.workspace, action, hands, seed, values, lands)
    return float(values.mean())


def _moves(view: View, choice: Any) -> list[str]:
    by_action = {read_action(move, view.leader): move for move in view.legal}
    return [by_action[action] for action in choice["actions"][: choice["size"]].tolist()]


def _spread(position: Position, most: int, chance: Chance) -> Any:
    """Return the numbers of different hands, evenly spread over all that the partner could hold."""
    total = comb(position.unseen.bit_count(), position.hidden)
    stride = total * 618 // 1000
    while gcd(stride, total) != 1:
        stride += 1
    return (chance.below(total) + stride * np.arange(min(most, total), dtype=np.int64)) % total


def _guess(position: Position, numbers: Any) -> tuple[Any, Any]:
    hands, weights = np.empty(len(numbers), np.int64), np.empty(len(numbers))
    p = position
    checkpoint()
    weigh_hands(
        p.start,
        p.rules,
        p.workspace,
        p.history,
        p.partner,
        p.unseen,
        p.hidden,
        numbers,
        hands,
        weights,
    )
    return hands, weights


def _uniform(seed: int, count: int) -> Any:
    """Return numbers above 0 and up to 1, by SplitMix64."""
    bits = np.uint64(seed) + np.arange(count, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return ((bits >> np.uint64(11)).astype(np.float64) + 1) / 2.0**53


class _Race:
    """Tries the moves on the same hands, more and more of them, dropping those that fall behind.

    Hands come in the order of priority sampling: any first few of them, with the weights of
    `_shares`, stand for all, and no hand is rolled out twice.
    """

    def __init__(
        self, position: Position, actions: Any, hands: Any, weights: Any, chance: Chance
    ) -> None:
        priorities = weights / _uniform(chance.below(2**63), len(hands))
        order = np.argsort(-priorities, kind="stable")
        self.position, self.actions = position, actions.tolist()
        self.hands, self.weights = hands[order], weights[order]
        self.priorities = np.append(priorities[order], 0.0)
        self.values = np.zeros((len(actions), len(hands)))
        self.lands = np.zeros((len(actions), len(hands)), np.int64)

    def run(self, scores: Any, budget: Budget, kept: int) -> list[Forecast]:
        length = layout.TRICKS - int(self.position.workspace["root"]["board"]["trick"])
        rollouts = budget.tricks // length
        running = np.arange(len(self.actions))
        tried, behind = np.zeros(len(running), np.int64), np.zeros(len(running))
        done, goal = 0, min(budget.opening, len(self.hands))
        while True:
            self._roll(running, done, goal)
            rollouts -= len(running) * (goal - done)
            done = tried[running] = goal
            chance, gaps, errors = self._compare(running, scores[running], done)
            behind[running] = gaps
            hopeful = _CONFIDENCE * errors - gaps > _NEGLIGIBLE * (chance * (1 - chance) + 0.04)
            running = running[hopeful | (gaps == 0) | (running == kept)]
            goal = min(2 * done, done + rollouts // len(running), len(self.hands))
            if len(running) == 1 or goal <= done:
                break
        # A move that left the race keeps the gap that it had then.
        return [
            self._forecast(option, int(count), chance - behind[option])
            for option, count in enumerate(tried)
        ]

    def _roll(self, options: Any, start: int, stop: int) -> None:
        rules, workspace, hands = (
            self.position.rules,
            self.position.workspace,
            self.hands[start:stop],
        )
        for option in options:
            checkpoint()
            values, lands = self.values[option, start:stop], self.lands[option, start:stop]
            roll_out(rules, workspace, self.actions[option], hands, 0, values, lands)

    def _shares(self, count: int) -> Any:
        shares = np.maximum(self.weights[:count], self.priorities[count])
        return shares / shares.sum()

    def _compare(self, options: Any, scores: Any, count: int) -> tuple[float, Any, Any]:
        """Return the leader's value, each option's gap to it, and each gap's standard error."""
        values, shares = self.values[options, :count], self._shares(count)
        means = (values * shares).sum(axis=1)
        merits = means + 1e-9 * scores  # the policy breaks ties
        best = int(np.argmax(merits))
        noise = (values - values[best] - (means - means[best])[:, None]) * shares
        return float(means[best]), merits[best] - merits, np.sqrt((noise * noise).sum(axis=1))

    def _forecast(self, option: int, count: int, chance: float) -> Forecast:
        odds = np.bincount(self.lands[option, :count] + 1, self._shares(count)).tolist()
        lands = {space - layout.START: p for space, p in enumerate(odds[1:]) if p}
        return Forecast(max(float(chance), 0.0), lands, odds[0])
