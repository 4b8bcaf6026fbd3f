"""What the seat to act expects of this trick, given a ranking of its outcomes (`ranking`)."""

from math import comb

import numpy as np

from foxapple.duet.search.engine import must_follow
from foxapple.duet.search.layout import (
    DECK,
    FOXES,
    GIVE,
    KEEP,
    MOVE,
    NAME,
    NONE,
    PLAY,
    SUIT,
    TRICKS,
    RoundState,
    Rules,
    Workspace,
)
from foxapple.kernel import helper
from foxapple.kernel.intrinsics import count, lowest


def _miss(roughly: int, unseen: int, held: int, wanted: int) -> float:
    """Return the chance that a hand drawn from the unseen cards has no wanted one.

    A partner of habit reckons roughly, as if each card were held or not regardless of the others.
    """
    if roughly:
        return float(max(unseen - held, 0) ** wanted / max(unseen, 1) ** wanted)
    return comb(max(unseen - wanted, 0), held) / max(comb(unseen, held), 1)


_SHAPE = (2, 19, 12, 19)
_MISS = np.array([_miss(*index) for index in np.ndindex(_SHAPE)]).reshape(_SHAPE)


@helper
def best_outcome(workspace: Workspace, slot: int, outcomes: int) -> int:
    best: int = lowest(outcomes)
    outcomes &= outcomes - 1
    while outcomes:
        if workspace.values[slot, lowest(outcomes)] > workspace.values[slot, best]:
            best = lowest(outcomes)
        outcomes &= outcomes - 1
    return best


@helper
def _after_lead(
    state: RoundState,
    rules: Rules,
    workspace: Workspace,
    slot: int,
    trump: int,
    led: int,
    gift: int,
) -> float:
    """Return the worth that the leader expects, if the partner replies in the slot's order."""
    partner = 1 - state.turn
    known = state.known[partner]
    unseen = state.maybe[partner] & ~state.hands[state.turn] & ~known
    size, held = count(unseen), TRICKS - state.board.trick - count(known)
    known |= gift
    allowed = must_follow(rules, led)
    wanted, missed, expected = 0, 1.0, 0.0
    for _ in range(2):  # first the suit led, then for a partner who has none of it
        for index in range(rules.used):
            outcome = workspace.order[slot, index]
            wanted |= rules.replies[trump, led, outcome] & allowed
            still = 0.0 if wanted & known else _MISS[slot & 1, size, held, count(wanted & unseen)]
            expected += (missed - still) * workspace.values[slot, outcome]
            missed = still
            if missed == 0.0:
                break
        if missed == 0.0:
            break
        allowed = DECK
    return expected / (1.0 - missed)


@helper
def average_reply(
    state: RoundState, rules: Rules, workspace: Workspace, slot: int, led: int
) -> float:
    """Return the mean worth of a lead, over the cards with which the partner might follow."""
    cards = state.maybe[1 - state.turn] & ~state.hands[state.turn]
    cards = cards & must_follow(rules, led) or cards
    whole, replies = 0.0, 0
    for index in range(rules.used):
        outcome = rules.outcomes[index]
        some = count(rules.replies[state.decree // 10, led, outcome] & cards)
        whole, replies = whole + some * workspace.values[slot, outcome], replies + some
    return whole / replies


@helper
def _trick_value(
    state: RoundState,
    rules: Rules,
    workspace: Workspace,
    slot: int,
    trump: int,
    hand: int,
    gift: int,
) -> float:
    """Return the value expected of a trick already led, given this trump, hand and gift."""
    led = state.led
    if state.followed != NONE:
        cards = 1 << state.followed
    elif state.turn == state.board.leader:
        return _after_lead(state, rules, workspace, slot, trump, led, gift)
    else:
        cards = hand & must_follow(rules, led)
        cards = cards if cards else hand if hand else gift
    outcomes = 0
    while cards:
        outcomes |= rules.allows[trump, led, lowest(cards)]
        cards &= cards - 1
    chance: float = workspace.values[slot, best_outcome(workspace, slot, outcomes)]
    return chance


@helper
def own_outcome(
    state: RoundState, rules: Rules, workspace: Workspace, slot: int, action: int
) -> int:
    """Return the outcome that a reply or a marker move is made for."""
    if state.board.phase == MOVE:
        return action
    outcomes = rules.allows[state.decree // 10, state.led, action]
    if rules.abilities and action % 10 == FOXES and not slot & 1:
        for suit in range(3):
            if (state.hands[state.turn] ^ 1 << action) >> 10 * suit & SUIT:
                outcomes |= rules.allows[suit, state.led, action]
    return best_outcome(workspace, slot, outcomes)


@helper
def expect(state: RoundState, rules: Rules, workspace: Workspace, slot: int, action: int) -> float:
    """Return the worth expected of this trick after any legal action."""
    phase, hand, trump = state.board.phase, state.hands[state.turn], state.decree // 10
    if phase == PLAY and state.led == NONE:
        return _after_lead(state, rules, workspace, slot, trump, action, 0)
    if phase in (PLAY, MOVE):
        return float(workspace.values[slot, own_outcome(state, rules, workspace, slot, action)])
    trumps, gift = 1 << trump, 0
    if phase == GIVE:
        gift = 1 << action
        hand ^= gift
    elif phase == NAME:
        for suit in range(3):
            if action == state.turn and hand >> 10 * suit & SUIT:
                trumps |= 1 << suit
    elif action != KEEP:
        trumps, hand = 1 << action // 10, hand ^ 1 << action | 1 << state.decree
    best = 0.0
    while trumps:
        worth = _trick_value(state, rules, workspace, slot, lowest(trumps), hand, gift)
        best = worth if worth > best else best
        trumps &= trumps - 1
    return best
