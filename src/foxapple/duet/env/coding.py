"""The Duet in numbers: one flat observation of a seat's view, the same size under all rules."""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

from foxapple.core import state as shared
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat
from foxapple.duet import View
from foxapple.duet.rules.board import MAX_PAWS, MAX_SIDE
from foxapple.duet.rules.cards import DECK, HEIR, INDEX, ROUNDS, SUITS, rank
from foxapple.duet.rules.outcome import Event

PHASES = ("play", "foxes", "swap", "give", "move", "forest", "pause", "over")
STEPS = range(-2 * MAX_PAWS, 2 * MAX_PAWS + 1)

FIELDS = {
    **dict.fromkeys(("hand", "decree", "led", "reply", "gift"), len(DECK)),
    **dict.fromkeys(("played by A", "played by B", "partner holds", "unseen"), len(DECK)),
    **dict.fromkeys(("marker", "open", "gems"), 2 * MAX_SIDE + 1),
    **dict.fromkeys(("seat", "to act", "leader", "first", "hand sizes"), len(SEATS)),
    "phase": len(PHASES),
    "round": ROUNDS,
    "tiles": 1,
}
"""Each field's size, in order."""
AT = dict(zip(FIELDS, accumulate(FIELDS.values(), initial=0), strict=False))
SIZE = sum(FIELDS.values())

_RANKS = len(DECK) // len(SUITS)
_HAND, _HOLDS, _UNSEEN, *_PLAYED = (
    {card: AT[name] + index for card, index in INDEX.items()}
    for name in ("hand", "partner holds", "unseen", "played by A", "played by B")
)
_NOTHING_SEEN = bytes(place in _UNSEEN.values() for place in range(SIZE))
_ACTIONS = (
    *DECK,
    *(f"swap {card}" for card in DECK),
    *(f"give {card}" for card in DECK),
    *("keep", "foxes A", "foxes B", "forest A", "forest B"),
    *(f"move {steps}" for steps in STEPS),
)


class _Memory(NamedTuple):
    """The fields that a seat's first `seen` events set; the `last` of those tells games apart."""

    data: bytes = _NOTHING_SEEN
    led: str | None = None
    seen: int = 0
    last: Event | None = None


class DuetCoding:
    shape: tuple[int, ...] = (SIZE,)
    high = 127  # the gems of a covered end pile up on one space
    illegal = (-1, -1)

    def __init__(self) -> None:
        self.moves = {seat: tuple(f"{seat} {action}" for action in _ACTIONS) for seat in SEATS}
        self._memories: dict[Seat | None, _Memory] = dict.fromkeys(SEATS, _Memory())

    def observe(self, view: shared.View) -> bytearray:
        view = shared.narrow(view, View)
        if view.decree:
            memory = self._memories[view.seat] = _catch_up(self._memories[view.seat], view)
            data = bytearray(memory.data)
            _add_cards(data, view, view.decree)
        else:
            data = bytearray(SIZE)
        path = view.path
        data[AT["marker"] + MAX_SIDE + path.marker] = 1
        low, high = MAX_SIDE + path.low, MAX_SIDE + path.high + 1
        data[AT["open"] + low : AT["open"] + high] = b"\1" * len(path.gems)
        data[AT["gems"] + low : AT["gems"] + high] = path.gems
        data[AT["seat"] + (view.seat == "B")] = 1
        for seat in view.to_act:
            data[AT["to act"] + (seat == "B")] = 1
        data[AT["leader"] + (view.leader == "B")] = 1
        data[AT["first"] + (view.first == "B")] = 1
        data[AT["hand sizes"]], data[AT["hand sizes"] + 1] = view.counts
        data[AT["phase"] + PHASES.index(view.phase)] = 1
        if view.round:
            data[AT["round"] + view.round - 1] = 1
        data[AT["tiles"]] = path.tiles
        return data

    def rewards(self, result: shared.Result) -> tuple[int, int]:
        return int("A" in result.winners), int("B" in result.winners)


def make_coding(options: Json) -> DuetCoding:
    """Return the coding, which is the same under all options."""
    return DuetCoding()


def _add_cards(data: bytearray, view: View, decree: str) -> None:
    for card in view.hand:
        data[_HAND[card]] = 1
    data[AT["decree"] + INDEX[decree]] = 1
    for name, card in zip(("led", "reply"), view.trick, strict=False):
        data[AT[name] + INDEX[card]] = 1
    if view.gift:
        data[AT["gift"] + INDEX[view.gift]] = 1


def _catch_up(memory: _Memory, view: View) -> _Memory:
    """What `foxapple.duet.rules.memory` works out, but only from the events since the last look."""
    events, me = view.events, view.seat
    same_game = memory.seen <= len(events) and events[memory.seen - 1] is memory.last
    data, led = bytearray(memory.data), memory.led
    for event in events[memory.seen if same_game else view.round_start :]:
        kind, cards = event.kind, event.cards
        if kind == "deal":
            data, led = bytearray(_NOTHING_SEEN), None
        for card in cards:
            data[_UNSEEN[card]] = data[_HOLDS[card]] = 0
        if kind == "play":
            data[_PLAYED[event.seat == "B"][card]] = 1
            void = led and led[0] != card[0] and event.seat != me
            if led and void and not (view.options.abilities and rank(led) == HEIR):
                first = _UNSEEN[f"{led[0]}1"]
                data[first : first + _RANKS] = bytes(_RANKS)
            led = None if led else card
        elif kind == "gifts" or (kind == "swap" and event.seat != me):
            data[_HOLDS[cards[kind == "swap" or me == "B"]]] = 1
    return _Memory(bytes(data), led, len(events), events[-1])
