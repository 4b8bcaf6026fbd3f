"""The rules of the Duet: what follows from a legal move, up to the next choice."""

from __future__ import annotations

from typing import Any, TypeVar

from foxapple.core.seats import SEATS, Seat, other
from foxapple.duet.rules.cards import FOXES, GIFT, HAND, ROUNDS, in_order, rank
from foxapple.duet.rules.notation import Move
from foxapple.duet.rules.outcome import Event, Result, score_parts
from foxapple.duet.rules.position import Position
from foxapple.duet.rules.tricks import follower_wins, marker_moves

P = TypeVar("P", bound=Position)


def apply_move(state: P, move: Move) -> P:
    seat, kind, target = move
    named: Seat = "A" if target == "A" else "B"
    match kind:
        case "play":
            return _play_card(state, seat, target)
        case "foxes":
            return _name_swapper(state, seat, named)
        case "swap":
            hands = _exchange(state, seat, target, state.decree)
            event = Event("swap", seat, (target, state.decree))
            return _continue_trick(_updated(state, event, hands=hands, decree=target))
        case "keep":
            return _continue_trick(_updated(state, Event("keep", seat)))
        case "give":
            return _give(state, seat, target)
        case "move":
            return _move_marker(state, seat, int(target))
        case "forest":
            return _cover_and_deal(state, named)
        case _:
            return _end(_updated(state, Event("resign", seat)), Result(False, "resigned"))


def next_round(state: P) -> P:
    cards, leader = state.deals[state.round], _next_leader(state)
    hands = (in_order(cards[:HAND]), in_order(cards[HAND : 2 * HAND]))
    decree, number = cards[2 * HAND], state.round + 1
    return _updated(
        state,
        Event("deal", leader, (decree,), number=number),
        Event("hand", "A", hands[0]),
        Event("hand", "B", hands[1]),
        round=number,
        hands=hands,
        decree=decree,
        leader=leader,
        phase="play",
        to_act=(leader,),
    )


def trick_winner_and_moves(state: Position) -> tuple[Seat, tuple[int, ...]]:
    """Return the winner of the two cards on the table, and the marker moves open to them."""
    led, reply = state.trick
    if follower_wins(led, reply, state.decree):
        winner = other(state.leader)
        return winner, marker_moves(winner, reply, led, state.options)
    return state.leader, marker_moves(state.leader, led, reply, state.options)


def _play_card(state: P, seat: Seat, card: str) -> P:
    hands, trick = _exchange(state, seat, card), (*state.trick, card)
    state = _updated(state, Event("play", seat, (card,)), hands=hands, trick=trick)
    ability = rank(card) if state.options.abilities else None
    if ability == FOXES and all(hands):
        return _updated(state, phase="foxes", to_act=(seat,))
    if ability == FOXES and any(hands):
        return _name_swapper(state, seat, "A" if hands[0] else "B")
    if ability == GIFT and all(hands):
        return _updated(state, phase="give", to_act=SEATS)
    return _continue_trick(state)


def _name_swapper(state: P, seat: Seat, named: Seat) -> P:
    return _updated(state, Event("foxes", seat, target=named), phase="swap", to_act=(named,))


def _give(state: P, seat: Seat, card: str) -> P:
    from_a, from_b = (card, state.gifts[1]) if seat == "A" else (state.gifts[0], card)
    state = _updated(state, Event("give", seat, (card,)))
    if from_a is None or from_b is None:
        return _updated(state, gifts=(from_a, from_b), to_act=(other(seat),))
    hands = (_exchange(state, "A", from_a, from_b)[0], _exchange(state, "B", from_b, from_a)[1])
    crossing = Event("gifts", cards=(from_a, from_b))
    return _continue_trick(_updated(state, crossing, hands=hands, gifts=(None, None)))


def _continue_trick(state: P) -> P:
    """After a card and its ability, let the follower play, or settle the trick."""
    if len(state.trick) == 1:
        return _updated(state, phase="play", to_act=(other(state.leader),))
    winner, moves = trick_winner_and_moves(state)
    state = _updated(state, Event("trick", winner, state.trick), phase="move", to_act=(winner,))
    return state if len(moves) > 1 else _move_marker(state, winner, moves[0])


def _move_marker(state: P, winner: Seat, steps: int) -> P:
    path, space = state.path, state.path.marker + steps
    after: dict[str, Any] = {"trick": (), "leader": winner, "phase": "play", "to_act": (winner,)}
    if path.is_open(space):
        events = [Event("move", winner, number=steps, space=space)]
        path = path._replace(marker=space)
        if path.gems_at(space):
            events.append(Event("gem", space=space))
            path = path.with_gem(space, -1)
        state = _updated(state, *events, path=path, **after)
        if not any(path.gems):
            return _end(state, Result(True, "gems", _score(state)))
    else:
        end: Seat = "A" if steps < 0 else "B"
        event = Event("off", winner, target=end, number=steps)
        state = _updated(state, event, path=path._replace(marker=0), **after)
        state = _cover(state, end) if path.tiles else _end(state, Result(False, "forest"))
    return state if state.result or state.hands[0] else _end_round(state)


def _end_round(state: P) -> P:
    if state.round == ROUNDS:
        return _end(state, Result(False, "time"))
    path = state.path
    for space in state.options.board.growing:
        path = path.with_gem(space)
    if state.options.board.growing:
        state = _updated(state, Event("grow"), path=path)
    ends = path.coverable(state.options.cover)
    if len(ends) == 2:
        return _updated(state, phase="forest", to_act=(_next_leader(state),))
    return _cover_and_deal(state, ends[0]) if ends else next_round(state)


def _cover_and_deal(state: P, end: Seat) -> P:
    state = _cover(state, end)
    return state if state.result else next_round(state)


def _cover(state: P, end: Seat) -> P:
    event = Event("tile", target=end, space=state.path.outermost(end) or None)
    state = _updated(state, event, path=state.path.covered(end))
    lost = state.options.defeat == "last-tile" and not state.path.tiles
    return _end(state, Result(False, "forest")) if lost else state


def _next_leader(state: Position) -> Seat:
    alternates = state.options.lead == "alternate" and state.round == 1
    return other(state.first) if alternates else state.first


def _score(state: Position) -> int:
    cards, base = sum(map(len, state.hands)), state.options.board.score
    return sum(score_parts(base, cards, state.round, state.path.tiles).values())


def _exchange(
    state: Position, seat: Seat, out: str, *taken: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return both hands, after `seat` parts with one card and perhaps takes another."""
    hand = tuple([card for card in state.hand(seat) if card != out])
    hand = in_order(hand + taken) if taken else hand
    return (hand, state.hands[1]) if seat == "A" else (state.hands[0], hand)


def _end(state: P, result: Result) -> P:
    return _updated(state, result=result, phase="over", to_act=())


def _updated(state: P, *events: Event, **changes: Any) -> P:
    """Return the state with more events and some fields changed; `replace` is far slower."""
    after = object.__new__(type(state))
    changes["events"] = state.events + events
    object.__setattr__(after, "__dict__", state.__dict__ | changes)
    return after
