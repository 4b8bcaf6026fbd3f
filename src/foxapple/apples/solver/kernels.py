"""The compiled searches. Each answers one question: can the mover gain `target` points?

A set of squares is a bit mask, and a pair of baskets is one index, `16 * green + red`. A game
still open after `left` more takes counts as drawn, which turns the same search into a
short-sighted one.

Both searches keep their own `stack`, and return PAUSED when their budget of nodes is spent; called
again, they go on. That is how a search is stopped, Ctrl-C included.

`transpositions` is the transposition table. It holds the nodes with fewer than `early` apples
picked, since later ones are quicker to search again.
"""

import numpy as np

from foxapple.kernel import helper, kernel
from foxapple.kernel.arguments import Ints
from foxapple.kernel.intrinsics import count, lowest

PAUSED = -1
OUTSIDE = 25  # the picker's square while it stands beside the long orchard
_NOWHERE = 3 << 26  # two squares off the board: a dog that has left is free to "move"
_NEVER = 1 << 40  # sorts after every take

# `lookup`, one array for each deal
LINE = 0  # by square: the other squares of its row and column
STEP = 32  # by square: what its token adds to a basket index
_APPLES = 64  # by square: its number of apples
_SMALL = 96  # by n: the tokens of at most n apples
_SAFE = 112  # by basket index: the tokens that fit
_EXACT = _SAFE + 192  # by basket index: the tokens that make 11 and 11
_COVER = _EXACT + 192  # three arrays of 512, for `_cover`
LOOKUP_SIZE = _COVER + 3 * 512

# `stack`: the node to enter next, what was counted and found, then a frame for each ply
TOKENS, AT, MINE, THEIRS, TARGET, LEFT, DOGS, PLY, NODES, WITNESS = range(10)
_FRAME = 32  # a frame holds each take's sort key by square, then these
_F_AT, _F_TODO, _F_ASKED, _F_DOGS, _F_HELD = range(26, 31)
STACK_SIZE = _FRAME * 28


@helper
def _get(array: Ints, index: int) -> int:
    """Read without the cost of allowing for a negative index."""
    return array[np.uint64(index)]  # type: ignore[no-any-return]


@helper
def _put(array: Ints, index: int, value: int) -> None:
    array[np.uint64(index)] = value


@helper
def _single(mask: int) -> bool:
    """Return whether a mask holds at most one square."""
    return mask & (mask - 1) == 0


@helper
def _total(baskets: int) -> int:
    return (baskets >> 4) + (baskets & 15)


@helper
def _stranded(mine: int, theirs: int) -> int:
    """Return the points that a stranded picker brings the holder of `mine`."""
    return max(-1, min(1, _total(mine) - _total(theirs)))


@helper
def _cover(lookup: Ints, tokens: int) -> int:
    """Return the squares in line with one of the tokens; from bit 32, those in line with two."""
    a = _get(lookup, _COVER + (tokens & 511))
    b = _get(lookup, _COVER + 512 + (tokens >> 9 & 511))
    c = _get(lookup, _COVER + 1024 + (tokens >> 18 & 511))
    return a | b | c | ((a & b) | ((a | b) & c)) << 32


@helper
def _ending_takes(lookup: Ints, tokens: int, baskets: int, target: int) -> int:
    """Return the tokens that end the game with at least `target` points. An overflow is -1."""
    found = _get(lookup, _EXACT + baskets)
    if target < 0:
        found |= ~_get(lookup, _SAFE + baskets)
    return found & tokens


@helper
def _node_key(tokens: int, at: int, mine: int, target: int, left: int) -> int:
    """Return a node's key. Within one deal, the tokens and one side's baskets fix the other's."""
    return tokens | at << 25 | mine << 30 | (target + 1) << 38 | left << 40


@helper
def _slot(transpositions: Ints, key: int) -> int:
    """Return the index of a key's entry. A table repeated to a larger size keeps its entries."""
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)
    return np.int64(mixed) & (len(transpositions) - 2)  # type: ignore[return-value]


@helper
def _first(stack: Ints, frame: int, takes: int) -> int:
    """Return the take with the lowest sort key. A key's last five bits are its square."""
    best = _NEVER
    while takes:
        best = min(best, _get(stack, frame + lowest(takes)))
        takes &= takes - 1
    return best & 31


@helper
def _overflow_key(lookup: Ints, square: int, reach: int, safe: int) -> int:
    """Return a sort key that heads for an overflow, which loses only one point."""
    return -(_get(lookup, _APPLES + square) + count(reach & ~safe)) * 32 + square


@helper
def _save(
    stack: Ints, tokens: int, at: int, mine: int, theirs: int, target: int, left: int, ply: int
) -> None:
    stack[TOKENS], stack[AT], stack[MINE], stack[THEIRS] = tokens, at, mine, theirs
    stack[TARGET], stack[LEFT], stack[PLY] = target, left, ply


@kernel
def fill_lookup(lookup: Ints) -> None:
    """Work out the rest of `lookup` from LINE and STEP."""
    for square in range(OUTSIDE):
        bit, step = 1 << square, _get(lookup, STEP + square)
        if step:
            _put(lookup, _APPLES + square, _total(step))
            for limit in range(_total(step), 10):
                lookup[_SMALL + limit] |= bit
            for green in range(12 - (step >> 4)):
                for red in range(12 - (step & 15)):
                    lookup[_SAFE + 16 * green + red] |= bit
            lookup[_EXACT + 16 * 11 + 11 - step] |= bit
        start, low, line = _COVER + square // 9 * 512, 1 << square % 9, lookup[LINE + square]
        for others in range(start, start + low):
            lookup[others + low] = lookup[others] | line | (lookup[others] & line) << 32


@kernel
def search(lookup: Ints, stack: Ints, transpositions: Ints, early: int, budget: int) -> int:
    """Without the dog: return some takes that reach the target, 0 if none does, or PAUSED."""
    tokens, at = _get(stack, TOKENS), _get(stack, AT)
    mine, theirs = _get(stack, MINE), _get(stack, THEIRS)
    target, left, ply = _get(stack, TARGET), _get(stack, LEFT), _get(stack, PLY)
    for nodes in range(1, budget + 1):
        frame = (ply + 1) * _FRAME
        reach = _get(lookup, LINE + at) & tokens
        takes = reach & _get(lookup, _SAFE + mine)
        cover = _cover(lookup, tokens)
        won = _ending_takes(lookup, reach, mine, target)
        stranding = takes & ~cover
        while stranding:
            if _stranded(mine + _get(lookup, STEP + lowest(stranding)), theirs) >= target:
                won |= stranding & -stranding
            stranding &= stranding - 1
        takes &= cover
        answers = tokens & _get(lookup, _SAFE + theirs)
        if left == 1:
            won |= takes if target <= 0 else 0
            takes = 0
        else:  # Drop the takes that allow an exact win; accept those that force an overflow.
            takes &= ~_cover(lookup, _ending_takes(lookup, tokens, theirs, 1 - target))
            won |= takes & ~_cover(lookup, answers)
        if not won and ply and _total(mine) + _total(theirs) < early:
            key = _node_key(tokens, at, mine, target, left)
            if _get(transpositions, _slot(transpositions, key)) == key:
                won, takes = _get(transpositions, _slot(transpositions, key) + 1), 0
        if won:
            takes = 0

        # Sort the rest, dropping a take if some reply to it would force the mover to overflow.
        not_stranding = cover >> 32 if target >= 0 and left >= 3 else 0
        todo, best = 0, _NEVER
        while takes:
            square, bit = lowest(takes), takes & -takes
            takes ^= bit
            line = _get(lookup, LINE + square)
            after = mine + _get(lookup, STEP + square)
            safe = _get(lookup, _SAFE + after) & (tokens ^ bit)
            replies = line & answers
            key = square + 32 * (
                44 * _get(lookup, _APPLES + square)
                + 36 * count(replies)
                + 20 * count(replies & _get(lookup, _SMALL + 2))
                + 30 * (replies & _get(lookup, _SMALL + 2) != 0)
                + 125 * (replies & _get(lookup, _SMALL + 3) != 0)
                - 15 * count(safe & line)
                - 4 * count(safe)
                - 270 * (safe & _get(lookup, _EXACT + after) != 0)
            )
            if target < 0:
                key = _overflow_key(lookup, square, line & tokens, safe)
            refuted = replies & not_stranding & ~_cover(lookup, safe) != 0
            _put(stack, frame + square, key)
            todo |= bit & (refuted - 1)
            best = min(best, key + _NEVER * 2 * refuted)
        square = best & 31

        while not todo:  # This node is settled: hand its answer up.
            if ply == 0:
                stack[NODES] += nodes
                return won
            if _total(mine) + _total(theirs) < early:
                key = _node_key(tokens, at, mine, target, left)
                _put(transpositions, _slot(transpositions, key), key)
                _put(transpositions, _slot(transpositions, key) + 1, won)
            tokens |= 1 << at
            mine, theirs = theirs - _get(lookup, STEP + at), mine
            target, left, ply, frame = 1 - target, left + 1, ply - 1, frame - _FRAME
            if won:
                won, todo = 0, _get(stack, frame + _F_TODO)
                square = _first(stack, frame, todo)
            else:
                won = 1 << at
            at = _get(stack, frame + _F_AT)

        _put(stack, frame + _F_AT, at)
        _put(stack, frame + _F_TODO, todo ^ 1 << square)
        tokens, at = tokens ^ 1 << square, square
        mine, theirs = theirs, mine + _get(lookup, STEP + square)
        target, left, ply = 1 - target, left - 1, ply + 1
    _save(stack, tokens, at, mine, theirs, target, left, ply)
    stack[NODES] += budget
    return PAUSED


@kernel
def search_with_dog(
    lookup: Ints, stack: Ints, transpositions: Ints, early: int, budget: int
) -> int:
    """Return some of the squares in DOGS on which the dog stops the mover, 0 if none, or PAUSED.

    The dog's square is no part of a node: `dogs` holds the squares that may still stop the mover.
    A take that wins leaves only its own square, and the square that the dog must then go to if
    there is just one, since the dog may not stay put. The most promising take is `held` back: if
    every other take fails, the dog on that one stops the mover, and its large tree is never
    searched. When one square was asked about and the mover succeeds, WITNESS holds the take.
    """
    tokens, at = _get(stack, TOKENS), _get(stack, AT)
    mine, theirs = _get(stack, MINE), _get(stack, THEIRS)
    target, left, ply = _get(stack, TARGET), _get(stack, LEFT), _get(stack, PLY)
    dogs = _get(stack, DOGS)
    for nodes in range(1, budget + 1):
        frame, asked = (ply + 1) * _FRAME, dogs
        reach = _get(lookup, LINE + at) & tokens
        won = _ending_takes(lookup, reach, mine, target)
        if won:
            dogs &= won if _single(won) else 0
        takes = reach & _get(lookup, _SAFE + mine) & ~won
        if ply and _total(mine) + _total(theirs) < early:
            key = _node_key(tokens, at, mine, target, left)
            if _get(transpositions, _slot(transpositions, key)) == key:
                known = _get(
                    transpositions, _slot(transpositions, key) + 1
                )  # from bit 32 squares that stop, below not
                if known >> 32 & dogs:
                    dogs, takes = known >> 32 & dogs, 0
                else:
                    dogs &= ~known

        answers = _get(lookup, _SAFE + theirs)
        finishes = _ending_takes(lookup, tokens, theirs, 1 - target)
        todo, best = 0, _NEVER
        while takes and dogs:
            square, bit = lowest(takes), takes & -takes
            takes ^= bit
            reach = _get(lookup, LINE + square) & tokens
            after = mine + _get(lookup, STEP + square)
            if not reach or left == 1:
                if (0 if reach else _stranded(after, theirs)) >= target:
                    dogs, won = dogs & bit, bit
                continue
            if reach & finishes and (_single(reach) or not _single(reach & finishes)):
                continue  # The dog cannot guard against the reply.
            replies = reach & (answers | finishes)
            if _single(replies) and not (replies and _single(reach)):
                dogs, won = dogs & (bit | replies), bit  # The dog guards the only safe reply.
                if not replies:
                    continue
            safe = _get(lookup, _SAFE + after) & (tokens ^ bit)
            choices, small = count(replies), count(replies & _get(lookup, _SMALL + 2))
            middling = count(replies & _get(lookup, _SMALL + 3))
            key = square + 32 * (
                56 * _get(lookup, _APPLES + square)
                + 4 * choices
                + 10 * count(replies & _get(lookup, _SMALL + 1))
                + 19 * small
                + 22 * (small > 1)
                + 4 * middling
                - 29 * (middling > 0)
                + 34 * (middling > 1)
                - 72 * (choices == 1)
                - 136 * (choices == 2)
                - 16 * count(safe)
                - 216 * (safe & _get(lookup, _EXACT + after) != 0)
            )
            if target < 0:
                key = _overflow_key(lookup, square, reach, safe)
            _put(stack, frame + square, key)
            todo |= bit
            best = min(best, key)
        held = dogs & 1 << (best & 31)

        while True:
            if _single(dogs):
                todo &= ~dogs
            if dogs and todo & ~held:
                break
            if dogs & todo:
                dogs = held
            # This node is settled: hand its answer up.
            if ply == 0:
                stack[NODES] += nodes
                stack[WITNESS] = won & ~asked
                return dogs
            if _total(mine) + _total(theirs) < early:
                key = _node_key(tokens, at, mine, target, left)
                slot = _slot(transpositions, key)
                known = _get(transpositions, slot + 1) if _get(transpositions, slot) == key else 0
                _put(transpositions, slot, key)
                _put(transpositions, slot + 1, known | (dogs << 32 if dogs else asked))
            stops, won = dogs, 1 << at
            tokens |= won
            mine, theirs = theirs - _get(lookup, STEP + at), mine
            target, left, ply, frame = 1 - target, left + 1, ply - 1, frame - _FRAME
            at, todo = _get(stack, frame + _F_AT), _get(stack, frame + _F_TODO)
            asked, dogs = _get(stack, frame + _F_ASKED), _get(stack, frame + _F_DOGS)
            held = _get(stack, frame + _F_HELD)
            if stops:
                dogs &= won | stops if _single(stops) else won
                held = dogs & won
                if dogs & ~won:  # The dog may have a second good square: ask again if it matters.
                    todo |= won

        square = _first(stack, frame, todo & ~held)
        _put(stack, frame + _F_AT, at)
        _put(stack, frame + _F_TODO, todo ^ 1 << square)
        _put(stack, frame + _F_ASKED, asked)
        _put(stack, frame + _F_DOGS, dogs)
        _put(stack, frame + _F_HELD, held)
        tokens, at = tokens ^ 1 << square, square
        others = dogs & ~(1 << square)
        reach = _get(lookup, LINE + square) & tokens
        dogs = tokens ^ reach if _single(reach) else tokens
        if _single(dogs):  # With so few tokens the dog leaves, or might as well have.
            dogs = _NOWHERE
        elif _single(others):
            dogs &= ~others
        mine, theirs = theirs, mine + _get(lookup, STEP + square)
        target, left, ply = 1 - target, left - 1, ply + 1
    _save(stack, tokens, at, mine, theirs, target, left, ply)
    stack[DOGS] = dogs
    stack[NODES] += budget
    return PAUSED
