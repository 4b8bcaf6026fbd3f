"""The compiled searches. Each answers one question: can the mover gain `target` points?

A set of squares is a bit mask, and a pair of baskets is one index, `16 * green + red`. A game
still open after `left` more takes counts as drawn, which turns the same search into a
short-sighted one.

Both searches keep their own stack in `cells`, and return PAUSED when their budget of nodes is
spent; called again, they go on. That is how a search is stopped, Ctrl-C included. Numba's cache
crashes on recursion and misses changes in other files, so every helper lives here.

`memo` remembers the nodes with fewer than `early` apples picked. Later ones are quicker to redo.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Table: TypeAlias = NDArray[np.int64]
_F = TypeVar("_F", bound=Callable[..., Any])

PAUSED = -1
OUTSIDE = 25  # the picker's square while it stands beside the long orchard
_NOWHERE = 3 << 26  # two squares off the board: a dog that has left is free to "move"
_NEVER = 1 << 40  # sorts after every take

# `tables`, one array for each deal
LINE = 0  # by square: the other squares of its row and column
STEP = 32  # by square: what its token adds to a basket index
_APPLES = 64  # by square: its number of apples
_SMALL = 96  # by n: the tokens of at most n apples
_SAFE = 112  # by basket index: the tokens that fit
_EXACT = _SAFE + 192  # by basket index: the tokens that make 11 and 11
_COVER = _EXACT + 192  # three tables of 512, for `_cover`
TABLES = _COVER + 3 * 512

# `cells`: the node to enter next, what was counted and found, then a frame for each ply
TOKENS, AT, MINE, THEIRS, TARGET, LEFT, DOGS, PLY, NODES, WITNESS = range(10)
_FRAME = 32  # a frame holds each take's sort key by square, then these
_F_AT, _F_TODO, _F_ASKED, _F_DOGS, _F_HELD = range(26, 31)
CELLS = _FRAME * 28


def _compiled(function: _F) -> _F:
    return cast(_F, numba.njit(cache=True, nogil=True)(function))


def _helper(function: _F) -> _F:
    """Compile a function into its callers, with no wrapper and no reference counting."""
    options: Any = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_F, numba.njit(forceinline=True, **options)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _mask: Any) -> Any:
        return numba.int64(numba.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_count = _instruction(lambda builder, mask: builder.ctpop(mask))
_lowest = _instruction(lambda builder, mask: builder.cttz(mask, cgutils.false_bit))


@_helper
def _get(array: Table, index: int) -> int:
    """Read without the cost of allowing for a negative index."""
    return array[np.uint64(index)]  # type: ignore[no-any-return]


@_helper
def _put(array: Table, index: int, value: int) -> None:
    array[np.uint64(index)] = value


@_helper
def _single(mask: int) -> bool:
    """Whether a mask holds at most one square."""
    return mask & (mask - 1) == 0


@_helper
def _total(baskets: int) -> int:
    return (baskets >> 4) + (baskets & 15)


@_helper
def _stranded(mine: int, theirs: int) -> int:
    """The points that a stranded picker brings the holder of `mine`."""
    return max(-1, min(1, _total(mine) - _total(theirs)))


@_helper
def _cover(tables: Table, tokens: int) -> int:
    """The squares in line with one of the tokens; from bit 32, those in line with two."""
    a = _get(tables, _COVER + (tokens & 511))
    b = _get(tables, _COVER + 512 + (tokens >> 9 & 511))
    c = _get(tables, _COVER + 1024 + (tokens >> 18 & 511))
    return a | b | c | ((a & b) | ((a | b) & c)) << 32


@_helper
def _at_once(tables: Table, tokens: int, baskets: int, target: int) -> int:
    """The tokens that end the game with `target` points or more. An overflow is worth -1."""
    found = _get(tables, _EXACT + baskets)
    if target < 0:
        found |= ~_get(tables, _SAFE + baskets)
    return found & tokens


@_helper
def _memo_key(tokens: int, at: int, mine: int, target: int, left: int) -> int:
    """Within one deal the tokens and one pair of baskets settle the other pair."""
    return tokens | at << 25 | mine << 30 | (target + 1) << 38 | left << 40


@_helper
def _slot(memo: Table, key: int) -> int:
    """Where a key's two cells are. A table repeated to a larger size keeps its entries."""
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)
    return np.int64(mixed) & (len(memo) - 2)  # type: ignore[return-value]


@_helper
def _first(cells: Table, frame: int, takes: int) -> int:
    """The take with the lowest sort key. A key's last five bits are its square."""
    best = _NEVER
    while takes:
        best = min(best, _get(cells, frame + _lowest(takes)))
        takes &= takes - 1
    return best & 31


@_helper
def _hurry_key(tables: Table, square: int, reach: int, safe: int) -> int:
    """To lose only one point, head for an overflow: big tokens, with more in reach."""
    return -(_get(tables, _APPLES + square) + _count(reach & ~safe)) * 32 + square


@_helper
def _save(
    cells: Table, tokens: int, at: int, mine: int, theirs: int, target: int, left: int, ply: int
) -> None:
    cells[TOKENS], cells[AT], cells[MINE], cells[THEIRS] = tokens, at, mine, theirs
    cells[TARGET], cells[LEFT], cells[PLY] = target, left, ply


@_compiled
def fill(tables: Table) -> None:
    """Work out the rest of `tables` from LINE and STEP."""
    for square in range(OUTSIDE):
        bit, step = 1 << square, _get(tables, STEP + square)
        if step:
            _put(tables, _APPLES + square, _total(step))
            for limit in range(_total(step), 10):
                tables[_SMALL + limit] |= bit
            for green in range(12 - (step >> 4)):
                for red in range(12 - (step & 15)):
                    tables[_SAFE + 16 * green + red] |= bit
            tables[_EXACT + 16 * 11 + 11 - step] |= bit
        start, low, line = _COVER + square // 9 * 512, 1 << square % 9, tables[LINE + square]
        for others in range(start, start + low):
            tables[others + low] = tables[others] | line | (tables[others] & line) << 32


@_compiled
def search(tables: Table, cells: Table, memo: Table, early: int, budget: int) -> int:
    """Without the dog: return some takes that reach the target, 0 if none does, or PAUSED."""
    tokens, at = _get(cells, TOKENS), _get(cells, AT)
    mine, theirs = _get(cells, MINE), _get(cells, THEIRS)
    target, left, ply = _get(cells, TARGET), _get(cells, LEFT), _get(cells, PLY)
    for nodes in range(1, budget + 1):
        frame = (ply + 1) * _FRAME
        reach = _get(tables, LINE + at) & tokens
        takes = reach & _get(tables, _SAFE + mine)
        cover = _cover(tables, tokens)
        won = _at_once(tables, reach, mine, target)
        stranding = takes & ~cover
        while stranding:
            if _stranded(mine + _get(tables, STEP + _lowest(stranding)), theirs) >= target:
                won |= stranding & -stranding
            stranding &= stranding - 1
        takes &= cover
        answers = tokens & _get(tables, _SAFE + theirs)
        if left == 1:
            won |= takes if target <= 0 else 0
            takes = 0
        else:  # Drop the takes that allow an exact win; accept those that force an overflow.
            takes &= ~_cover(tables, _at_once(tables, tokens, theirs, 1 - target))
            won |= takes & ~_cover(tables, answers)
        if not won and ply and _total(mine) + _total(theirs) < early:
            key = _memo_key(tokens, at, mine, target, left)
            if _get(memo, _slot(memo, key)) == key:
                won, takes = _get(memo, _slot(memo, key) + 1), 0
        if won:
            takes = 0

        # Sort the rest, dropping a take if some reply to it would force the mover to overflow.
        not_stranding = cover >> 32 if target >= 0 and left >= 3 else 0
        todo, best = 0, _NEVER
        while takes:
            square, bit = _lowest(takes), takes & -takes
            takes ^= bit
            line = _get(tables, LINE + square)
            after = mine + _get(tables, STEP + square)
            safe = _get(tables, _SAFE + after) & (tokens ^ bit)
            replies = line & answers
            key = square + 32 * (
                13 * _get(tables, _APPLES + square)
                + 20 * _count(replies)
                + 26 * _count(replies & _get(tables, _SMALL + 2))
                + 121 * (replies & _get(tables, _SMALL + 3) != 0)
                - 23 * _count(safe & line)
                - 228 * (safe & _get(tables, _EXACT + after) != 0)
            )
            if target < 0:
                key = _hurry_key(tables, square, line & tokens, safe)
            refuted = replies & not_stranding & ~_cover(tables, safe) != 0
            _put(cells, frame + square, key)
            todo |= bit & (refuted - 1)
            best = min(best, key + _NEVER * 2 * refuted)
        square = best & 31

        while not todo:  # This node is settled: hand its answer up.
            if ply == 0:
                cells[NODES] += nodes
                return won
            if _total(mine) + _total(theirs) < early:
                key = _memo_key(tokens, at, mine, target, left)
                _put(memo, _slot(memo, key), key)
                _put(memo, _slot(memo, key) + 1, won)
            tokens |= 1 << at
            mine, theirs = theirs - _get(tables, STEP + at), mine
            target, left, ply, frame = 1 - target, left + 1, ply - 1, frame - _FRAME
            if won:
                won, todo = 0, _get(cells, frame + _F_TODO)
                square = _first(cells, frame, todo)
            else:
                won = 1 << at
            at = _get(cells, frame + _F_AT)

        _put(cells, frame + _F_AT, at)
        _put(cells, frame + _F_TODO, todo ^ 1 << square)
        tokens, at = tokens ^ 1 << square, square
        mine, theirs = theirs, mine + _get(tables, STEP + square)
        target, left, ply = 1 - target, left - 1, ply + 1
    _save(cells, tokens, at, mine, theirs, target, left, ply)
    cells[NODES] += budget
    return PAUSED


@_compiled
def search_with_dog(tables: Table, cells: Table, memo: Table, early: int, budget: int) -> int:
    """Return some of the squares in DOGS on which the dog stops the mover, 0 if none, or PAUSED.

    The dog's square is no part of a node: `dogs` holds the squares that may still stop the mover.
    A take that wins leaves only its own square, and the square that the dog must then go to if
    there is just one, since the dog may not stay put. The most promising take is `held` back: if
    every other take fails, the dog on that one stops the mover, and its large tree is never
    searched. When one square was asked about and the mover succeeds, WITNESS holds the take.
    """
    tokens, at = _get(cells, TOKENS), _get(cells, AT)
    mine, theirs = _get(cells, MINE), _get(cells, THEIRS)
    target, left, ply = _get(cells, TARGET), _get(cells, LEFT), _get(cells, PLY)
    dogs = _get(cells, DOGS)
    for nodes in range(1, budget + 1):
        frame, asked = (ply + 1) * _FRAME, dogs
        reach = _get(tables, LINE + at) & tokens
        won = _at_once(tables, reach, mine, target)
        if won:
            dogs &= won if _single(won) else 0
        takes = reach & _get(tables, _SAFE + mine) & ~won
        if ply and _total(mine) + _total(theirs) < early:
            key = _memo_key(tokens, at, mine, target, left)
            if _get(memo, _slot(memo, key)) == key:
                known = _get(memo, _slot(memo, key) + 1)  # from bit 32 squares that stop, below not
                if known >> 32 & dogs:
                    dogs, takes = known >> 32 & dogs, 0
                else:
                    dogs &= ~known

        answers = _get(tables, _SAFE + theirs)
        finishes = _at_once(tables, tokens, theirs, 1 - target)
        todo, best = 0, _NEVER
        while takes and dogs:
            square, bit = _lowest(takes), takes & -takes
            takes ^= bit
            reach = _get(tables, LINE + square) & tokens
            after = mine + _get(tables, STEP + square)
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
            safe = _get(tables, _SAFE + after) & (tokens ^ bit)
            choices = _count(replies)
            key = square + 32 * (
                15 * _get(tables, _APPLES + square)
                + 8 * choices
                + 15 * _count(replies & _get(tables, _SMALL + 1))
                + 26 * _count(replies & _get(tables, _SMALL + 3))
                - 49 * (replies & _get(tables, _SMALL + 3) != 0)
                - 178 * (choices == 1)
                - 68 * (choices == 2)
                - 7 * _count(safe)
                - 124 * (safe & _get(tables, _EXACT + after) != 0)
            )
            if target < 0:
                key = _hurry_key(tables, square, reach, safe)
            _put(cells, frame + square, key)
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
                cells[NODES] += nodes
                cells[WITNESS] = won & ~asked
                return dogs
            if _total(mine) + _total(theirs) < early:
                key = _memo_key(tokens, at, mine, target, left)
                slot = _slot(memo, key)
                known = _get(memo, slot + 1) if _get(memo, slot) == key else 0
                _put(memo, slot, key)
                _put(memo, slot + 1, known | (dogs << 32 if dogs else asked))
            stops, won = dogs, 1 << at
            tokens |= won
            mine, theirs = theirs - _get(tables, STEP + at), mine
            target, left, ply, frame = 1 - target, left + 1, ply - 1, frame - _FRAME
            at, todo = _get(cells, frame + _F_AT), _get(cells, frame + _F_TODO)
            asked, dogs = _get(cells, frame + _F_ASKED), _get(cells, frame + _F_DOGS)
            held = _get(cells, frame + _F_HELD)
            if stops:
                dogs &= won | stops if _single(stops) else won
                held = dogs & won
                if dogs & ~won:  # The dog may have a second good square: ask again if it matters.
                    todo |= won

        square = _first(cells, frame, todo & ~held)
        _put(cells, frame + _F_AT, at)
        _put(cells, frame + _F_TODO, todo ^ 1 << square)
        _put(cells, frame + _F_ASKED, asked)
        _put(cells, frame + _F_DOGS, dogs)
        _put(cells, frame + _F_HELD, held)
        tokens, at = tokens ^ 1 << square, square
        others = dogs & ~(1 << square)
        reach = _get(tables, LINE + square) & tokens
        dogs = tokens ^ reach if _single(reach) else tokens
        if _single(dogs):  # With so few tokens the dog leaves, or might as well have.
            dogs = _NOWHERE
        elif _single(others):
            dogs &= ~others
        mine, theirs = theirs, mine + _get(tables, STEP + square)
        target, left, ply = 1 - target, left - 1, ply + 1
    _save(cells, tokens, at, mine, theirs, target, left, ply)
    cells[DOGS] = dogs
    cells[NODES] += budget
    return PAUSED
