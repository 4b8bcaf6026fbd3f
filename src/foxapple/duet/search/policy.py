"""A fast policy for every decision, which reads only what the seat to act knows.

An option's score is the log-odds of the value expected after this trick, plus a small network's
opinion of the hand that the option leaves. The network numbers suits from the seat's own side:
trump, its longer plain suit, its shorter one.
"""

from typing import Any

from foxapple.duet.search.engine import legal, winner_and_move
from foxapple.duet.search.layout import (
    DECISIONS,
    FOREST,
    GIVE,
    KEEP,
    MOVE,
    NAME,
    NONE,
    PLAY,
    START,
    SUIT,
    SWAP,
    TRAITS,
    TRICKS,
    Board,
    Choice,
    RoundState,
    Rules,
    Workspace,
)
from foxapple.duet.search.lookahead import expect, own_outcome
from foxapple.duet.search.ranking import board_key, mix, rank_by_value
from foxapple.duet.search.value import VALUE_ROWS, evaluate, spare_tiles, sum_rows
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import (
    clip,
    count,
    dot,
    exp,
    logit,
    lowest,
    minus,
    plus,
    row,
    where_positive,
)

FOLLOW = 5  # A decision's role is its phase, but following differs from leading.
ROLES = 6
TRUST_SCALE = 10.0

# The first row of each group of weights.
BLANK = VALUE_ROWS  # stays zero
TRUST = BLANK + 1  # by role, and in its lanes by trick: the weight of the expected value
OUTPUT = TRUST + ROLES
HELD = OUTPUT + ROLES
UNSEEN = HELD + 30
KNOWN = UNSEEN + 30
LED = KNOWN + 30
MOMENT = LED + 30
STAGE = MOMENT + 2 * TRICKS
ROOM = STAGE + 4 * ROLES
GEMS = ROOM + 2 * 9
DANGER = GEMS + 2 * 7
DECREE = DANGER + 3 * 3
SHOWN = DECREE + 10
PACE = SHOWN + 8
ACTION = PACE + 10
PAWS = ACTION + 4 * 31
STANDING = PAWS + 2 * 6
LENGTH = STANDING + 2 * 16
LANDING = LENGTH + 2 * 5
SIGHT = LANDING + 2 * 2 * 9
ALL_ROWS = SIGHT + 3 * 2 * 27


@helper
def _renumber(cards: int, trump: int, longer: int) -> int:
    shorter = 3 - trump - longer
    return (
        cards >> 10 * trump & SUIT
        | (cards >> 10 * longer & SUIT) << 10
        | (cards >> 10 * shorter & SUIT) << 20
    )


@helper
def _append_cards(inputs: Any, size: int, first: int, cards: int) -> int:
    while cards:
        inputs[size] = first + lowest(cards)
        size += 1
        cards &= cards - 1
    return size


@helper
def _spaces_ahead(board: Board, space: int, end: int) -> int:
    """Code the next three spaces toward a seat's end in base 3: empty, a gem, or off the path."""
    seen = 0
    for distance in range(1, 4):
        ahead = space + distance * (2 * end - 1)
        inside = clip(ahead, board.low, board.high)
        seen = 3 * seen + (clip(board.gems[inside], 0, 1) if ahead == inside else 2)
    return seen


@helper
def _describe(state: RoundState, rules: Rules, choice: Choice, longer: int, company: int) -> None:
    board, seat, trump, inputs = state.board, state.turn, state.decree // 10, choice.context
    hand, known = state.hands[seat], state.known[1 - seat]
    below = 0
    for space in range(board.low, board.marker):
        below += board.gems[space]
    above = board.left - below - board.gems[board.marker]
    shown = _renumber(state.maybe[seat], trump, longer)
    voids = (
        clip(shown & SUIT, 0, 1) + 2 * clip(shown >> 10 & SUIT, 0, 1) + 4 * clip(shown >> 20, 0, 1)
    )
    leads = 1 if seat == board.leader else 0
    inputs[0] = MOMENT + TRICKS * leads + board.trick
    inputs[1] = STAGE + 4 * choice.role + 2 * leads + (state.followed != NONE)
    inputs[2] = ROOM + 9 * seat + clip(board.marker - board.low, 0, 8)
    inputs[3] = ROOM + 9 * (1 - seat) + clip(board.high - board.marker, 0, 8)
    inputs[4] = GEMS + 7 * seat + clip(below, 0, 6)
    inputs[5] = GEMS + 7 * (1 - seat) + clip(above, 0, 6)
    inputs[6] = DANGER + 3 * board.round + clip(spare_tiles(board, rules), 0, 2)
    inputs[7] = DECREE + state.decree % 10 * rules.abilities
    inputs[8] = SHOWN + voids
    inputs[9] = PACE + rules.pace
    inputs[10] = SIGHT + _spaces_ahead(board, board.marker, seat)
    inputs[11] = SIGHT + 27 + _spaces_ahead(board, board.marker, 1 - seat)
    unseen = state.maybe[1 - seat] & ~hand & ~known
    led = 0 if state.led == NONE else 1 << state.led
    inputs[12] = company + 3
    size = _append_cards(inputs, 12 + clip(company, 0, 1), HELD, _renumber(hand, trump, longer))
    size = _append_cards(inputs, size, UNSEEN, _renumber(unseen, trump, longer))
    size = _append_cards(inputs, size, KNOWN, _renumber(known, trump, longer))
    choice.width = _append_cards(inputs, size, LED, _renumber(led, trump, longer))


@helper
def _describe_option(
    state: RoundState, rules: Rules, workspace: Workspace, choice: Choice, slot: int, longer: int
) -> None:
    """Describe the choice's next option to the network."""
    board, seat, trump, role = state.board, state.turn, state.decree // 10, choice.role
    hand, action, rows = state.hands[seat], choice.actions[choice.size], choice.rows[choice.size]
    for index in range(TRAITS):
        rows[index] = BLANK
    if role == NAME or (action == KEEP and role == SWAP):
        rows[1] = ACTION + KEEP + 31 * (2 if role == SWAP else action == seat)
        return
    if role != MOVE:
        bit, suit = 1 << action, action // 10
        card = lowest(_renumber(bit, trump, longer))
        rows[0] = HELD + card
        rows[1] = ACTION + 31 * (1 if role == FOLLOW else role) + card
        rows[2] = PAWS + (6 if role == GIVE else 0) + rules.paws[action % 10]
        if role == SWAP:
            rows[2] = HELD + state.decree % 10
        if role != FOLLOW:
            rivals = state.maybe[1 - seat] & ~hand & SUIT << 10 * suit
            above, below = count(rivals >> action), count(rivals & bit - 1)
            rows[3] = STANDING + 16 * (suit == trump) + 4 * clip(above, 0, 3) + clip(below, 0, 3)
            rows[4] = LENGTH + 5 * (suit == trump) + clip(count(hand >> 10 * suit & SUIT), 1, 5) - 1
            return
    outcome = own_outcome(state, rules, workspace, slot, action)
    winner, move = winner_and_move(board.leader, outcome)
    space = board.marker + move
    space = space if board.low <= space <= board.high else START
    first = LANDING + 18 * (winner == seat)
    rows[3] = first + 9 * seat + clip(space - board.low, 0, 8)
    rows[4] = first + 9 * (1 - seat) + clip(board.high - space, 0, 8)
    first = SIGHT + 54 + 54 * (winner == seat)
    rows[5] = first + _spaces_ahead(board, space, seat)
    rows[6] = first + 27 + _spaces_ahead(board, space, 1 - seat)


@helper
def hidden_layer(weights: Any, context: Any, choice: Choice, option: int) -> Any:
    hidden = minus(context, row(weights, choice.rows[option, 0]))
    for index in range(1, TRAITS):
        hidden = plus(hidden, row(weights, choice.rows[option, index]))
    return where_positive(hidden, hidden)


@helper
def score_actions(state: RoundState, rules: Rules, workspace: Workspace, choice: Choice) -> int:
    """Score every legal action into `choice`, and return the index of the best."""
    board, actions = state.board, legal(state, rules)
    choice.size = 0
    if board.phase == FOREST:
        choice.size = 2
        for end in range(2):
            choice.actions[end] = end
            choice.chances[end] = evaluate(board, rules, workspace, end)[0]
            choice.scores[end] = TRUST_SCALE * logit(choice.chances[end])
        return 1 if choice.chances[1] > choice.chances[0] else 0
    role = choice.role = FOLLOW if board.phase == PLAY and state.led != NONE else board.phase
    hand, trump = state.hands[state.turn], state.decree // 10
    longer, shorter = (trump + 1) % 3, (trump + 2) % 3
    if count(hand >> 10 * shorter & SUIT) > count(hand >> 10 * longer & SUIT):
        longer = shorter
    slot = rank_by_value(board, rules, workspace)
    _describe(state, rules, choice, longer, workspace.company)
    context = sum_rows(workspace.weights, choice.context, choice.width)
    trust = TRUST_SCALE * workspace.weights[TRUST + role, board.trick]
    best = 0
    while actions:
        option = choice.size
        choice.actions[option] = lowest(actions)
        chance = choice.chances[option] = expect(state, rules, workspace, slot, lowest(actions))
        _describe_option(state, rules, workspace, choice, slot, longer)
        hidden = hidden_layer(workspace.weights, context, choice, option)
        opinion = dot(hidden, row(workspace.weights, OUTPUT + role))
        # No hand is worth passing up a win on the spot, or taking a loss on the spot.
        opinion += 100.0 if chance >= 1.0 else -100.0 if chance <= 0.0 else 0.0
        choice.scores[option] = trust * logit(chance) + opinion
        best = option if choice.scores[option] > choice.scores[best] else best
        choice.size += 1
        actions &= actions - 1
    return best


@helper
def best_action(state: RoundState, rules: Rules, workspace: Workspace) -> int:
    """Return the policy's move. A seat meets the same position in many worlds, so it is kept."""
    board, seat = state.board, state.turn
    cards = ((state.led + 1) * 32 + state.followed + 1) * 32 + state.decree
    key = mix(board_key(board, rules, workspace.company), (cards * 8 + board.phase) * 2 + seat)
    key = mix(key, state.hands[seat] << 30 | state.known[1 - seat])
    key = mix(key, state.maybe[0] << 30 | state.maybe[1]) & -64
    slot = key >> 40 & DECISIONS - 1
    if workspace.decisions[slot] & -64 != key:
        best = score_actions(state, rules, workspace, workspace.choice)
        workspace.decisions[slot] = key | workspace.choice.actions[best]
    action: int = workspace.decisions[slot] & 63
    return action


@helper
def uniform(seed: int) -> float:
    """Return a number from 0 up to 1 that looks random, even for seeds that are close."""
    bits = seed * 0x2545F4914F6CDD1D
    bits = (bits ^ bits >> 32) * 6364136223846793005
    return (bits >> 32 & 2**32 - 1) / 2.0**32


@helper
def soften(choice: Choice, sharpness: float, noise: float) -> None:
    """Turn the scores into the share of the time that each option is taken.

    That is their softmax, except for a share `noise` of the time, when any option will do.
    """
    top, whole = choice.scores[0], 0.0
    for option in range(choice.size):
        top = choice.scores[option] if choice.scores[option] > top else top
    for option in range(choice.size):
        choice.shares[option] = exp(sharpness * (choice.scores[option] - top))
        whole += choice.shares[option]
    scale, floor = (1.0 - noise) / whole, noise / choice.size
    for option in range(choice.size):
        choice.shares[option] = scale * choice.shares[option] + floor


@helper
def draw(choice: Choice, point: float) -> int:
    """Draw an option by its share, given a uniform number from 0 to 1."""
    option = 0
    while option < choice.size - 1 and point >= choice.shares[option]:
        point -= choice.shares[option]
        option += 1
    return option
