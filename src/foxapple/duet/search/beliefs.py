"""What a seat believes of its partner: its style and its hand, from its choices in this game."""

from dataclasses import dataclass, replace
from math import comb, gcd
from typing import Any

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.slicing import checkpoint
from foxapple.duet.rules.view import View
from foxapple.duet.search.habits import ALL_STYLES, LEADS, PRIOR, REPLIES, STYLES
from foxapple.duet.search.layout import NONE, Workspace
from foxapple.duet.search.position import Position, read_position
from foxapple.duet.search.rollouts import HAND, LEAD, REPLY, SEED, weigh_hands

_OF_HABIT = 1 - STYLES[:LEADS, PRIOR].sum()  # how common partners of habit are taken to be
_RULED_OUT = 0.01  # a style this unlikely after the earlier rounds is left out of this one
_DRAWS = 16  # the most worlds with habits that are worth drawing for one hand
_ONE_HAND = np.zeros(1, np.int64)


@dataclass(frozen=True, slots=True)
class Beliefs:
    """Hands that the partner may hold, and a row of `evidence` for each.

    A row gives each style's prior times the likelihood of the partner's choices.
    """

    hands: Any
    evidence: Any

    def styles(self) -> Any:
        """Return the chance of each style. The leading habits add up to the same as the others."""
        joint = _joint(self.evidence).sum(axis=0)
        return joint / joint[:REPLIES].sum()

    def weights(self) -> Any:
        """Return the chance of each hand."""
        weights = _joint(self.evidence)[:, :REPLIES].sum(axis=1)
        return weights / weights.sum()

    def trusting_worlds(self) -> tuple[Any, Any]:
        """Return a world and its weight for each hand, with a partner who plans from now on."""
        return planners(self.hands), self.weights()

    def worlds(self, most: int, chance: Chance) -> tuple[Any, Any]:
        """Return weighted worlds in which the partner goes on as it has played so far.

        A planner needs one world a hand. Habits have luck in them, so up to `most` are drawn.
        """
        joint = _joint(self.evidence)
        joint /= joint[:, :REPLIES].sum()
        planning, running = joint[:, :LEADS].sum(axis=1), np.cumsum(joint[:, LEADS:REPLIES].sum(1))
        most = min(most, _DRAWS * (len(self.hands) + 4))
        count = int(most * running[-1]) if running[-1] >= 2 * _RULED_OUT else 0
        points = (np.arange(count) + uniform(chance, 1)) * running[-1] / max(count, 1)
        rows = np.minimum(np.searchsorted(running, points), len(running) - 1)
        drawn = np.empty((count, 4), np.int64)
        drawn[:, HAND], drawn[:, SEED] = self.hands[rows], seeds(chance, count)
        for column, first, last in ((LEAD, LEADS, REPLIES), (REPLY, REPLIES, ALL_STYLES)):
            odds = np.cumsum(joint[:, first:last], axis=1)[rows]
            point = uniform(chance, count) * odds[:, -1]
            drawn[:, column] = first + (odds[:, :-1] < point[:, None]).sum(axis=1)
        kept = planning > 0
        worlds = np.concatenate([planners(self.hands[kept]), drawn])
        return worlds, np.concatenate([planning[kept], np.full(count, 1 / most)])


def believe(view: View, workspace: Workspace, guesses: int, chance: Chance) -> Beliefs:
    """Weigh up to `guesses` hands, and leave the position in the workspace's root."""
    evidence = STYLES[None, :, PRIOR].copy()
    deals = [index for index, event in enumerate(view.events) if event.kind == "deal"]
    for number, end in enumerate(deals[1:], 1):
        # A finished round has shown the partner's whole hand.
        earlier = read_position(replace(view, round=number, events=view.events[:end]))
        _weigh(earlier, workspace, _ONE_HAND, evidence)
    evidence[0, Beliefs(_ONE_HAND, evidence).styles() < _RULED_OUT] = 0
    position = read_position(view)
    numbers = _spread(position, guesses, chance)
    evidence = np.repeat(evidence, len(numbers), axis=0)
    checkpoint()
    return Beliefs(_weigh(position, workspace, numbers, evidence), evidence)


def replay(position: Position, workspace: Workspace) -> None:
    """Leave the position in the workspace's root, and its scored moves in the choice."""
    _weigh(position, workspace, _ONE_HAND, np.zeros((1, ALL_STYLES)))


def planners(hands: Any) -> Any:
    """Return a world for each hand, in which the partner takes the policy's best moves."""
    worlds = np.full((len(hands), 4), NONE, np.int64)
    worlds[:, HAND], worlds[:, SEED] = hands, 0
    return worlds


def seeds(chance: Chance, count: int) -> Any:
    """Return random numbers from 1 to 2**53, by SplitMix64."""
    bits = np.arange(count, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits += np.uint64(chance.below(2**63))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return (bits >> np.uint64(11)).astype(np.int64) + 1


def uniform(chance: Chance, count: int) -> Any:
    """Return random numbers above 0 and up to 1."""
    return seeds(chance, count) / 2.0**53


def _joint(evidence: Any) -> Any:
    """Weigh each habit by all the habits of the other group that may go with it."""
    joint = evidence.copy()
    joint[:, LEADS:REPLIES] *= _OF_HABIT * evidence[:, REPLIES:].sum(axis=1, keepdims=True)
    joint[:, REPLIES:] *= _OF_HABIT * evidence[:, LEADS:REPLIES].sum(axis=1, keepdims=True)
    return joint


def _spread(position: Position, most: int, chance: Chance) -> Any:
    """Return the numbers of different hands, evenly spread over all that the partner could hold."""
    total = comb(position.unseen.bit_count(), position.hidden)
    stride = total * 618 // 1000
    while gcd(stride, total) != 1:
        stride += 1
    return (chance.below(total) + stride * np.arange(min(most, total), dtype=np.int64)) % total


def _weigh(position: Position, workspace: Workspace, numbers: Any, evidence: Any) -> Any:
    """Return the numbered hands, and multiply `evidence` by the likelihoods of this round."""
    p, hands = position, np.empty(len(numbers), np.int64)
    styles = sum(1 << style for style in np.flatnonzero(evidence[0]).tolist())
    known = (p.history, p.partner, p.unseen, p.hidden)
    weigh_hands(p.start, p.rules, workspace, *known, styles, numbers, hands, evidence)
    return hands
