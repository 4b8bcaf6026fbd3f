"""Makes one decision: guesses at the partner's hand and style, then races the moves over them.

A move's *worth* is the chance to win if the policy finishes this round, and search plays the rest.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

from foxapple.core.chance import Chance
from foxapple.core.seats import SEATS, Seat
from foxapple.core.slicing import checkpoint
from foxapple.duet.rules.cards import ROUNDS
from foxapple.duet.rules.path import Path
from foxapple.duet.rules.view import View
from foxapple.duet.search import layout
from foxapple.duet.search.beliefs import ADAPT, LEARN, LOOSEN, REPLAY, TRUST, weigh_hands
from foxapple.duet.search.futures import WORLDS, Futures
from foxapple.duet.search.layout import MOST_GUESSES, MOST_WORLDS, Study
from foxapple.duet.search.position import (
    Position,
    mask,
    network_for,
    open_workspace,
    read_action,
    read_position,
)
from foxapple.duet.search.rollouts import average, roll_out
from foxapple.duet.search.styles import PLANNERS, PRIORS


class Budget(NamedTuple):
    """How much work one decision may take."""

    guesses: int
    """Hands weighed against the partner's choices."""
    opening: int
    """Worlds in which every move is tried."""
    tricks: int
    """Tricks rolled out in all, unless one move pulls clear sooner."""
    lessons: int = 0
    """Worlds in which a move's follow-up is planned, in the last tricks of a round."""


_ROUND_ODDS = 1.6  # by which search raises the odds of a win, in each round that it plays
# A move leaves the race when, even this many standard errors better, it would gain only a trifle.
_CONFIDENCE = 2.0
_NEGLIGIBLE = 0.008  # in log-odds, so that a game nearly won or lost is still played with care
_PLANNED = range(4, 9)  # the cards in hand with which planning pays
_IN_REACH = 0.3  # the log-odds by which a plan may lift a move
_SURE = 1 - 1e-9


def playing_budget(view: View) -> Budget:
    """Return the expert's budget. With abilities, a trick takes twice as long to roll out."""
    return Budget(800, 48, 16_000) if view.options.abilities else Budget(1200, 48, 45_000, 160)


def coaching_budget(view: View) -> Budget:
    """Return the budget of a hint. A review spends it on every move, to say the same."""
    return Budget(160, 32, 3000) if view.options.abilities else Budget(500, 48, 16_000)


def policy_move(view: View) -> str:
    """Return the policy's move, with no search."""
    study = _open_study(0)
    _weigh(study, view, read_position(view), REPLAY, 1)
    return _moves(view, study)[int(study["favourite"])]


class Rollouts:
    """The moves of one view, to be played out in the worlds of a study."""

    def __init__(self, view: View, study: Study, position: Position) -> None:
        self._view, self._study, self._rules = view, study, position.rules
        self._moves = _moves(view, study)
        study["odds"] = (1.0, _ROUND_ODDS, _ROUND_ODDS * _ROUND_ODDS)[ROUNDS - view.round]

    def worth(self, move: str, worlds: int) -> float:
        """Return a move's worth in the first worlds. Every move gets the same ones."""
        return float(self._study["worths"][self._roll([self._moves.index(move)], worlds)])

    def _roll(self, options: Iterable[int], worlds: int, lessons: int = 0) -> int:
        """Bring these options up to so many worlds, average them, and return the best."""
        checkpoint()
        network, chosen = network_for(self._view.options), sum(1 << option for option in options)
        planner = open_workspace(network)
        adapts = self._study["wanted"] == ADAPT
        habit = open_workspace(f"{network}-habits") if adapts else planner
        roll_out(self._study, self._rules, planner, habit, chosen, lessons, worlds)
        return average(self._study, chosen, worlds)


class Hindsight(Rollouts):
    """Rollouts of the cards as they really lay. Only reviews may ask.

    The seats still play the round out from their own cards alone.
    """

    def __init__(self, view: View, partner_hand: Iterable[str], chance: Chance) -> None:
        position, study = read_position(view), _open_study(chance.below(2**62))
        study["planners"] = (1, 0)
        position = replace(position, unseen=position.unseen & mask(partner_hand))
        _weigh(study, view, position, LOOSEN, 1)
        super().__init__(view, study, position)

    def line(self, move: str) -> list[tuple[Seat, int]]:
        """Return each seat and action from `move` to the round's end, as the policy would play."""
        steps = self._study["lines"][self._roll([self._moves.index(move)], 1)].tolist()
        return [(SEATS[step & 1], step >> 1) for step in steps[: steps.index(layout.NONE)]]


class Search(Rollouts):
    """Rollouts in guessed worlds.

    The partner goes on as it has played so far, or if the search is `trusting`, as a planner.
    """

    def __init__(self, view: View, chance: Chance, budget: Budget, trusting: bool = False) -> None:
        position, study = read_position(view), _open_study(chance.below(2**62))
        if view.round > 1:
            study["lanes"], study["planners"] = _styles_after(_last_round(view))
        _weigh(study, view, position, TRUST if trusting else ADAPT, budget.guesses)
        super().__init__(view, study, position)
        self._budget = budget

    def race(self) -> dict[str, float]:
        """Return each move's worth, the best first.

        The moves are tried in the same worlds, more and more of them. Those that fall behind drop
        out, and keep the gap that they had then.
        """
        budget, study, behind = self._budget, self._study, [0.0] * len(self._moves)
        running, worlds = list(range(len(behind))), budget.opening
        plans = budget.lessons and len(self._view.hand) in _PLANNED
        while True:
            spent, done = int(study["spent"]), int(study["done"][running[0]])
            best = self._roll(running, worlds)
            pace = (int(study["spent"]) - spent + 1) / (len(running) * (worlds - done))
            top, running = self._thin_out(running, best, behind)
            affordable = int((budget.tricks - study["spent"]) / (pace * len(running)))
            more = min(worlds, affordable, MOST_WORLDS - worlds)
            if plans and worlds > budget.opening:
                plans, few = False, self._plan(behind, top)
                if few:
                    running = few
                    continue
            if (len(running) == 1 and not plans) or more < 16:
                break
            worlds += more
        ranking = sorted(range(len(behind)), key=lambda option: (option != best, behind[option]))
        return {self._moves[option]: max(top - behind[option], 0.0) for option in ranking}

    def _thin_out(
        self, running: list[int], best: int, behind: list[float]
    ) -> tuple[float, list[int]]:
        """Note how far each option is behind. Return the best worth, and who may still beat it."""
        worths, variances = self._study["worths"].tolist(), self._study["variances"].tolist()
        top = worths[best]
        for option in running:
            behind[option] = max(top - worths[option], 0.0)
        hopes = {at: _CONFIDENCE * sqrt(variances[at]) - behind[at] for at in running}
        return top, [at for at in running if at == best or hopes[at] > _NEGLIGIBLE * _stake(top)]

    def _plan(self, behind: list[float], top: float) -> list[int]:
        """Learn a follow-up for each of the best few options, and return them to race afresh."""
        few = sorted(range(len(behind)), key=behind.__getitem__)[:3]
        few = [option for option in few if behind[option] < _IN_REACH * _stake(top)]
        if len(few) == 1 or top > _SURE:
            return []
        self._study["loyalty"] = 2 * _stake(top)
        for option in few:
            self._roll([option], 1, self._budget.lessons)
        return few

    def worth_beside(self, move: str, best: str) -> float:
        """Return a raced move's worth, by its gap to `best` in the worlds that both have had."""
        done = self._study["done"]
        most, shared = (max(int(done[self._moves.index(m)]), WORLDS) for m in (best, move))
        gap = max(self.worth(best, shared) - self.worth(move, shared), 0.0)
        return max(self.worth(best, most) - gap, 0.0) if self.worth(move, shared) else 0.0

    def futures(self, move: str) -> Futures:
        """Return the tricks of a move's first rollouts."""
        return Futures(self._study["told"][self._roll([self._moves.index(move)], WORLDS)])

    def worlds(self) -> list[list[int]]:
        """Return the guesses at the partner, with the columns that `layout` names."""
        worlds: list[list[int]] = self._study["worlds"].tolist()
        return worlds


def _stake(worth: float) -> float:
    """Return about how much worth one unit of log-odds is."""
    return worth * (1 - worth) + 0.02


def _open_study(seed: int) -> Study:
    study = layout.blank(layout.STUDY)
    study["seed"], study["lanes"] = seed, PRIORS
    study["planners"] = [common for *_, common in PLANNERS.tolist()]
    return study


def _weigh(study: Study, view: View, position: Position, wanted: int, guesses: int) -> None:
    p, workspace = position, open_workspace(network_for(view.options))
    study["partner"], study["wanted"], most = p.partner, wanted, min(guesses, MOST_GUESSES)
    weigh_hands(study, p.start, p.rules, workspace, p.history, p.unseen, p.hidden, most)


def _last_round(view: View) -> View:
    """Return the round before this one, in a view that is the same all through this round."""
    path = Path.of(view.options.board)
    return replace(view.before_deal(), path=path, trick=(), leader="A", gift=None)


@lru_cache(maxsize=64)
def _styles_after(view: View) -> tuple[Any, Any]:
    """Return the belief in each style after a finished round, which has shown the whole hand."""
    study = _open_study(0)
    if view.round > 1:
        study["lanes"], study["planners"] = _styles_after(_last_round(view))
    _weigh(study, view, read_position(view), LEARN, 1)
    return study["lanes"].copy(), study["planners"].copy()


def _moves(view: View, study: Study) -> list[str]:
    by_action, choice = {read_action(m, view.leader): m for m in view.legal}, study["choice"]
    return [by_action[action] for action in choice["actions"][: choice["size"]].tolist()]
