"""The four opponents. The lower ones err as people do: they do not see far enough.

A bot keeps nothing between moves. Its move follows from its level, its seed and the position.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from foxapple.apples.bots import strategy
from foxapple.apples.rules.state import State, View
from foxapple.apples.solver import open_search, solve
from foxapple.core import state as shared
from foxapple.core.chance import Chance
from foxapple.core.game import BOTS, Bot
from foxapple.core.parsing import read_choice

MEDIUM_SIGHT = 4
"""How many takes `medium` sees, its own and the other's."""


def make_bot(name: str, seed: int) -> Bot:
    """Return the bot of one level. ``random`` and ``easy`` never load Numba."""
    return _Opponent(_LEVELS[read_choice("bot", name, BOTS)], seed)


def sighted_bot(sight: float, seed: int) -> Bot:
    """Return a bot that sees `sight` takes. One of 2.25 sees a third on a quarter of its moves."""
    return _Opponent(partial(_sighted, sight=sight), seed)


def warm_up() -> None:
    """Load both kernels, compiling them on a first run."""
    for dog in ("-", "b1"):
        solve(f"P,g1,.,.,./r1,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. 0,0 0,0 A {dog}")


@dataclass(frozen=True, slots=True)
class _Opponent:
    choose: Callable[[State, Chance], str]
    seed: int

    def move(self, view: shared.View) -> str:
        view = shared.narrow(view, View)
        shared.require_turn(view)
        chance = Chance(self.seed, "apples", str(view.state))
        if view.state is None or len(view.legal) == 1:  # Face down, every row is as good.
            return chance.choice(view.legal)
        return self.choose(view.state, chance)


def _random(state: State, chance: Chance) -> str:
    return chance.choice(state.legal())


def _easy(state: State, chance: Chance) -> str:
    """See one take: its own, or, with the dog in hand, the one that the other is about to make."""
    worth = {move: _glance(state, move) for move in state.legal()}
    best = [move for move in worth if worth[move] == max(worth.values())]
    if state.dog_to_move:
        return strategy.natural_move(state, best, chance)
    return chance.choice(best)


def _glance(state: State, move: str) -> int:
    """Return the points that a move has brought once the next token is taken."""
    after = state.play(move)
    if after.result:
        return after.result.points * (1 if after.result.winner == state.turn else -1)
    return -max(_glance(after, take) for take in after.legal()) if state.dog_to_move else 0


def _sighted(state: State, chance: Chance, sight: float) -> str:
    takes = int(sight) + bool(sight % 1 and chance.random() < sight % 1)
    if takes < 2:
        return _easy(state, chance) if takes else _random(state, chance)
    search = open_search(state)
    if (value := search.value(state, state.turn, takes)) > 0:
        return strategy.soonest_win(search, state, value)
    return strategy.natural_move(state, strategy.in_sight(search, state, takes), chance)


def _expert(state: State, chance: Chance) -> str:
    return strategy.expert_move(open_search(state), state, chance)


_LEVELS: dict[str, Callable[[State, Chance], str]] = {
    "random": _random,
    "easy": _easy,
    "medium": partial(_sighted, sight=MEDIUM_SIGHT),
    "expert": _expert,
}
