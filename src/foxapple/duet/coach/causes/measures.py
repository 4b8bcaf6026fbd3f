"""What a cause is, and the measures of rollouts from which its size is found."""

from __future__ import annotations

from typing import Any, NamedTuple

from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.coach.words import say
from foxapple.duet.rules.cards import DECK, card_name
from foxapple.locales import Param


class Cause(NamedTuple):
    """A difference between two moves. `kind` names its sentence, which takes `params`."""

    size: float
    kind: str
    params: dict[str, Param]


def tile_worth(move: Outlook) -> float:
    """Return about how many gems a forest tile is worth."""
    return 2.5 if move.view.options.defeat == "last-tile" else 1.5


def haul(move: Outlook, tricks: Any) -> float:
    """Return the gems less the tiles that are expected of some tricks."""
    futures = move.futures
    return futures.chance(((futures.gem - tile_worth(move) * futures.off) * tricks).sum(axis=1))


def later_trick(move: Outlook, card: int) -> Any:
    """Pick out the later trick in which a card is played, by either seat."""
    tricks = (move.futures.cards == card).any(axis=0)
    tricks[:, 0] = False
    return tricks


def often(move: Outlook, tricks: Any) -> float:
    return move.futures.chance(tricks.any(axis=1))


def moved_by(move: Outlook, card: int) -> Any:
    """Pick out the tricks in which a card's paws move the marker."""
    futures, options = move.futures, move.view.options
    won = (futures.cards[0] == card) == (futures.winner == 0)
    return later_trick(move, card) & (won | (options.paws == "both")) & bool(paws_on(move, card))


def paws_on(move: Outlook, card: int) -> int:
    return move.view.options.board.paws[card % 10]


def about(move: Outlook, card: int) -> dict[str, Param]:
    paws = paws_on(move, card)
    return {
        "card": card_name(DECK[card]),
        "paws": say("paws", count=paws) if paws else say("paws.none"),
    }


def lean(move: Outlook) -> int:
    """Return how many more gems lie toward B than toward A, as seen from the marker."""
    path = move.view.path
    return sum(
        gems * ((space > path.marker) - (space < path.marker))
        for space, gems in enumerate(path.gems, path.low)
    )
