"""The two kernels that Python calls: guess the partner's hand, and play the round out."""

from math import comb

import numpy as np

from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.layout import FOREST, NONE, Choice, RoundState, Rules, Workspace
from foxapple.duet.search.policy import sample, score_actions, softmax
from foxapple.duet.search.value import evaluate
from foxapple.kernel import helper, kernel
from foxapple.kernel.arguments import Floats, IntMatrix, Ints
from foxapple.kernel.intrinsics import count, lowest

# The partner is taken to be one of two players, by how sharply it prefers the policy's best
# moves and how often it does anything at all. Its choices in the round tell which, and no hand
# that the rules allow is ever ruled out.
CAREFUL = (0.5, 0.05)
CASUAL = (0.15, 0.1)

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


@helper
def _likelihood(choice: Choice, best: int, option: int, player: tuple[float, float]) -> float:
    sharpness, noise = player
    softmax(choice, best, sharpness)
    share: float = (1.0 - noise) * choice.shares[option] + noise / choice.size
    return share


@kernel
def weigh_hands(
    start: RoundState,
    rules: Rules,
    workspace: Workspace,
    history: IntMatrix,
    partner: int,
    unseen: int,
    size: int,
    numbers: Ints,
    hands: Ints,
    weights: Floats,
) -> None:
    """Deal the partner each numbered subset of the unseen cards, and replay the round.

    Fills in the hand that it would hold now, and the likelihood of its choices so far.
    """
    state, choice = workspace.root, workspace.choice
    for world in range(len(numbers)):
        workspace.root = start
        state.hands[partner] |= _subset(unseen, size, numbers[world])
        careful = casual = 1.0
        for moment in range(len(history)):
            action = history[moment, 1]
            if history[moment, 0] != state.board.phase:
                continue  # it had a single outcome, and has happened by itself
            actions = legal(state, rules)
            if state.turn == partner and count(actions) > 1:
                best = score_actions(state, rules, workspace, choice)
                option = count(actions & (1 << action) - 1)
                careful *= _likelihood(choice, best, option, CAREFUL)
                casual *= _likelihood(choice, best, option, CASUAL)
            step(state, rules, action)
        hands[world], weights[world] = state.hands[partner], careful + casual
    # Either seat may be the first to commit a gift, and neither sees the other's.
    state.turn = 1 - partner
    state.gifts[partner] = NONE
    score_actions(state, rules, workspace, choice)


@kernel
def roll_out(
    rules: Rules,
    workspace: Workspace,
    action: int,
    hands: Ints,
    seed: int,
    values: Floats,
    lands: Ints,
) -> None:
    """Take an action at the root, then let both seats finish the round by the policy.

    Fills in, for each hand of the partner's, the value reached and where this trick ended.
    With `seed` of 0 the seats take their best moves; any other seeds a draw among good ones.
    """
    state, choice = workspace.state, workspace.choice
    for world in range(len(hands)):
        workspace.state = workspace.root
        state.hands[1 - state.turn] = hands[world]
        trick, picked = state.board.trick, action
        while True:
            current = state.board.trick == trick
            step(state, rules, picked)
            if current:
                lands[world] = state.landed
            if state.board.phase >= FOREST:
                break
            actions = legal(state, rules)
            picked = lowest(actions)
            if count(actions) > 1:
                option = score_actions(state, rules, workspace, choice)
                if seed:
                    seed = (seed | 1) * 6364136223846793005
                    option = sample(choice, option, (seed >> 32 & 2**32 - 1) / 2.0**32)
                picked = choice.actions[option]
        values[world] = evaluate(state.board, rules, workspace, NONE)[0]
