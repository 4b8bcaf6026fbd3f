"""The styles in which a partner may play, and how each of them chooses.

A partner either plans, as the policy does, or has one habit for leading and one for all other
choices. A habit weighs a few things that catch the eye about each option, its *lures*.
"""

import numpy as np

from foxapple.duet.search.engine import legal
from foxapple.duet.search.layout import (
    COMPANIES,
    GIVE,
    KEEP,
    LURES,
    MOVE,
    NAME,
    NONE,
    PLAY,
    Choice,
    RoundState,
    Rules,
    Workspace,
)
from foxapple.duet.search.lookahead import expect
from foxapple.duet.search.policy import soften
from foxapple.duet.search.ranking import appeal, rank_by_appeal
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import lowest

# A row is a style. Its first columns weigh the lures: the appeal expected of this trick, the
# appeal of winning it with this lead, the card's rank, its paws, and its being trump. (A planner
# has only the sharpness with which it prefers the policy's best moves.) Then come how often it does
# anything at all, so that no hand is ever ruled out, and how common it is taken to be.
STYLES = np.array(
    [
        # Planners
        (0.5, 0, 0, 0, 0, 0.05, 0.45),  # careful
        (0.15, 0, 0, 0, 0, 0.1, 0.15),  # casual
        # Leads
        (300, 0, 0, 0, 0, 0.03, 0.25),  # works out the partner's best reply
        (6, 0, 0, 0, 0, 0.05, 0.1),  # has a feel for it
        (0, 4, 0, 0, 0, 0.1, 0.08),  # counts only on winning the trick
        (0, 2, 0.7, 0, 0, 0.1, 0.08),  # does so with high cards
        (0, 2, -0.7, 0, -1, 0.1, 0.08),  # does so with low cards
        (0, 0, -0.8, 0, -1, 0.1, 0.1),  # leads low
        (0, 0, 0.8, 0, 0, 0.1, 0.06),  # leads high
        (0, 0, 0, -1.5, 0, 0.1, 0.08),  # leads few paws
        (0, 0, 0, 0, 0, 1, 0.17),  # leads anything
        # Other choices
        (300, 0, 0, 0, 0, 0.03, 0.3),  # takes the most appealing landing
        (4, 0, 0, 0, 0, 0.03, 0.2),  # takes a gem, and is not fussy which
        (6, 0, -0.6, 0, -1, 0.05, 0.2),  # spends its low cards
        (6, 0, 0.6, 0, 0, 0.05, 0.12),  # spends its high cards
        (2, 0, 0, 0, 0, 0.25, 0.15),  # often overlooks things
        (0, 0, 0, 0, 0, 1, 0.03),  # does anything
    ],
    np.float64,
)
NOISE, PRIOR = LURES, LURES + 1  # columns
LEADS, BLIND_LEADS, REPLIES, ALL_STYLES = 2, 4, 11, len(STYLES)  # rows where groups start


@helper
def company(seat: int, lead: int) -> int:
    """Return the first row of the weights for a partner in this seat with this leading habit."""
    return COMPANIES + 8 * seat + (4 if lead >= BLIND_LEADS else 0)


@helper
def is_lead(state: RoundState) -> bool:
    leading: bool = state.board.phase == PLAY and state.led == NONE
    return leading


@helper
def notice(state: RoundState, rules: Rules, workspace: Workspace, choice: Choice) -> None:
    """List the legal actions in `choice`, each with its lures."""
    board, actions = state.board, legal(state, rules)
    slot, toward = rank_by_appeal(board, rules, workspace), 2 * state.turn - 1
    choice.size = 0
    while actions:
        action, option = lowest(actions), choice.size
        worth = expect(state, rules, workspace, slot, action)
        hope = rank = paws = trump = 0
        if board.phase == NAME or (action == KEEP and board.phase != MOVE):
            worth += 0.01 if action != state.turn else 0.0  # in doubt, leave things alone
        elif board.phase != MOVE:
            rank, paws = action % 10, rules.paws[action % 10]
            hope, trump = is_lead(state), action // 10 == state.decree // 10
            worth += 0.01 * paws if board.phase == GIVE else 0.0
        choice.actions[option] = action
        choice.lures[option, 0] = worth
        choice.lures[option, 1] = appeal(board, board.marker + toward * paws) if hope else 0.0
        choice.lures[option, 2] = rank
        choice.lures[option, 3] = paws
        choice.lures[option, 4] = trump
        choice.size += 1
        actions &= actions - 1


@helper
def follow_habit(choice: Choice, habit: int) -> None:
    """Fill in how often a habit takes each of the options that `notice` listed."""
    for option in range(choice.size):
        score = 0.0
        for lure in range(LURES):
            score += STYLES[habit, lure] * choice.lures[option, lure]
        choice.scores[option] = score
    soften(choice, 1.0, STYLES[habit, NOISE])
