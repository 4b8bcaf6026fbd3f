"""The two kernels that Python calls: guess the partner's hand, and play the round out."""

import zlib
from collections.abc import Callable
from math import comb
from pathlib import Path
from typing import Any

import numba
import numpy as np

from foxapple.duet.search.blueprint import consider, draw, soften
from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.intrinsics import count, helper, kernel, lowest
from foxapple.duet.search.layout import FOREST, NONE, Choice, Rules, Table, Workspace
from foxapple.duet.search.value import appraise

# The partner is taken to be one of two players, by how sharply it prefers the blueprint's best
# moves and how often it does anything at all. Its choices in the round tell which, and no hand
# that the rules allow is ever ruled out.
CAREFUL = (0.5, 0.05)
CASUAL = (0.15, 0.1)

_BINOMIAL = np.array([[comb(n, k) for k in range(12)] for n in range(19)], np.int64)


@helper
def _subset(cards: int, size: int, index: int) -> int:
    """Subset number `index` among those of `size` cards."""
    chosen = 0
    while size:
        with_first = _BINOMIAL[count(cards) - 1, size - 1]
        if index < with_first:
            chosen |= cards & -cards
            size -= 1
        else:
            index -= with_first
        cards &= cards - 1
    return chosen


@helper
def _likelihood(choice: Choice, best: int, option: int, player: tuple[float, float]) -> float:
    sharpness, whimsy = player
    soften(choice, best, sharpness)
    share: float = (1.0 - whimsy) * choice.shares[option] + whimsy / choice.size
    return share


def _kernels(sources: int) -> tuple[Callable[..., None], Callable[..., None]]:
    """Numba's cache watches only this file, but it is also keyed by what a kernel closes over.

    Both kernels mention `sources`, so a change to a helper elsewhere compiles them afresh.
    """

    def guess(
        start: Table,
        rules: Rules,
        mind: Workspace,
        history: Any,
        partner: int,
        unseen: int,
        size: int,
        numbers: Any,
        hands: Any,
        weights: Any,
    ) -> None:
        """Deal the partner each numbered subset of the unseen cards, and replay the round.

        Fills in the hand that it would hold now, and the likelihood of its choices so far.
        """
        _ = sources
        table, choice = mind.root, mind.choice
        for world in range(len(numbers)):
            mind.root = start
            table.hands[partner] |= _subset(unseen, size, numbers[world])
            careful = casual = 1.0
            for moment in range(len(history)):
                action = history[moment, 1]
                if history[moment, 0] != table.board.phase:
                    continue  # it had a single outcome, and has happened by itself
                actions = legal(table, rules)
                if table.turn == partner and count(actions) > 1:
                    best = consider(table, rules, mind, choice)
                    option = count(actions & (1 << action) - 1)
                    careful *= _likelihood(choice, best, option, CAREFUL)
                    casual *= _likelihood(choice, best, option, CASUAL)
                step(table, rules, action)
            hands[world], weights[world] = table.hands[partner], careful + casual
        # Either seat may be the first to commit a gift, and neither sees the other's.
        table.turn = 1 - partner
        table.gifts[partner] = NONE
        consider(table, rules, mind, choice)

    def roll(
        rules: Rules, mind: Workspace, action: int, hands: Any, dice: int, values: Any, lands: Any
    ) -> None:
        """Take an action at the root, then let both seats finish the round by the blueprint.

        Fills in, for each hand of the partner's, the value reached and where this trick ended.
        With `dice` of 0 the seats take their best moves; any other seeds a draw among good ones.
        """
        _ = sources
        table, choice = mind.table, mind.choice
        for world in range(len(hands)):
            mind.table = mind.root
            table.hands[1 - table.turn] = hands[world]
            trick, picked = table.board.trick, action
            while True:
                current = table.board.trick == trick
                step(table, rules, picked)
                if current:
                    lands[world] = table.landed
                if table.board.phase >= FOREST:
                    break
                actions = legal(table, rules)
                picked = lowest(actions)
                if count(actions) > 1:
                    option = consider(table, rules, mind, choice)
                    if dice:
                        dice = (dice | 1) * 6364136223846793005
                        option = draw(choice, option, (dice >> 32 & 2**32 - 1) / 2.0**32)
                    picked = choice.actions[option]
            values[world] = appraise(table.board, rules, mind, NONE)[0]

    return kernel(guess, cache=True), kernel(roll, cache=True)


def _checksum() -> int:
    names = ("layout", "intrinsics", "engine", "value", "blueprint")
    text = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in names)
    return zlib.crc32(text, getattr(numba.config, "BOUNDSCHECK", 0) or 0)


guess, roll = _kernels(_checksum())
