"""Spots a player's own board on which no cards, however lucky, can win."""

from __future__ import annotations

from functools import lru_cache
from itertools import product

from foxapple.core.seats import SEATS
from foxapple.duet.rules.cards import DECK, HAND, ROUNDS
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.tricks import marker_moves
from foxapple.locales import Message


@lru_cache(maxsize=64)
def why_unwinnable(options: Options) -> Message | None:
    """Return what surely rules out a win: too many gems for the tricks, or a gem out of reach."""
    board, rounds = options.board, _most_rounds(options)
    # A trick gathers one gem at most, and each round after the first begins with more.
    most = max(HAND * count - len(board.growing) * (count - 1) for count in range(1, rounds + 1))
    if (gems := sum(board.gems)) > most:
        return Message.of("warning.duet.gems", gems=gems, most=most)
    landings, overshoots = _landings(options)
    tiles = board.tiles - (options.defeat == "last-tile")
    tiles = tiles if overshoots else min(tiles, rounds - 1)
    for space, count in enumerate(board.gems, board.low):
        # Tiles can push a gem toward the start, once they have covered the spaces beyond it.
        end, way = (board.high, -1) if space > 0 else (board.low, 1)
        pushed = [to for to in range(space + way, way, way) if abs(end - to) <= tiles]
        if count and landings.isdisjoint([space, *pushed]):
            return Message.of("warning.duet.reach", steps=abs(space))
    return None


def _most_rounds(options: Options) -> int:
    """Under `last-tile` the tile after a round can lose the game, unless no end can take it."""
    board = options.board
    if options.defeat != "last-tile" or (board.tiles > 1 and 1 in (-board.low, board.high)):
        return ROUNDS
    return min(board.tiles, ROUNDS)


def _landings(options: Options) -> tuple[set[int], bool]:
    """Return the spaces on which some trick can stop, and whether any trick moves at all."""
    tricks = product(SEATS, DECK[:10], DECK[:10])
    moves = {move for trick in tricks for move in marker_moves(*trick, options)}
    path, found, fresh = set(range(options.board.low, options.board.high + 1)), set[int](), {0}
    while fresh := {space + move for space in fresh for move in moves} & path - found:
        found |= fresh
    return found, moves != {0}
