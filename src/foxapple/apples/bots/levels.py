"""The rivals. A weak one errs by short sight and greed; a strong one plans, and sets traps.

A bot keeps nothing between moves. Its move follows from its strength, its seed and the position.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from foxapple.apples.bots import strategy
from foxapple.apples.bots.ladder import NAMES, strength_of
from foxapple.apples.bots.people import Board, Style
from foxapple.apples.rules.state import State, View
from foxapple.apples.solver import open_search, solve
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core import state as shared
from foxapple.core.chance import Chance
from foxapple.core.game import Bot
from foxapple.core.parsing import read_choice


class Planner(NamedTuple):
    """Sees `sight` takes exactly, and tries each move that is left in `games` imagined games."""

    sight: int | None
    """None sees the whole game."""
    games: int


STYLES = (
    *(Style(0.7, -0.3), Style(1, -0.25), Style(1.4, -0.05), Style(1.8, 0.2)),
    *(Style(2, 0.7), Style(3, 1.5), Style(4, 2), Style(6, 3)),
)
WAYS = (*STYLES, Planner(6, 24), Planner(8, 64), Planner(12, 100), Planner(None, 64))
"""The ways of playing, by strength. A strength of 2.25 plays the fourth on a move in four."""

_IMAGINED = Style(4, 2), Style(3, 1)
"""How a planner imagines itself, and the other player."""
_PLAN_WORK = 2_000_000
"""Past this work, a planner sees two takes fewer."""


def make_bot(name: str, seed: int) -> Bot:
    """Return a rival, or ``random``. Up to ``easy`` they never load Numba."""
    return Rival(read_choice("bot", name, NAMES), seed)


def warm_up() -> None:
    """Load the kernels, compiling them on a first run."""
    for dog in ("-", "b1"):
        state = State.parse(f"P,g1,.,.,./r1,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. 0,0 0,0 A {dog}")
        solve(state)
    Board(state).chance(*_IMAGINED, 1)
    Board(state).move(STYLES[-1], 0)


def style_of(name: str, state: State) -> Style:
    """Return the style nearest to a bot's. Imagined games cannot afford more than four takes."""
    strength = min(strength_of(name, state), 6)
    low, high, part = STYLES[int(strength)], STYLES[int(strength) + 1], strength % 1
    return Style(*(one + part * (two - one) for one, two in zip(low, high, strict=True)))


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    seed: int

    def move(self, view: shared.View) -> str:
        view = shared.narrow(view, View)
        shared.require_turn(view)
        chance = Chance(self.seed, "apples", str(view.state))
        if view.state is None or len(view.legal) == 1 or self.name == "random":
            return chance.choice(view.legal)  # Face down, every row is as good.
        return choose(view.state, chance, strength_of(self.name, view.state))


def choose(state: State, chance: Chance, strength: float) -> str:
    """Return the move of a player whose `strength` is a place among `WAYS`."""
    way, seed = WAYS[int(strength + chance.random())], chance.below(2**32)
    if isinstance(way, Style):
        return Board(state).move(way, seed)
    moves = _worth_trying(state, way.sight)
    if len(moves) == 1:
        return moves[0]
    chances = Board(state).chances(*_IMAGINED, way.games, moves, seed)
    return max(moves, key=lambda move: (chances[move], strategy.appeal(state, move)))


def _worth_trying(state: State, sight: int | None) -> Sequence[str]:
    """Return a win that is in sight, or else the moves that lose nothing in sight, or last best."""
    search = open_search(state)
    if sight is None:
        return strategy.expert_moves(search, state)
    for takes in range(sight, 0, -2):
        with suppress(OutOfWork), search.until(search.work + _PLAN_WORK):
            if (value := search.value(state, state.turn, takes)) > 0:
                return [strategy.soonest_win(search, state, value)]
            if value == 0:
                return search.keeping(state, 0, takes)
            break
    return search.keeping(state, 0, 3) or strategy.longest_defences(search, state, state.legal(), 1)
