"""Play as a person plays: look a few takes ahead, count the room left, and choose with some noise.

Tokens are numbered from the smallest, so a mask's lowest bit is the take to try first. A pair of
baskets is one number, `256 * green + red`. `board` holds a position, and room for the search.

A player is a `sight` in takes, whose fraction is the chance of seeing one more, and a `care`: one
apple of room makes a move e**care times as likely. A negative care is greed.

`kernels` compiles this. Plain Python can also run it, on a list, and loads no NumPy to do so.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from foxapple.kernel import helper
from foxapple.kernel.scalars import exp, lowest

if TYPE_CHECKING:
    from foxapple.kernel.arguments import Ints

# `board`
LINE = 0  # by token: the others in its row and column
PICKER = 25  # stands for a token, where the picker now is
STEP = 32  # by token: what it adds to the baskets
TOKENS, MINE, THEIRS, DOG, PLACING, _RANDOM = range(58, 64)
_SCORE = 64  # by token
_FRAMES, _FRAME = 96, 6
MOST_SIGHT = 8
BOARD_SIZE = _FRAMES + _FRAME * MOST_SIGHT

NO_DOG, NEW_DOG = -1, 30
ANY = -1
_FULL = 256 * 11 + 11
_WON, _EXACT, _SURE, _ENDLESS = 1000, 1100, 500, 10_000
_ASIDE = 1 / 16
"""How readily the dog goes to a token that is out of line, beside one that is in line."""


@helper
def _random(board: Ints) -> float:
    """Return a number from 0 up to 1. It keeps to 32 bits, so plain Python gives the same."""
    board[_RANDOM] = bits = (board[_RANDOM] + 0x9E3779B9) & 0xFFFFFFFF
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x735A2D97 & 0xFFFFFFFF
    return float(bits ^ bits >> 15) / 2.0**32


@helper
def _apples(baskets: int) -> int:
    return (baskets >> 8) + (baskets & 255)


@helper
def _ending(mine: int, theirs: int, reach: int) -> int:
    """Score the ending that a take has brought its taker, or return `_ENDLESS` if none."""
    if (mine + 0x7474) & 0x8080:
        return -_WON
    if mine == _FULL:
        return _EXACT
    return _ENDLESS if reach else _WON * max(-1, min(1, _apples(mine) - _apples(theirs)))


@helper
def _places(tokens: int, reach: int, dog: int) -> int:
    """Return the tokens that the dog may go to."""
    return tokens & ~(1 << dog) & ~(0 if reach & (reach - 1) else reach)


@helper
def _worth(
    board: Ints, tokens: int, take: int, mine: int, theirs: int, sight: int, dog: int
) -> int:
    """Score a take by alpha-beta: a sooner ending counts more, and an open game its lead in room.

    The dog is taken to guard the best reply, so with it a position is worth its second-best take.
    """
    ply, todo, alpha, beta, best, value = 0, 1 << take, -_ENDLESS, _ENDLESS, _ENDLESS, -_ENDLESS
    while True:
        if todo and value < beta:
            take = lowest(todo)
            todo &= todo - 1
            after, reach = mine + board[STEP + take], board[LINE + take] & tokens
            score = _ending(after, theirs, reach)
            if score != _ENDLESS:
                score -= ply * max(-1, min(1, score))
            elif ply + 1 == sight:
                score = _apples(theirs) - _apples(after)
            else:
                at = _FRAMES + _FRAME * ply
                board[at], board[at + 1], board[at + 2] = take, todo, alpha
                board[at + 3], board[at + 4], board[at + 5] = beta, best, value
                ply, tokens, todo, mine, theirs = ply + 1, tokens ^ 1 << take, reach, theirs, after
                alpha, beta, value = -beta, -max(alpha, value), -_ENDLESS
                best = -_ENDLESS if dog != NO_DOG and reach & (reach - 1) else _ENDLESS
                continue
        elif ply:
            ply, score = ply - 1, -value
            at = _FRAMES + _FRAME * ply
            take, todo, alpha = board[at], board[at + 1], board[at + 2]
            beta, best, value = board[at + 3], board[at + 4], board[at + 5]
            tokens, mine, theirs = tokens | 1 << take, theirs - board[STEP + take], mine
        else:
            return value
        value, best = max(value, min(best, score)), max(best, score)


@helper
def _draw(board: Ints, moves: int, reach: int, care: float) -> int:
    """Draw a move by its score. A seen win is taken, and a seen loss put off."""
    top, left = -_ENDLESS, moves
    while left:
        top, left = max(top, board[_SCORE + lowest(left)]), left & (left - 1)
    chosen, total, luck = 0, 0.0, _random(board)
    for drawing in range(2):  # The first pass only adds up the weights.
        limit, total, left = luck * total, 0.0, moves
        while left and not (drawing and total > limit):
            move, left = lowest(left), left & (left - 1)
            score = board[_SCORE + move]
            if score == top or (score > -_SURE and top < _SURE):
                total += exp(care * (score - top)) * (1.0 if reach >> move & 1 else _ASIDE)
                chosen = move
    return chosen


@helper
def _choose(
    board: Ints,
    tokens: int,
    reach: int,
    mine: int,
    theirs: int,
    dog: int,
    placing: int,
    sight: float,
    care: float,
) -> int:
    """Return the token to take, or to put the dog on."""
    takes = int(sight + _random(board))
    moves = left = reach if placing or dog == NO_DOG else reach & ~(1 << dog)
    if placing:
        mine, theirs = theirs, mine
    best, second, wanted = -_ENDLESS, -_ENDLESS, 0
    while left:
        take, left = lowest(left), left & (left - 1)
        score = -_apples(board[STEP + take])
        if takes:
            score = _worth(board, tokens, take, mine, theirs, takes, dog)
        board[_SCORE + take] = score
        if score > best:
            wanted = take
        best, second = max(best, score), max(second, min(best, score))
    if placing:
        moves = left = _places(tokens, reach, dog)
        while left:
            place, left = lowest(left), left & (left - 1)
            board[_SCORE + place] = -second if place == wanted else -best
    return _draw(board, moves, reach, care)


@helper
def choose(board: Ints, sight: float, care: float, seed: int) -> int:
    """Return a player's move."""
    board[_RANDOM], tokens = seed, board[TOKENS]
    reach, mine, theirs = board[LINE + PICKER], board[MINE], board[THEIRS]
    return _choose(board, tokens, reach, mine, theirs, board[DOG], board[PLACING], sight, care)


@helper
def play_out(
    board: Ints,
    first: int,
    sight: float,
    care: float,
    their_sight: float,
    their_care: float,
    seed: int,
    games: int,
) -> int:
    """Play games on from the move `first`, or `ANY`. Count 2 for the mover's win, 1 for a draw."""
    halves = 0
    for game in range(games):
        board[_RANDOM] = (seed + game * 0x3C6EF35F) & 0xFFFFFFFF  # every move meets the same luck
        tokens, reach, dog, placing = (
            board[TOKENS],
            board[LINE + PICKER],
            board[DOG],
            board[PLACING],
        )
        mine, theirs, move, side = board[MINE], board[THEIRS], first, 1
        while True:
            if move == ANY:
                sees, cares = (sight, care) if side > 0 else (their_sight, their_care)
                move = _choose(board, tokens, reach, mine, theirs, dog, placing, sees, cares)
            if placing:
                dog, placing = move, 0
            else:
                tokens, mine = tokens ^ 1 << move, mine + board[STEP + move]
                reach = board[LINE + move] & tokens
                score = _ending(mine, theirs, reach)
                if score != _ENDLESS:
                    halves += 1 + side * max(-1, min(1, score))
                    break
                if dog != NO_DOG and _places(tokens, reach, dog):
                    placing = 1
                else:
                    dog = NO_DOG
            if not placing:
                mine, theirs, side = theirs, mine, -side
            move = ANY
    return halves
