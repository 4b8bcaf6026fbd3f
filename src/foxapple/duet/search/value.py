"""The chance to win from a board between two tricks, whatever the hands: a small network.

Each input is a row of the weights. Inputs describe the board rather than name it, so one network
serves boards that it has never met.
"""

from typing import Any

from foxapple.duet.search.engine import close_round
from foxapple.duet.search.layout import (
    DEAL,
    FOREST,
    LATE,
    NONE,
    SPACES,
    TRICKS,
    WON,
    Board,
    Rules,
    Workspace,
)
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import clip, count, dot, exp, plus, row, where_positive, zeros

# The first row of each group of inputs.
HEADS = 0  # the output weights, by who leads; a company has its own
CLOCK = HEADS + 2
LEFT = CLOCK + 3 * TRICKS
SPARE = LEFT + 32
SPARE_NOW = SPARE + 3 * 28
TILES = SPARE_NOW + 2 * 16
ENDS = TILES + 2 * 3 * 6
ROOM = ENDS + SPACES + 1
MARKER = ROOM + 2 * 2 * 10
EDGES = MARKER + SPACES
GROWTH = EDGES + 2 * 9
STYLE = GROWTH + 2 * 9
PACE = STYLE + 8
GEMS = PACE + 2 * 10
NEAR = GEMS + 5 * SPACES
VALUE_ROWS = NEAR + 5 * SPACES


@helper
def spare_tiles(board: Board, rules: Rules) -> int:
    """Return how often the marker may still leave the path in a game of three rounds."""
    spare: int = board.tiles - rules.last_tile - (2 - board.round)
    return spare


@helper
def describe(board: Board, rules: Rules, inputs: Any, company: int) -> int:
    """List the rows that describe a board, and return their number."""
    gems, marker, low, high, stage = board.gems, board.marker, board.low, board.high, board.round
    slack = TRICKS - board.trick - board.left
    growth = count(rules.plus)
    safe = 10 * clip(spare_tiles(board, rules), 0, 1)
    inputs[0] = CLOCK + TRICKS * stage + board.trick
    inputs[1] = LEFT + clip(board.left, 0, 31)
    inputs[2] = SPARE + 28 * stage + clip(slack + (2 - stage) * (TRICKS - growth) + 4, 0, 27)
    inputs[3] = TILES + 18 * rules.last_tile + 6 * stage + clip(board.tiles, 0, 5)
    inputs[4] = ENDS + low
    inputs[5] = ENDS + 1 + high
    inputs[6] = ROOM + safe + clip(marker - low, 0, 9)
    inputs[7] = ROOM + 20 + safe + clip(high - marker, 0, 9)
    inputs[8] = MARKER + marker
    inputs[9] = EDGES + 3 * clip(gems[low], 0, 2) + clip(gems[low + 1], 0, 2)
    inputs[10] = EDGES + 9 + 3 * clip(gems[high], 0, 2) + clip(gems[high - 1], 0, 2)
    inputs[11] = STYLE + 4 * rules.opposite + 2 * rules.alternate + rules.first
    inputs[12] = PACE + 10 * rules.both + rules.pace
    inputs[13] = SPARE_NOW + 16 * stage + clip(slack + 6, 0, 15)
    inputs[14] = GROWTH + 9 * stage + clip(growth, 0, 8)
    size = 13 if stage == 2 else 15
    inputs[size] = company + 2
    size += clip(company, 0, 1)
    space = low
    while space <= high:
        # Written for every space and kept only where there are gems, which saves a branch.
        pile = clip(gems[space], 1, 5) - 1
        inputs[size] = GEMS + 5 * space + pile
        inputs[size + 1] = NEAR + 5 * clip(space - marker + 9, 0, 18) + pile
        size += 2 * clip(gems[space], 0, 1)
        space += 1
    return size


@helper
def sum_rows(weights: Any, inputs: Any, size: int) -> Any:
    """Return the sum of the listed rows, which is the hidden layer before its ReLU."""
    hidden = zeros()
    for index in range(size):
        hidden = plus(hidden, row(weights, inputs[index]))
    return hidden


@helper
def _estimate(board: Board, rules: Rules, workspace: Workspace) -> tuple[float, float]:
    if board.phase > DEAL:
        end = 1.0 if board.phase == WON else 0.0
        if board.phase == LATE:
            # A near miss is worth a little, so that a lost game is still played well.
            end = rules.consolation * exp(0.5 - 0.5 * board.left)
        return end, end
    size = describe(board, rules, workspace.inputs, workspace.company)
    hidden = sum_rows(workspace.weights, workspace.inputs, size)
    hidden = where_positive(hidden, hidden)
    a_leads = 1.0 / (1.0 + exp(-dot(hidden, row(workspace.weights, workspace.company))))
    b_leads = 1.0 / (1.0 + exp(-dot(hidden, row(workspace.weights, workspace.company + 1))))
    return a_leads, b_leads


@helper
def evaluate(board: Board, rules: Rules, workspace: Workspace, end: int) -> tuple[float, float]:
    """Return a board's value if A won the last trick, and if B did.

    Where the forest is to grow, it grows at `end`, or with NONE at the better end.
    """
    if board.phase != FOREST and board.phase != DEAL:
        return _estimate(board, rules, workspace)
    best = 0.0
    for side in range(2 if board.phase == FOREST and end == NONE else 1):
        workspace.spare = board
        if board.phase == FOREST:
            close_round(workspace.spare, rules, side if end == NONE else end)
        a_leads, b_leads = _estimate(workspace.spare, rules, workspace)
        chance = b_leads if board.leader else a_leads
        best = chance if chance > best else best
    return best, best
