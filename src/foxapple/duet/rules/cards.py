"""The thirty cards. A card is its text, such as ``"D7"``."""

from __future__ import annotations

from collections.abc import Iterable

from foxapple.core.errors import NotationError, quote
from foxapple.core.parsing import tidy
from foxapple.locales import Message

SUITS = "DRS"
DECK = tuple(f"{suit}{rank}" for suit in SUITS for rank in range(1, 11))
INDEX = {card: index for index, card in enumerate(DECK)}
HAND = 11
ROUNDS = 3

PAWS = (0, 3, 2, 1, 1, 2, 0, 2, 0, 3)
"""The paws on the cards of ranks 1 to 10."""

MUSICIAN, FOXES, GAZELLE, GIFT, HEIR = 1, 3, 5, 7, 9


def rank(card: str) -> int:
    return INDEX[card] % 10 + 1


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=INDEX.__getitem__))


def parse_card(text: object) -> str:
    if isinstance(text, str):
        if text in INDEX:
            return text
        tidied = tidy(text).upper()
        if (card := tidied[:1] + tidied[1:].strip()) in INDEX:
            return card
    raise NotationError("error.duet.card", text=quote(text))


def card_name(card: str) -> Message:
    """Return a card in words: ``D7`` is "Dove 7"."""
    return Message.of("card.name", suit=Message.of(f"suit.{card[0]}"), rank=rank(card))
