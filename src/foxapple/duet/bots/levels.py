"""The Duet's bots. Each move is a function of the bot's name, its seed and its seat's view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from foxapple.core import state as shared
from foxapple.core.chance import Chance
from foxapple.core.game import BOTS, Bot
from foxapple.core.parsing import read_choice
from foxapple.duet.bots import easy
from foxapple.duet.rules.dealing import deal
from foxapple.duet.rules.memory import moment
from foxapple.duet.rules.view import View


def make_bot(name: str, seed: int) -> Bot:
    """`random`, `easy`, `medium` or `expert`. Only the last two load Numba, at their first move.

    >>> view = deal(seed=1).view("A")
    >>> make_bot("easy", seed=0).move(view) in view.legal
    True
    """
    return _Bot(read_choice("bot", name, BOTS), seed)


def warm_up() -> None:
    """Load the kernels, compiling them on a first run."""
    make_bot("expert", 0).move(deal(seed=0).view("A"))


@dataclass(frozen=True, slots=True)
class _Bot:
    name: str
    seed: int

    def move(self, view: shared.View) -> str:
        view = shared.narrow(view, View)
        shared.require_turn(view)
        if len(view.legal) == 1:
            return view.legal[0]
        chance = Chance(self.seed, "duet", *moment(view))
        return chance.choice(_THINKERS[self.name](view, chance))


def _medium(view: View, chance: Chance) -> Sequence[str]:
    from foxapple.duet.search.analysis import policy_move

    return [policy_move(view)]


def _expert(view: View, chance: Chance) -> Sequence[str]:
    from foxapple.duet.search.analysis import Search, playing_budget

    # It does without the seed, so that a deal has one expert's result, wherever that is shown.
    search = Search(view, Chance("expert", *moment(view)), playing_budget(view))
    return list(search.race())[:1]


# Each gives the moves that it likes equally.
_THINKERS: dict[str, Callable[[View, Chance], Sequence[str]]] = {
    "random": lambda view, _: view.legal,
    "easy": lambda view, _: easy.best_moves(view),
    "medium": _medium,
    "expert": _expert,
}
