"""How the trick in play could end, by what one seat knows. Plain Python, and instant."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from foxapple.core.parsing import Json
from foxapple.core.seats import Seat, other
from foxapple.duet.rules.cards import FOXES, GIFT, HEIR, rank
from foxapple.duet.rules.memory import Memory, remember
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.tricks import follower_wins, marker_moves
from foxapple.duet.rules.view import View


class Ending(NamedTuple):
    """A trick's winner, and a space that it can send the marker to, on the path or not."""

    winner: Seat
    space: int


def endings(view: View, led: str, reply: str, decree: str) -> list[Ending]:
    """Return what the winner of two cards may choose from."""
    if follower_wins(led, reply, decree):
        winner, winning, losing = other(view.leader), reply, led
    else:
        winner, winning, losing = view.leader, led, reply
    moves = marker_moves(winner, winning, losing, view.options)
    return [Ending(winner, view.path.marker + move) for move in moves]


def partner_cards(memory: Memory) -> tuple[str, ...]:
    """Return every card that the partner may hold."""
    return memory.known + (memory.unseen if memory.hidden else ())


def replies(view: View, memory: Memory, led: str) -> tuple[str, ...]:
    """Return the partner's possible answers to a lead, after any swap or gift that it brings."""
    assert view.decree
    cards, ability = partner_cards(memory), rank(led) if view.options.abilities else None
    # The fewest cards of the suit that the partner can have.
    others = sum(card[0] != led[0] for card in memory.unseen)
    fewest = sum(card[0] == led[0] for card in memory.known) + max(memory.hidden - others, 0)
    if ability == FOXES:
        cards, fewest = (*cards, view.decree), fewest - 1
    elif ability == GIFT and len(view.hand) > 1:
        cards, fewest = cards + tuple(card for card in view.hand if card != led), fewest - 1
    if ability == HEIR or fewest <= 0:
        return cards
    return tuple(card for card in cards if card[0] == led[0])


def previews(view: View) -> dict[str, Json]:
    """Return everything that could come of each card to play or marker move to make.

    `lands` lists the spaces where the marker could stop, `off` says that it could leave the path,
    `sure` that there is one outcome, and `wins` whether this seat takes the trick, if known.
    """
    if not view.legal or view.phase not in ("play", "move"):
        return {}
    memory = remember(view)
    return {move: _summary(view, _possible(view, memory, move)) for move in view.legal}


def _possible(view: View, memory: Memory, move: str) -> set[Ending]:
    assert view.decree
    seat, kind, target = parse_move(move)
    if kind == "move":
        return {Ending(seat, view.path.marker + int(target))}
    if view.trick:
        tricks = [(view.trick[0], target)]
    else:
        tricks = [(target, reply) for reply in replies(view, memory, target)]
    found: set[Ending] = set()
    for led, reply in tricks:
        decrees = {view.decree[0]: view.decree}
        to_come = (reply,) if view.trick else (led, reply)
        if view.options.abilities and FOXES in map(rank, to_come):
            # In the last trick nobody has a card to swap once the reply is down.
            held = view.hand + partner_cards(memory) if len(view.hand) > 1 else ()
            if len(view.hand) == 1 and reply == view.decree:
                held = partner_cards(memory)
            decrees |= {card[0]: card for card in held if card not in (led, reply)}
        for decree in decrees.values():
            found.update(endings(view, led, reply, decree))
    return found


def _summary(view: View, possible: Iterable[Ending]) -> Json:
    winners, spaces = map(set, zip(*possible, strict=True))
    lands = sorted(filter(view.path.is_open, spaces))
    off = len(lands) < len(spaces)
    wins = view.seat in winners if len(winners) == 1 else None
    return {"lands": lands, "off": off, "sure": len(lands) + off == 1, "wins": wins}
