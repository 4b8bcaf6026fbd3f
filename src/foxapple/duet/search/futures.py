"""The rest of the round after one move, in many guessed worlds."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from foxapple.duet.search.layout import REACH, START

_OFFSET = START + REACH  # makes every space positive, even one past an end


class Futures(NamedTuple):
    """Each field but the first two has a row for each world, and a column for each trick.

    Column 0 is the trick in play. Cards and seats are numbered as in `layout`.
    """

    shares: Any
    """Each world's weight. They add up to 1."""
    values: Any
    """The value that each world reaches."""
    cards: Any
    """Seat A's cards, and seat B's."""
    trump: Any
    winner: Any
    space: Any
    """Where the marker is sent, even past an end. The start is 0."""
    gem: Any
    off: Any
    played: Any
    """False after the end of the round or of the game."""

    @classmethod
    def unpack(cls, shares: Any, values: Any, tricks: Any) -> Futures:
        """Read the numbers that `engine.tell` packs."""
        a, b, trump, winner, space, gem, off, played = (
            tricks >> shift & 255 for shift in range(0, 64, 8)
        )
        cards = np.where(played, np.stack([a, b]), -1)
        space = space - _OFFSET
        return cls(shares, values, cards, trump, winner, space, gem > 0, off > 0, played > 0)

    def chance(self, happens: Any) -> float:
        """Return the chance of something that each world says yes or no to, or else its mean."""
        return float((self.shares * happens).sum())

    def likeliest(self, numbers: Any, where: Any) -> tuple[int, float]:
        """Return the commonest of the spaces that `where` picks out, and its chance."""
        shares = np.broadcast_to(self.shares, where.T.shape).T
        odds = np.bincount((numbers[where] + _OFFSET).astype(np.intp), shares[where], minlength=1)
        return int(odds.argmax()) - _OFFSET, float(odds.max())
