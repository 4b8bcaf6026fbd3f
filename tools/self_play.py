"""The kernel behind `fit_duet.py`: play games by the policy, and add up the gradient.

The value learns by temporal differences, and the policy by policy gradient. Both look no further
than the value of the next round's start, which no hand has a part in.
"""

from typing import Annotated, Any

import numpy as np

from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.habits import company, follow_habit, group_of, notice
from foxapple.duet.search.layout import (
    BOARD,
    CHOICE,
    DEAL,
    DECK,
    FOREST,
    NONE,
    PLAY,
    TRAITS,
    TRICKS,
    WON,
    Board,
    Rules,
    Workspace,
)
from foxapple.duet.search.policy import (
    OUTPUT,
    TRUST,
    TRUST_SCALE,
    draw,
    hidden_layer,
    score_actions,
    soften,
)
from foxapple.duet.search.value import describe, evaluate, sum_rows
from foxapple.kernel import helper, kernel
from foxapple.kernel.arguments import Array, IntMatrix
from foxapple.kernel.intrinsics import (
    add_to_row,
    count,
    dot,
    exp,
    logit,
    lowest,
    plus,
    row,
    times,
    where_positive,
    zeros,
)

TRACE = 0.8  # the lambda of TD(lambda)


def make_log():
    """Room for one round: its boards, its choices, and each choice's trick and pick."""
    most = 8 * TRICKS
    return np.zeros(TRICKS, BOARD), np.zeros(most, CHOICE), np.zeros((most, 2), np.int64)


@helper
def _deal(state):
    left = DECK
    state.hands[0] = state.hands[1] = state.known[0] = state.known[1] = 0
    for index in range(2 * TRICKS + 1):
        card = int(30 * np.random.random())
        while not left >> card & 1:
            card = int(30 * np.random.random())
        left ^= 1 << card
        if index < 2 * TRICKS:
            state.hands[index & 1] |= 1 << card
        state.decree = card
    state.maybe[0] = state.maybe[1] = DECK ^ 1 << state.decree
    state.led = state.followed = NONE
    state.turn = state.board.leader
    state.board.phase = PLAY


@helper
def _teach_value(board, rules, workspace, slope, target):
    size = describe(board, rules, workspace.inputs, workspace.company)
    hidden = sum_rows(workspace.weights, workspace.inputs, size)
    hidden = where_positive(hidden, hidden)
    head = row(workspace.weights, workspace.company + board.leader)
    chance = 1.0 / (1.0 + exp(-dot(hidden, head)))
    add_to_row(slope, workspace.company + board.leader, times(hidden, target - chance))
    back = where_positive(hidden, times(head, target - chance))
    for index in range(size):
        add_to_row(slope, workspace.inputs[index], back)
    return chance


@helper
def _teach_policy(choice, picked, trick, workspace, slope, result, curiosity):
    mean = level = 0.0
    for option in range(choice.size):
        mean += choice.shares[option] * choice.chances[option]
        level += choice.shares[option] * choice.scores[option]
    # Games that are nearly won or lost teach as much as close ones.
    scale = 1.0 / np.sqrt(mean * (1.0 - mean) + 0.02)
    surprise = result - choice.chances[picked]
    context = sum_rows(workspace.weights, choice.context, choice.width)
    head, shared = row(workspace.weights, OUTPUT + choice.role), zeros()
    for option in range(choice.size):
        share, chance = choice.shares[option], choice.chances[option]
        if share < 0.002 and option != picked:
            continue
        push = scale * (((option == picked) - share) * surprise + share * (chance - mean))
        push -= curiosity * share * (choice.scores[option] - level)
        hidden = hidden_layer(workspace.weights, context, choice, option)
        add_to_row(slope, OUTPUT + choice.role, times(hidden, push))
        slope[TRUST + choice.role, trick] += push * TRUST_SCALE * (logit(chance) - logit(mean))
        back = where_positive(hidden, times(head, push))
        shared = plus(shared, back)
        add_to_row(slope, choice.rows[option, 0], times(back, -1.0))
        for index in range(1, TRAITS):
            add_to_row(slope, choice.rows[option, index], back)
    for index in range(choice.width):
        add_to_row(slope, choice.context[index], shared)


@kernel
def practise(
    start: Board,
    rules: Rules,
    workspace: Workspace,
    slope: Annotated[Any, Array(np.dtype(np.float32), 2)],
    boards: Annotated[Any, Array(BOARD)],
    choices: Annotated[Any, Array(CHOICE)],
    picks: IntMatrix,
    partner: int,
    lead: int,
    reply: int,
    games: int,
    curiosity: float,
    seed: int,
) -> int:
    """Play games from the board `start`, add their gradient to `slope`, and count the wins.

    The seat `partner`, unless it is NONE, plays by the habits in lanes `lead` and `reply`.
    """
    workspace.company = 0 if partner == NONE else company(partner, lead, reply)
    np.random.seed(seed)
    state, wins = workspace.state, 0
    board = state.board
    for _ in range(games):
        state.board = start
        while board.phase == DEAL:
            _deal(state)
            tricks = made = 0
            while board.phase < DEAL:
                if board.phase == PLAY and state.led == NONE:
                    boards[tricks] = board
                    tricks += 1
                action = lowest(legal(state, rules))
                choice, free = choices[made], count(legal(state, rules)) > 1
                if free and state.turn == partner and board.phase != FOREST:
                    lane = reply if group_of(state) else lead
                    notice(state, rules, workspace, lane)
                    follow_habit(workspace.choice, group_of(state), lane)
                    action = workspace.choice.actions[draw(workspace.choice, np.random.random())]
                elif free:
                    picked = score_actions(state, rules, workspace, choice)
                    if board.phase != FOREST:
                        soften(choice, 1.0, 0.0)
                        picked = draw(choice, np.random.random())
                        picks[made, 0], picks[made, 1] = board.trick, picked
                        made += 1
                    action = choice.actions[picked]
                step(state, rules, action)
            target = result = evaluate(board, rules, workspace, NONE)[0]
            for trick in range(tricks - 1, -1, -1):
                while made and picks[made - 1, 0] == trick:
                    made -= 1
                    _teach_policy(
                        choices[made], picks[made, 1], trick, workspace, slope, result, curiosity
                    )
                chance = _teach_value(boards[trick], rules, workspace, slope, target)
                target = chance + TRACE * (target - chance)
        wins += board.phase == WON
    return wins
