"""Makes one decision: guesses at the partner's hand and style, then races the moves over them.

In a rollout each seat plays from its own cards, so no plan counts on the partner seeing a card
that it cannot see.
"""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.slicing import checkpoint
from foxapple.duet.rules.view import View
from foxapple.duet.search.beliefs import believe, planners, replay, seeds, uniform
from foxapple.duet.search.futures import WORLDS, Futures
from foxapple.duet.search.layout import NONE, TRICKS
from foxapple.duet.search.position import (
    mask,
    network_for,
    open_workspace,
    read_action,
    read_position,
    read_rules,
)
from foxapple.duet.search.rollouts import LEAD, SEED, roll_out


class Budget(NamedTuple):
    """How much work one decision may take."""

    guesses: int
    """Hands weighed against the partner's choices."""
    opening: int
    """Worlds in which every move is tried."""
    tricks: int
    """Tricks rolled out in all, unless one move pulls clear sooner."""


COACHING = Budget(guesses=1500, opening=128, tricks=40_000)

_REPLAYS = 600  # of the true deal, for one point of a review's chart
# A move leaves the race when, even this many standard errors better, it would gain only a trifle.
_CONFIDENCE = 2.0
_NEGLIGIBLE = 0.008  # in log-odds, so that a game nearly won or lost is still played with care


def playing_budget(view: View) -> Budget:
    """Return the expert's budget. With abilities, a trick takes twice as long to roll out."""
    return Budget(1000, 48, 18_000) if view.options.abilities else Budget(1500, 48, 32_000)


def policy_move(view: View) -> str:
    """Return the policy's move, with no search."""
    workspace = open_workspace(network_for(view.options))
    replay(read_position(view), workspace)
    choice = workspace["choice"]
    return _moves(view, choice)[int(np.argmax(choice["scores"][: choice["size"]]))]


def hindsight(view: View, move: str, partner_hand: Iterable[str], chance: Chance) -> float:
    """Return the value after `move` as the cards really lay. Only reviews may ask.

    The seats still play the round out from their own cards alone.
    """
    position, workspace = read_position(view), open_workspace(network_for(view.options))
    replay(position, workspace)
    worlds = planners(np.full(_REPLAYS, mask(partner_hand), np.int64))
    worlds[:, SEED] = seeds(chance, _REPLAYS)
    values, tricks = np.empty(_REPLAYS), np.empty((_REPLAYS, TRICKS), np.int64)
    roll_out(position.rules, workspace, read_action(move, view.leader), worlds, values, tricks)
    return float(values.mean())


class Search:
    """One decision's guessed worlds, and the rollouts in them.

    The partner goes on as it has played so far, or if the search is `trusting`, as a planner.
    Worlds come in the order of priority sampling: any first few of them, with the weights of
    `_shares`, stand for all.
    """

    def __init__(self, view: View, chance: Chance, budget: Budget, trusting: bool = False) -> None:
        self._view, self._budget = view, budget
        self._rules, network = read_rules(view.options, view.first), network_for(view.options)
        workspace = open_workspace(network)
        beliefs = believe(view, workspace, budget.guesses, chance)
        choice = workspace["choice"]
        self._moves, self._scores = _moves(view, choice), choice["scores"][: choice["size"]].copy()
        worlds, weights = (
            beliefs.trusting_worlds() if trusting else beliefs.worlds(budget.guesses, chance)
        )
        priorities = weights / uniform(chance, len(worlds))
        order = np.argsort(-priorities, kind="stable")
        self._worlds, self._weights = worlds[order], weights[order]
        self._priorities = np.append(priorities[order], 0.0)
        self._workspaces = {True: workspace}  # by whether the partner plans
        if (worlds[:, LEAD] != NONE).any():
            self._workspaces[False] = open_workspace(f"{network}-habits")
            self._workspaces[False]["root"] = workspace["root"]

    def race(self, kept: str | None = None) -> dict[str, float]:
        """Return each move's value, the best first.

        The moves are tried in the same worlds, more and more of them. Those that fall behind drop
        out, except for the move `kept`.
        """
        moves, worlds = self._moves, len(self._worlds)
        rollouts = self._budget.tricks // max(*self._view.counts, 1)
        running, favoured = np.arange(len(moves)), moves.index(kept) if kept else NONE
        values, behind = np.empty((len(moves), worlds)), np.zeros(len(moves))
        done, goal = 0, min(self._budget.opening, worlds)
        while True:
            for option in running:
                values[option, done:goal] = self._roll(moves[option], slice(done, goal))[0]
            rollouts -= len(running) * (goal - done)
            done = goal
            top, gaps, errors = self._compare(values[running, :done], self._scores[running])
            behind[running] = gaps  # a move that leaves the race keeps the gap that it had then
            hopeful = _CONFIDENCE * errors - gaps > _NEGLIGIBLE * (top * (1 - top) + 0.04)
            running = running[hopeful | (gaps == 0) | (running == favoured)]
            goal = min(2 * done, done + rollouts // len(running), worlds)
            if len(running) == 1 or goal <= done:
                break
        ranking = np.argsort(behind, kind="stable")
        return {moves[option]: max(top - float(behind[option]), 0.0) for option in ranking}

    def futures(self, move: str) -> Futures:
        """Play the round out after a move. Every move gets the same worlds."""
        running = list(accumulate(self._weights.tolist()))
        points = ((world + 0.5) / WORLDS * running[-1] for world in range(WORLDS))
        return Futures(self._roll(move, [bisect(running, point) for point in points])[1])

    def _roll(self, move: str, picked: slice | list[int]) -> tuple[Any, Any]:
        checkpoint()
        worlds, action = self._worlds[picked], read_action(move, self._view.leader)
        values, tricks = np.empty(len(worlds)), np.empty((len(worlds), TRICKS), np.int64)
        for plans, workspace in self._workspaces.items():
            rows = np.flatnonzero((worlds[:, LEAD] == NONE) == plans)
            reached, played = np.empty(len(rows)), np.zeros((len(rows), TRICKS), np.int64)
            roll_out(self._rules, workspace, action, worlds[rows], reached, played)
            values[rows], tricks[rows] = reached, played
        return values, tricks

    def _shares(self, count: int) -> Any:
        shares = np.maximum(self._weights[:count], self._priorities[count])
        return shares / shares.sum()

    def _compare(self, values: Any, scores: Any) -> tuple[float, Any, Any]:
        """Return the leader's value, each option's gap to it, and each gap's standard error."""
        shares = self._shares(values.shape[1])
        means = (values * shares).sum(axis=1)
        merits = means + 1e-9 * scores  # the policy breaks ties
        best = int(np.argmax(merits))
        noise = (values - values[best] - (means - means[best])[:, None]) * shares
        return float(means[best]), merits[best] - merits, np.sqrt((noise * noise).sum(axis=1))


def _moves(view: View, choice: Any) -> list[str]:
    by_action = {read_action(move, view.leader): move for move in view.legal}
    return [by_action[action] for action in choice["actions"][: choice["size"]].tolist()]
