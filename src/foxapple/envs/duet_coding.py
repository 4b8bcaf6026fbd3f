"""The Duet in numbers: one flat observation of a seat's view, the same size under all rules."""

from __future__ import annotations

from itertools import accumulate

from foxapple.core.game import SEATS
from foxapple.duet import Result, View
from foxapple.duet.board import MAX_PAWS, MAX_SIDE
from foxapple.duet.cards import DECK, HEIR, INDEX, ROUNDS, SUITS, rank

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
_ACTIONS = (
    *DECK,
    *(f"swap {card}" for card in DECK),
    *(f"give {card}" for card in DECK),
    *("keep", "foxes A", "foxes B", "forest A", "forest B"),
    *(f"move {steps}" for steps in STEPS),
)


class DuetCoding:
    shape: tuple[int, ...] = (SIZE,)
    high = 127  # the gems of a covered end pile up on one space
    illegal = (-1, -1)

    def __init__(self) -> None:
        self.moves = {seat: tuple(f"{seat} {action}" for action in _ACTIONS) for seat in SEATS}

    def observe(self, view: View) -> bytearray:
        data = bytearray(SIZE)
        if view.decree:
            _add_cards(data, view, view.decree)
            _add_memory(data, view)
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

    def rewards(self, result: Result) -> tuple[int, int]:
        return int(result.won), int(result.won)


def _add_cards(data: bytearray, view: View, decree: str) -> None:
    for card in view.hand:
        data[_HAND[card]] = 1
    data[AT["decree"] + INDEX[decree]] = 1
    for name, card in zip(("led", "reply"), view.trick, strict=False):
        data[AT[name] + INDEX[card]] = 1
    if view.gift:
        data[AT["gift"] + INDEX[view.gift]] = 1


def _add_memory(data: bytearray, view: View) -> None:
    """What `foxapple.duet.memory` works out, in one pass: this is most of a step's time."""
    data[_UNSEEN["D1"] : _UNSEEN["D1"] + len(DECK)] = b"\1" * len(DECK)
    me, led = view.seat, None
    for event in view.events[view.round_start :]:
        if not (cards := event.cards) or (kind := event.kind) == "trick":
            continue
        for card in cards:
            data[_UNSEEN[card]] = data[_HOLDS[card]] = 0
        if kind == "play":
            data[_PLAYED[event.seat == "B"][card]] = 1
            void = led and led[0] != card[0] and event.seat != me
            if led and void and not (view.options.abilities and rank(led) == HEIR):
                ace = _UNSEEN[f"{led[0]}1"]
                data[ace : ace + _RANKS] = bytes(_RANKS)
            led = None if led else card
        elif kind == "gifts" or (kind == "swap" and event.seat != me):
            data[_HOLDS[cards[kind == "swap" or me == "B"]]] = 1
