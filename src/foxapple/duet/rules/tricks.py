"""One trick: what may be played, who wins it, and how far the marker may go."""

from __future__ import annotations

from foxapple.core.seats import Seat
from foxapple.duet.rules.cards import GAZELLE, HEIR, MUSICIAN, rank
from foxapple.duet.rules.options import Options


def playable(hand: tuple[str, ...], led: str | None, options: Options) -> tuple[str, ...]:
    if led is None or (options.abilities and rank(led) == HEIR):
        return hand
    return tuple([card for card in hand if card[0] == led[0]]) or hand


def follower_wins(led: str, reply: str, decree: str) -> bool:
    return rank(reply) > rank(led) if reply[0] == led[0] else reply[0] == decree[0]


def marker_moves(winner: Seat, winning: str, losing: str, options: Options) -> tuple[int, ...]:
    """Return the signed moves that the winner may choose from. Negative ones lead to A."""
    ranks = (rank(winning), rank(losing))
    mine = options.board.paws[ranks[0] - 1]
    theirs = options.board.paws[ranks[1] - 1] if options.paws == "both" else 0
    lengths = {mine + theirs}
    if options.abilities and GAZELLE in ranks:
        lengths |= {mine, theirs, 0} if ranks == (GAZELLE, GAZELLE) else {mine, theirs}
    signs = (-1, 1) if options.abilities and MUSICIAN in ranks else (-1 if winner == "A" else 1,)
    return tuple(sorted({sign * length for sign in signs for length in lengths}))
