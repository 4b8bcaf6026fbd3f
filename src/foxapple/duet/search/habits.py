"""How a partner of habit chooses: in one style for a rollout, or in all at once for beliefs."""

from typing import Any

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
    SUIT,
    Board,
    Choice,
    RoundState,
    Rules,
    Workspace,
)
from foxapple.duet.search.lookahead import average_reply, expect, own_outcome
from foxapple.duet.search.policy import soften
from foxapple.duet.search.ranking import appeal, rank_by_appeal
from foxapple.duet.search.styles import (
    BEST,
    BLIND_LEADS,
    GEM,
    HABITS,
    HOPE,
    LEAD,
    LENGTH,
    LIKING,
    MEAN,
    OFF,
    PAWS,
    PULL,
    RANK,
    RATES,
    RECKLESS_REPLIES,
    REPLY,
    SLIPS,
    TRUMP,
    WINS,
)
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import (
    clip,
    count,
    lowest,
    minus,
    plus,
    product,
    put_row,
    quotient,
    row,
    times,
    where_positive,
    zeros,
)


@helper
def company(seat: int, lead: int, reply: int) -> int:
    """Return the first row of the weights for a partner in this seat with these two lanes."""
    blind = 1 if lead % HABITS >= BLIND_LEADS else 0
    care = RATES - 1 if reply % HABITS >= RECKLESS_REPLIES else reply // HABITS
    return COMPANIES + 4 * (RATES * (2 * seat + blind) + care)


@helper
def group_of(state: RoundState) -> int:
    return LEAD if state.board.phase == PLAY and state.led == NONE else REPLY


@helper
def _pull(board: Board, toward: int) -> int:
    lean = 0
    for space in range(board.low, board.high + 1):
        lean += board.gems[space] * clip(space - board.marker, -1, 1)
    return 1 if lean * toward > 0 else -1


@helper
def notice(state: RoundState, rules: Rules, workspace: Workspace, lane: int) -> None:
    """List the legal actions in the choice, with the lures that a lane weighs, or for NONE all."""
    board, actions, choice = state.board, legal(state, rules), workspace.choice
    slot, toward = rank_by_appeal(board, rules, workspace), 2 * state.turn - 1
    group, every = group_of(state), lane == NONE
    lane = 0 if every else lane
    looks = every or group == REPLY or LIKING[BEST, lane] != 0
    averages = group == LEAD and (every or LIKING[MEAN, lane] != 0)
    pull = _pull(board, toward) if every or LIKING[LURES * group + PULL, lane] != 0 else 0
    hopes = group == LEAD and (every or lane % HABITS >= BLIND_LEADS)
    choice.size = 0
    while actions:
        action, lures = lowest(actions), choice.lures[choice.size]
        for lure in range(LURES):
            lures[lure] = 0.0
        worth = lures[BEST] = expect(state, rules, workspace, slot, action) if looks else 0.0
        if board.phase == NAME or (action == KEEP and board.phase != MOVE):
            lures[BEST] += 0.01 if action != state.turn else 0.0  # in doubt, leave things alone
        elif board.phase != MOVE:
            paws, suit = rules.paws[action % 10], action // 10
            lures[RANK], lures[PAWS], lures[PULL] = action % 10, paws, pull * (action % 10)
            lures[TRUMP] = suit == state.decree // 10
            lures[LENGTH] = count(state.hands[state.turn] >> 10 * suit & SUIT)
            lures[BEST] += 0.01 * paws if board.phase == GIVE else 0.0
            if hopes:
                worth = lures[HOPE] = appeal(board, board.marker + toward * paws)
            if averages:
                lures[MEAN] = average_reply(state, rules, workspace, slot, action)
            if group == REPLY and board.phase == PLAY:
                lures[WINS] = own_outcome(state, rules, workspace, slot, action) & 1
        lures[GEM], lures[OFF] = worth > 4.4, worth < 2.0
        choice.actions[choice.size] = action
        choice.size += 1
        actions &= actions - 1


@helper
def follow_habit(choice: Choice, group: int, lane: int) -> None:
    """Fill in how often one lane takes each of the options that `notice` listed."""
    for option in range(choice.size):
        score = 0.0
        for lure in range(LURES):
            score += LIKING[LURES * group + lure, lane] * choice.lures[option, lure]
        choice.scores[option] = score
    soften(choice, 1.0, float(SLIPS[0, lane]))


@helper
def _fade(gaps: Any) -> Any:
    """Return about e to the minus each gap, as `intrinsics.exp` does for one number."""
    ones = row(SLIPS, 1)
    rest = minus(ones, times(gaps, 1 / 64))
    rest = where_positive(rest, rest)
    faded = times(plus(ones, product(rest, rest)), 0.5)
    for _ in range(6):
        faded = product(faded, faded)
    return faded


@helper
def likelihoods(workspace: Workspace, group: int, taken: int) -> Any:
    """Return how often each lane takes one of the options that `notice` listed."""
    choice, scores, top = workspace.choice, workspace.likings, zeros()
    for option in range(choice.size):
        score = zeros()
        for lure in range(LURES):
            liking = row(LIKING, LURES * group + lure)
            score = plus(score, times(liking, choice.lures[option, lure]))
        put_row(scores, option, score)
        more = minus(score, top)
        top = plus(top, where_positive(more, more)) if option else score
    whole = zeros()
    for option in range(choice.size):
        whole = plus(whole, _fade(minus(top, row(scores, option))))
    shares, slips = quotient(_fade(minus(top, row(scores, taken))), whole), row(SLIPS, 0)
    return plus(product(shares, minus(row(SLIPS, 1), slips)), times(slips, 1 / choice.size))
