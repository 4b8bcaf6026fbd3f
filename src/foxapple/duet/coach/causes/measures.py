"""What a cause is, and the measures of rollouts from which its size is found."""

from __future__ import annotations

from typing import NamedTuple

from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.coach.words import say
from foxapple.duet.rules.cards import DECK, card_name
from foxapple.duet.search.futures import LATER, mean
from foxapple.locales import Param


class Cause(NamedTuple):
    """A difference between two moves. `kind` names its sentence, which takes `params`."""

    size: float
    kind: str
    params: dict[str, Param]


def tile_worth(move: Outlook) -> float:
    """Return about how many gems a forest tile is worth."""
    return 2.5 if move.view.options.defeat == "last-tile" else 1.5


def is_fatal(move: Outlook) -> bool:
    """Whether running off the path now loses the game."""
    return move.view.path.tiles <= (move.view.options.defeat == "last-tile")


def falls_saved(good: Outlook, other: Outlook) -> float:
    """Return how much less often `good` runs off the path in the round, this trick included."""
    return mean(other.futures.off) - mean(good.futures.off)


def haul(move: Outlook, tricks: int) -> float:
    """Return the gems less the tiles that are expected of some tricks."""
    return mean(move.futures.gem & tricks) - tile_worth(move) * mean(move.futures.off & tricks)


def later_trick(move: Outlook, card: int) -> int:
    """Pick out the later trick in which a card is played, by either seat."""
    return move.futures.with_card(card) & LATER


def moved_by(move: Outlook, card: int) -> int:
    """Pick out the later tricks in which a card's paws move the fox."""
    if not paws_on(move, card):
        return 0
    both = move.view.options.paws == "both"
    return later_trick(move, card) if both else move.futures.won_with(card) & LATER


def paws_on(move: Outlook, card: int) -> int:
    return move.view.options.board.paws[card % 10]


def about(move: Outlook, card: int) -> dict[str, Param]:
    paws = paws_on(move, card)
    return {
        "card": card_name(DECK[card]),
        "paws": say("paws", count=paws) if paws else say("paws.none"),
    }


def lean(move: Outlook) -> int:
    """Return how many more gems lie toward B than toward A, as seen from the fox."""
    path = move.view.path
    return sum(
        gems * ((space > path.marker) - (space < path.marker))
        for space, gems in enumerate(path.gems, path.low)
    )
