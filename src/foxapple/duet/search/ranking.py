"""Ranks the outcomes of the trick in play, and keeps each ranking in the transposition table.

An even slot holds the outcomes' values. An odd one holds their *appeal*: how good the landing
looks to someone who thinks no further than this trick.
"""

from foxapple.duet.search.engine import walk, winner_and_move
from foxapple.duet.search.layout import NONE, SLOTS, START, Board, Rules, Workspace
from foxapple.duet.search.value import evaluate
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import clip


@helper
def appeal(board: Board, space: int) -> float:
    """Return 0 off the path, about 4 on it, and 5 or more for a gem: most if far out or piled."""
    if space < board.low or space > board.high:
        return 0.0
    pile = board.gems[space]
    if pile == 1 and board.left == 1:
        return 24.0
    gap = 1
    while pile < board.left and not (
        (space - gap >= board.low and board.gems[space - gap])
        or (space + gap <= board.high and board.gems[space + gap])
    ):
        gap += 1
    room = clip(space - board.low, 0, clip(board.high - space, 0, 3))
    gem = 80 + 20 * pile + 15 * clip(space - START, START - space, START) if pile else 0
    return (400 + gem - 8 * clip(gap - 2, 0, 2 * START) + 6 * room) / 100.0


@helper
def mix(key: int, number: int) -> int:
    """Return a hash of a key and one more number."""
    mixed = (key + number + 1) * 0x2545F4914F6CDD1D
    return mixed ^ mixed >> 29 & 2**35 - 1


@helper
def _key(board: Board, salt: int) -> int:
    """Hash the path and the leader."""
    low = high = 0
    for space in range(START):
        low |= board.gems[space] << 7 * space
        high |= board.gems[START + 1 + space] << 7 * space
    ends = (board.low * 32 + board.high) * 32 + board.marker
    return mix(mix(mix(salt, low), high), (ends * 128 + board.gems[START]) * 2 + board.leader)


@helper
def board_key(board: Board, rules: Rules, company: int) -> int:
    """Hash all that a board's value depends on."""
    moment = ((company * 16 + board.tiles) * 4 + board.round) * 16 + board.trick
    return _key(board, mix(rules.salt, moment))


@helper
def _sort(rules: Rules, workspace: Workspace, slot: int) -> None:
    values, order = workspace.values, workspace.order
    for index in range(rules.used):
        outcome, place = rules.outcomes[index], index
        while place and values[slot, order[slot, place - 1]] < values[slot, outcome]:
            order[slot, place] = order[slot, place - 1]
            place -= 1
        order[slot, place] = outcome


@helper
def rank_by_appeal(board: Board, rules: Rules, workspace: Workspace) -> int:
    """Rank the trick's outcomes by their appeal, and return their slot."""
    key = _key(board, rules.salt)
    slot: int = key >> 40 & SLOTS - 1 | 1
    if workspace.keys[slot] != key:
        workspace.keys[slot] = key
        for index in range(rules.used):
            outcome = rules.outcomes[index]
            space = board.marker + winner_and_move(board.leader, outcome)[1]
            workspace.values[slot, outcome] = appeal(board, space)
        _sort(rules, workspace, slot)
    return slot


@helper
def rank_by_value(board: Board, rules: Rules, workspace: Workspace) -> int:
    """Value the trick's outcomes, rank them as the partner would, and return their slot."""
    key = board_key(board, rules, workspace.company)
    slot: int = key >> 40 & SLOTS - 2
    if workspace.keys[slot] == key:
        return slot
    workspace.keys[slot] = key
    values, done = workspace.values, 0
    for index in range(rules.used):
        outcome = rules.outcomes[index]
        if not done >> outcome & 1:
            # The same move with the other winner gives the same board.
            twin = values.shape[1] - 1 - outcome
            done |= 1 << twin
            winner, move = winner_and_move(board.leader, outcome)
            workspace.trial = board
            walk(workspace.trial, rules, winner, move)
            a_won, b_won = evaluate(workspace.trial, rules, workspace, NONE)
            values[slot, outcome] = b_won if winner else a_won
            values[slot, twin] = a_won if winner else b_won
    if workspace.company:
        plain = rank_by_appeal(board, rules, workspace)
        for index in range(rules.used):
            workspace.order[slot, index] = workspace.order[plain, index]
    else:
        _sort(rules, workspace, slot)
    return slot
