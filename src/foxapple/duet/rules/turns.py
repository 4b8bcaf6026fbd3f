"""The rules of the Duet, plainly: what follows from a legal move, up to the next choice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from foxapple.core.seats import SEATS, Seat, other
from foxapple.duet.rules.cards import FOXES, GIFT, HAND, ROUNDS, in_order, rank
from foxapple.duet.rules.notation import Move
from foxapple.duet.rules.outcome import Event, Result
from foxapple.duet.rules.tricks import follower_wins, marker_moves

if TYPE_CHECKING:
    from foxapple.duet.rules.state import State


def make(state: State, move: Move) -> State:
    seat, kind, target = move
    named: Seat = "A" if target == "A" else "B"
    match kind:
        case "play":
            return _play_card(state, seat, target)
        case "foxes":
            return _name(state, seat, named)
        case "swap":
            hands = _exchange(state, seat, target, state.decree)
            event = Event("swap", seat, (target, state.decree))
            return _go_on(_note(state, event, hands=hands, decree=target))
        case "keep":
            return _go_on(_note(state, Event("keep", seat)))
        case "give":
            return _give(state, seat, target)
        case "move":
            return _walk(state, seat, int(target))
        case "forest":
            return _cover_and_deal(state, named)
        case _:
            return _end(_note(state, Event("resign", seat)), Result(False, "resigned"))


def next_round(state: State) -> State:
    cards, leader = state.deals[state.round], _next_leader(state)
    hands = (in_order(cards[:HAND]), in_order(cards[HAND : 2 * HAND]))
    decree, number = cards[2 * HAND], state.round + 1
    return _note(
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


def settle(state: State) -> tuple[Seat, tuple[int, ...]]:
    """The winner of the two cards on the table, and the marker moves open to them."""
    led, reply = state.trick
    if follower_wins(led, reply, state.decree):
        winner = other(state.leader)
        return winner, marker_moves(winner, reply, led, state.options)
    return state.leader, marker_moves(state.leader, led, reply, state.options)


def _play_card(state: State, seat: Seat, card: str) -> State:
    hands, trick = _exchange(state, seat, card), (*state.trick, card)
    state = _note(state, Event("play", seat, (card,)), hands=hands, trick=trick)
    ability = rank(card) if state.options.abilities else None
    if ability == FOXES and all(hands):
        return _note(state, phase="foxes", to_act=(seat,))
    if ability == FOXES and any(hands):
        return _name(state, seat, "A" if hands[0] else "B")
    if ability == GIFT and all(hands):
        return _note(state, phase="give", to_act=SEATS)
    return _go_on(state)


def _name(state: State, seat: Seat, named: Seat) -> State:
    return _note(state, Event("foxes", seat, target=named), phase="swap", to_act=(named,))


def _give(state: State, seat: Seat, card: str) -> State:
    from_a, from_b = (card, state.gifts[1]) if seat == "A" else (state.gifts[0], card)
    state = _note(state, Event("give", seat, (card,)))
    if from_a is None or from_b is None:
        return _note(state, gifts=(from_a, from_b), to_act=(other(seat),))
    hands = (_exchange(state, "A", from_a, from_b)[0], _exchange(state, "B", from_b, from_a)[1])
    crossing = Event("gifts", cards=(from_a, from_b))
    return _go_on(_note(state, crossing, hands=hands, gifts=(None, None)))


def _go_on(state: State) -> State:
    """A card and its ability are done: the follower plays, or the trick is settled."""
    if len(state.trick) == 1:
        return _note(state, phase="play", to_act=(other(state.leader),))
    winner, moves = settle(state)
    state = _note(state, Event("trick", winner, state.trick), phase="move", to_act=(winner,))
    return state if len(moves) > 1 else _walk(state, winner, moves[0])


def _walk(state: State, winner: Seat, steps: int) -> State:
    path, space = state.path, state.path.marker + steps
    after: dict[str, Any] = {"trick": (), "leader": winner, "phase": "play", "to_act": (winner,)}
    if path.is_open(space):
        events = [Event("move", winner, number=steps, space=space)]
        path = path._replace(marker=space)
        if path.gems_at(space):
            events.append(Event("gem", space=space))
            path = path.with_gem(space, -1)
        state = _note(state, *events, path=path, **after)
        if not any(path.gems):
            return _end(state, Result(True, "gems", _score(state)))
    else:
        end: Seat = "A" if steps < 0 else "B"
        event = Event("off", winner, target=end, number=steps)
        state = _note(state, event, path=path._replace(marker=0), **after)
        state = _cover(state, end) if path.tiles else _end(state, Result(False, "forest"))
    return state if state.result or state.hands[0] else _end_round(state)


def _end_round(state: State) -> State:
    if state.round == ROUNDS:
        return _end(state, Result(False, "time"))
    path = state.path
    for space in state.options.board.growing:
        path = path.with_gem(space)
    if state.options.board.growing:
        state = _note(state, Event("grow"), path=path)
    ends = path.coverable(state.options.cover)
    if len(ends) == 2:
        return _note(state, phase="forest", to_act=(_next_leader(state),))
    return _cover_and_deal(state, ends[0]) if ends else next_round(state)


def _cover_and_deal(state: State, end: Seat) -> State:
    state = _cover(state, end)
    return state if state.result else next_round(state)


def _cover(state: State, end: Seat) -> State:
    event = Event("tile", target=end, space=state.path.outermost(end) or None)
    state = _note(state, event, path=state.path.covered(end))
    lost = state.options.defeat == "last-tile" and not state.path.tiles
    return _end(state, Result(False, "forest")) if lost else state


def _next_leader(state: State) -> Seat:
    alternates = state.options.lead == "alternate" and state.round == 1
    return other(state.first) if alternates else state.first


def _score(state: State) -> int:
    cards_left = len(state.hands[0]) + len(state.hands[1])
    early = 10 if state.round < ROUNDS else 0
    return state.options.board.score + cards_left + early + 3 * state.path.tiles


def _exchange(
    state: State, seat: Seat, out: str, *taken: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Both hands, after `seat` parts with one card and perhaps takes another."""
    hand = tuple([card for card in state.hand(seat) if card != out])
    hand = in_order(hand + taken) if taken else hand
    return (hand, state.hands[1]) if seat == "A" else (state.hands[0], hand)


def _end(state: State, result: Result) -> State:
    return _note(state, result=result, phase="over", to_act=())


def _note(state: State, *events: Event, **changes: Any) -> State:
    """The state with more events and some fields changed; `replace` is far slower."""
    after = object.__new__(type(state))
    changes["events"] = state.events + events
    object.__setattr__(after, "__dict__", state.__dict__ | changes)
    return after
