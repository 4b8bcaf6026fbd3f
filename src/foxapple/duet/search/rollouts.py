"""The two kernels that Python calls: guess the partner's hand, and play the round out."""

from math import comb
from typing import Annotated, Any

import numpy as np

from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.habits import (
    ALL_STYLES,
    LEADS,
    NOISE,
    REPLIES,
    STYLES,
    company,
    follow_habit,
    is_lead,
    notice,
)
from foxapple.duet.search.layout import FOREST, NONE, RoundState, Rules, Workspace
from foxapple.duet.search.policy import draw, score_actions, soften
from foxapple.duet.search.value import evaluate
from foxapple.kernel import helper, kernel
from foxapple.kernel.arguments import Array, Floats, IntMatrix, Ints
from foxapple.kernel.intrinsics import count, lowest

# The columns of a *world*, one guess at the partner. A planner's habits are NONE.
HAND, LEAD, REPLY, SEED = range(4)

_BINOMIAL = np.array([[comb(n, k) for k in range(12)] for n in range(19)], np.int64)


@helper
def _subset(cards: int, size: int, index: int) -> int:
    """Return subset number `index` among those of `size` cards."""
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


@kernel
def weigh_hands(
    start: RoundState,
    rules: Rules,
    workspace: Workspace,
    history: IntMatrix,
    partner: int,
    unseen: int,
    size: int,
    styles: int,
    numbers: Ints,
    hands: Ints,
    likelihoods: Annotated[Any, Array(np.dtype(np.float64), 2)],
) -> None:
    """Deal the partner each numbered subset of the unseen cards, and replay the round.

    Fills in the hand that it would hold now. For each style in the mask `styles`, multiplies the
    hand's likelihood by that of the partner's choices.
    """
    state, choice = workspace.root, workspace.choice
    for world in range(len(numbers)):
        workspace.root = start
        state.hands[partner] |= _subset(unseen, size, numbers[world])
        for moment in range(len(history)):
            action = history[moment, 1]
            if history[moment, 0] != state.board.phase:
                continue  # it had a single outcome, and has happened by itself
            actions = legal(state, rules)
            if state.turn == partner and count(actions) > 1:
                option = count(actions & (1 << action) - 1)
                if styles & (1 << LEADS) - 1:
                    score_actions(state, rules, workspace, choice)
                    for style in range(LEADS):
                        soften(choice, STYLES[style, 0], STYLES[style, NOISE])
                        likelihoods[world, style] *= choice.shares[option]
                first, last = (LEADS, REPLIES) if is_lead(state) else (REPLIES, ALL_STYLES)
                habits = styles & (1 << last) - (1 << first)
                if habits:
                    notice(state, rules, workspace, choice)
                while habits:
                    follow_habit(choice, lowest(habits))
                    likelihoods[world, lowest(habits)] *= choice.shares[option]
                    habits &= habits - 1
            step(state, rules, action)
        hands[world] = state.hands[partner]
    # Either seat may be the first to commit a gift, and neither sees the other's.
    state.turn = 1 - partner
    state.gifts[partner] = NONE
    state.told = 0
    if state.board.phase <= FOREST:
        score_actions(state, rules, workspace, choice)


@helper
def _uniform(seed: int, state: RoundState) -> float:
    """Return a number from 0 to 1 that is the same at the same point of any rollout in a world."""
    point = (state.board.trick * 8 + state.board.phase) * 2 + state.turn
    bits = (seed + point) * 0x2545F4914F6CDD1D
    bits = (bits ^ bits >> 32) * 6364136223846793005
    uniform: float = (bits >> 32 & 2**32 - 1) / 2.0**32
    return uniform


@kernel
def roll_out(
    rules: Rules,
    workspace: Workspace,
    action: int,
    worlds: IntMatrix,
    values: Floats,
    tricks: IntMatrix,
) -> None:
    """Take an action at the root, and finish the round in each world.

    Fills in the value reached, and the tricks played. A seat that plans takes the policy's best
    move, unless both plan and the world has a seed: then they draw among the good moves.
    """
    state, choice, partner = workspace.state, workspace.choice, 1 - workspace.root.turn
    for world in range(len(worlds)):
        workspace.state = workspace.root
        state.hands[partner] = worlds[world, HAND]
        plans, seed = worlds[world, LEAD] == NONE, worlds[world, SEED]
        workspace.company = 0 if plans else company(partner, worlds[world, LEAD])
        played, picked = 0, action
        while True:
            step(state, rules, picked)
            if state.told:
                tricks[world, played], state.told = state.told, 0
                played += 1
            if state.board.phase >= FOREST:
                break
            actions = legal(state, rules)
            picked = lowest(actions)
            if count(actions) == 1:
                continue
            if plans or state.turn != partner:
                option = score_actions(state, rules, workspace, choice)
                if plans and seed:
                    soften(choice, 1.0, 0.0)
                    option = draw(choice, _uniform(seed, state))
            else:
                notice(state, rules, workspace, choice)
                follow_habit(choice, worlds[world, LEAD if is_lead(state) else REPLY])
                option = draw(choice, _uniform(seed, state))
            picked = choice.actions[option]
        values[world] = evaluate(state.board, rules, workspace, NONE)[0]
