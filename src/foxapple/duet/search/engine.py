"""The rules, written again for the kernels. A property test holds them to the plain ones."""

from foxapple.duet.search.layout import (
    DEAL,
    DECK,
    FOREST,
    FOXES,
    GIFT,
    GIVE,
    HEIR,
    KEEP,
    LATE,
    LOST,
    MOVE,
    NAME,
    NONE,
    PLAY,
    REACH,
    START,
    SUIT,
    SWAP,
    TRICKS,
    WON,
    Board,
    RoundState,
    Rules,
)
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import clip, count, lowest


@helper
def cover(board: Board, rules: Rules, end: int) -> None:
    """Spend a tile on a seat's end of the path."""
    edge = board.high if end else board.low
    if edge != START:
        inward = edge + 1 - 2 * end
        board.gems[inward] += board.gems[edge]
        board.gems[edge] = 0
        if end:
            board.high = inward
        else:
            board.low = inward
    board.tiles -= 1
    if rules.last_tile and board.tiles == 0:
        board.phase = LOST


@helper
def close_round(board: Board, rules: Rules, end: int) -> None:
    """Place the tile that follows a round, unless `end` is NONE, and wait for the deal."""
    board.phase = DEAL
    if end != NONE:
        cover(board, rules, end)
    if board.phase == DEAL:
        board.round += 1
        board.trick = 0


@helper
def walk(board: Board, rules: Rules, winner: int, move: int) -> None:
    """Finish a trick that moves the marker by `move`, and the round if it was the last."""
    board.phase = PLAY
    board.leader = winner
    board.trick += 1
    space = board.marker + move
    if board.low <= space <= board.high:
        board.marker = space
        if board.gems[space]:
            board.gems[space] -= 1
            board.left -= 1
            if board.left == 0:
                board.phase = WON
    else:
        board.marker = START
        if board.tiles:
            cover(board, rules, 1 if move > 0 else 0)
        else:
            board.phase = LOST
    if board.trick < TRICKS or board.phase != PLAY:
        return
    if board.round == 2:
        board.phase = LATE
        return
    marked = rules.plus
    while marked:
        board.gems[clip(lowest(marked), board.low, board.high)] += 1
        board.left += 1
        marked &= marked - 1
    board.leader = rules.first ^ (rules.alternate & (board.round + 1))
    low = board.tiles > 0 and board.low != START and board.low != board.marker
    high = board.tiles > 0 and board.high != START and board.high != board.marker
    if rules.opposite:
        low = low and board.marker >= START
        high = high and board.marker <= START
    if low and high:
        board.phase = FOREST
    else:
        close_round(board, rules, 0 if low else 1 if high else NONE)


@helper
def winner_and_move(leader: int, outcome: int) -> tuple[int, int]:
    winner = leader ^ (outcome & 1)
    return winner, ((outcome >> 1) - REACH) * (2 * winner - 1)


@helper
def must_follow(rules: Rules, led: int) -> int:
    """Return the cards of which the follower has to play one, if it holds any."""
    return DECK if rules.abilities and led % 10 == HEIR else SUIT << led // 10 * 10


@helper
def legal(state: RoundState, rules: Rules) -> int:
    """Return the actions open to the seat whose turn it is, as a mask."""
    phase = state.board.phase
    actions: int = state.hands[state.turn]
    if phase == PLAY and state.led != NONE:
        following = actions & must_follow(rules, state.led)
        actions = following if following else actions
    elif phase == SWAP:
        actions |= 1 << KEEP
    elif phase == MOVE:
        actions = rules.allows[state.decree // 10, state.led, state.followed]
    elif phase in (NAME, FOREST):
        actions = 3
    return actions


@helper
def _hand_over(state: RoundState, seat: int, out: int, taken: int) -> None:
    """A seat parts with one card and takes another, and both players know which."""
    state.hands[seat] = state.hands[seat] & ~(1 << out) | 1 << taken
    state.maybe[seat] = state.maybe[seat] & ~(1 << out) | 1 << taken
    state.known[seat] = state.known[seat] & ~(1 << out) | 1 << taken


@helper
def _lay(state: RoundState, rules: Rules, card: int) -> None:
    """Play a card, and start its ability."""
    seat, others = state.turn, ~(1 << card)
    state.hands[seat] &= others
    state.known[seat] &= others
    state.maybe[seat] &= others
    state.maybe[1 - seat] &= others
    if state.led == NONE:
        state.led = card
    else:
        state.followed = card
        asked = must_follow(rules, state.led)
        if not asked >> card & 1:
            state.maybe[seat] &= ~asked
    if rules.abilities:
        # Only the last trick finds a hand empty, and then it is the hand that has just played.
        last = state.board.trick == TRICKS - 1
        if card % 10 == FOXES and not last:
            state.board.phase = NAME
        elif card % 10 == FOXES and state.followed == NONE:
            state.board.phase = SWAP
            state.turn = 1 - seat
        elif card % 10 == GIFT and not last:
            state.board.phase = GIVE
            state.gifts[1 - seat] = NONE


@helper
def tell(state: RoundState, winner: int, move: int) -> int:
    """Pack the trick that is ending into a number, which `futures.draw_chart` reads."""
    board = state.board
    space = board.marker + move
    off = 0 if board.low <= space <= board.high else 1
    gem = 0 if off else clip(board.gems[space], 0, 1)
    of_a = state.followed if board.leader else state.led
    cards = of_a | (state.led + state.followed - of_a) << 8 | state.decree // 10 << 16
    told: int = cards | winner << 24 | (space + REACH) << 32 | gem << 40 | off << 48 | 1 << 56
    return told


@helper
def step(state: RoundState, rules: Rules, action: int) -> None:
    """Take an action, then everything that follows with no choice. A Gift's seats go in turn."""
    board, seat = state.board, state.turn
    phase = board.phase
    board.phase = PLAY
    if phase == PLAY:
        _lay(state, rules, action)
    elif phase == NAME:
        board.phase = SWAP
        state.turn = action
    elif phase == SWAP and action != KEEP:
        _hand_over(state, seat, action, state.decree)
        state.maybe[1 - seat] &= ~(1 << action)
        state.decree = action
    elif phase == GIVE:
        other = state.gifts[1 - seat]
        if other == NONE:
            state.gifts[seat] = action
            state.turn = 1 - seat
            board.phase = GIVE
        else:
            _hand_over(state, seat, action, other)
            _hand_over(state, 1 - seat, other, action)
    elif phase == FOREST:
        close_round(board, rules, action)
    if board.phase != PLAY:
        return
    if state.followed == NONE:
        state.turn = 1 - board.leader
        return
    outcomes = rules.allows[state.decree // 10, state.led, state.followed]
    winner, move = winner_and_move(board.leader, action if phase == MOVE else lowest(outcomes))
    if phase != MOVE and count(outcomes) > 1:
        board.phase = MOVE
        state.turn = winner
        return
    state.told = tell(state, winner, move)
    state.led = state.followed = NONE
    walk(board, rules, winner, move)
    state.turn = board.leader
