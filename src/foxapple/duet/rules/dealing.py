"""The Duet's three deals: shuffled, or read from a record."""

from __future__ import annotations

from collections import Counter
from typing import Any

from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.seats import Seat, read_seat
from foxapple.duet.rules.cards import DECK, ROUNDS, parse_card
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.state import State
from foxapple.locales import Message


def deal(seed: int | None = None, *, first: Seat = "A", **options: Any) -> State:
    """Deal a new game. The options are a record's: `rules`, `level`, the switches and `board`.

    >>> len(deal(seed=1, rules="full", level=2).view("A").hand)
    11
    """
    return shuffle(Options.read(options), read_seat(first, "first"), Chance(seed))


def shuffle(options: Options, first: Seat, chance: Chance) -> State:
    return State.begin(options, first, tuple(tuple(chance.shuffled(DECK)) for _ in range(ROUNDS)))


def read_deals(raw: list[Any]) -> tuple[tuple[str, ...], ...]:
    if len(raw) != ROUNDS:
        raise RecordError("error.duet.deals", found=len(raw))
    deals = []
    for number, cards in enumerate(raw, 1):
        try:
            deals.append(_read_deal(cards))
        except FoxappleError as error:
            error.at(Message.of("place.deal", number=number))
            raise
    return tuple(deals)


def _read_deal(raw: object) -> tuple[str, ...]:
    if not isinstance(raw, list | tuple) or len(raw) != len(DECK):
        raise RecordError("error.duet.deal-size")
    cards = tuple(map(parse_card, raw))
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        raise RecordError("error.duet.deal-twice", card=card)
    return cards
