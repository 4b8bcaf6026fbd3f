"""The kernel behind `fit_duet.py`: play games by the blueprint, and add up the gradient.

The value learns by temporal differences, and the policy by policy gradient. Both look no further
than the value of the next round's start, which no hand has a part in.
"""

import numpy as np

from foxapple.duet.search.blueprint import (
    OUTPUT,
    TRUST,
    TRUST_SCALE,
    consider,
    draw,
    hidden_layer,
)
from foxapple.duet.search.engine import legal, step
from foxapple.duet.search.intrinsics import (
    add_to_row,
    count,
    dot,
    exp,
    helper,
    kernel,
    logit,
    lowest,
    plus,
    row,
    times,
    where_positive,
    zeros,
)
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
)
from foxapple.duet.search.value import HEADS, appraise, describe, total

TRACE = 0.8  # the lambda of TD(lambda)


def make_log():
    """Room for one round: its boards, its choices, and each choice's trick and pick."""
    most = 8 * TRICKS
    return np.zeros(TRICKS, BOARD), np.zeros(most, CHOICE), np.zeros((most, 2), np.int64)


@helper
def _deal(table):
    left = DECK
    table.hands[0] = table.hands[1] = table.known[0] = table.known[1] = 0
    for index in range(2 * TRICKS + 1):
        card = int(30 * np.random.random())
        while not left >> card & 1:
            card = int(30 * np.random.random())
        left ^= 1 << card
        if index < 2 * TRICKS:
            table.hands[index & 1] |= 1 << card
        table.decree = card
    table.maybe[0] = table.maybe[1] = DECK ^ 1 << table.decree
    table.led = table.followed = NONE
    table.turn = table.board.leader
    table.board.phase = PLAY


@helper
def _teach_value(board, rules, mind, slope, target):
    size = describe(board, rules, mind.inputs)
    hidden = total(mind.weights, mind.inputs, size)
    hidden = where_positive(hidden, hidden)
    head = row(mind.weights, HEADS + board.leader)
    chance = 1.0 / (1.0 + exp(-dot(hidden, head)))
    add_to_row(slope, HEADS + board.leader, times(hidden, target - chance))
    back = where_positive(hidden, times(head, target - chance))
    for index in range(size):
        add_to_row(slope, mind.inputs[index], back)
    return chance


@helper
def _teach_policy(choice, picked, trick, mind, slope, result, curiosity):
    mean = level = 0.0
    for option in range(choice.size):
        mean += choice.shares[option] * choice.chances[option]
        level += choice.shares[option] * choice.scores[option]
    # Games that are nearly won or lost teach as much as close ones.
    scale = 1.0 / np.sqrt(mean * (1.0 - mean) + 0.02)
    surprise = result - choice.chances[picked]
    context = total(mind.weights, choice.context, choice.width)
    head, shared = row(mind.weights, OUTPUT + choice.role), zeros()
    for option in range(choice.size):
        share, chance = choice.shares[option], choice.chances[option]
        if share < 0.002 and option != picked:
            continue
        push = scale * (((option == picked) - share) * surprise + share * (chance - mean))
        push -= curiosity * share * (choice.scores[option] - level)
        hidden = hidden_layer(mind.weights, context, choice, option)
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
def practise(start, rules, mind, slope, boards, choices, picks, games, curiosity, seed):
    """Play games from the board `start`, add their gradient to `slope`, and count the wins."""
    np.random.seed(seed)
    table, wins = mind.table, 0
    board = table.board
    for _ in range(games):
        table.board = start
        while board.phase == DEAL:
            _deal(table)
            tricks = made = 0
            while board.phase < DEAL:
                if board.phase == PLAY and table.led == NONE:
                    boards[tricks] = board
                    tricks += 1
                action = lowest(legal(table, rules))
                if count(legal(table, rules)) > 1:
                    choice = choices[made]
                    picked = consider(table, rules, mind, choice)
                    if board.phase != FOREST:
                        picked = draw(choice, picked, np.random.random())
                        picks[made, 0], picks[made, 1] = board.trick, picked
                        made += 1
                    action = choice.actions[picked]
                step(table, rules, action)
            target = result = appraise(board, rules, mind, NONE)[0]
            for trick in range(tricks - 1, -1, -1):
                while made and picks[made - 1, 0] == trick:
                    made -= 1
                    _teach_policy(
                        choices[made], picks[made, 1], trick, mind, slope, result, curiosity
                    )
                chance = _teach_value(boards[trick], rules, mind, slope, target)
                target = chance + TRACE * (target - chance)
        wins += board.phase == WON
    return wins
