"""What a seat can work out about its partner's hand, for certain, from its own view."""

from __future__ import annotations

from dataclasses import dataclass

from foxapple.duet.rules.cards import DECK, HAND, HEIR, in_order, rank
from foxapple.duet.rules.view import View


@dataclass(frozen=True, slots=True)
class Memory:
    """The cards of this round. The partner holds all of `known`, and `hidden` of `unseen`."""

    dealt: tuple[str, ...]
    """The seat's own hand at the deal."""
    shown: tuple[str, ...]
    """Cards of the partner's first hand that it has played, given or swapped."""
    known: tuple[str, ...]
    """Gifts and decrees that the partner took and still holds."""
    unseen: tuple[str, ...]
    """Cards never seen, without the suits that the partner has failed to follow."""

    @property
    def hidden(self) -> int:
        return HAND - len(self.shown)


def remember(view: View) -> Memory:
    dealt: tuple[str, ...] = ()
    shown, known, unseen = set[str](), set[str](), set(DECK)
    led = None
    for event in view.events[view.round_start :]:
        kind, cards, theirs = event.kind, event.cards, event.seat != view.seat
        if kind == "hand" and not theirs:
            dealt = cards
        elif kind == "gifts" or (theirs and kind in ("play", "swap")):
            out, *taken = cards[::-1] if kind == "gifts" and view.seat == "A" else cards
            if out not in known:
                shown.add(out)
            known = (known - {out}) | set(taken)
        if kind == "play":
            free = led is None or (view.options.abilities and rank(led) == HEIR)
            if led and theirs and not free and cards[0][0] != led[0]:
                unseen = {card for card in unseen if card[0] != led[0]}
            led = None if led else cards[0]
        if not (theirs and kind in ("hand", "give")):
            unseen.difference_update(cards)
    return Memory(dealt, in_order(shown), in_order(known), in_order(unseen))


def moment(view: View) -> tuple[str, int, int]:
    """Return a key for this decision, the same whether or not the partner has chosen a gift."""
    events = view.events[view.round_start :]
    return view.seat or "", view.round, sum(event.kind != "give" for event in events)
