"""Says why no game, of any variant, reaches a typed position.

A slip is likelier than brown tokens of one's own, so those are allowed for only if they show.
"""

from __future__ import annotations

from collections import Counter
from itertools import combinations

from foxapple.apples.rules.orchard import (
    BOX,
    BROWN_FACES,
    COLOURS,
    NEVER_SWAPPED,
    ROTTEN_OUT,
    in_line,
    token_name,
)
from foxapple.apples.rules.outcome import Basket
from foxapple.apples.rules.position import Position
from foxapple.core.seats import other
from foxapple.locales import Message, Param

_LARGEST = 9
_USUAL = [
    NEVER_SWAPPED + Counter(swapped)
    for swapped in (ROTTEN_OUT, *dict.fromkeys(combinations(BROWN_FACES, len(ROTTEN_OUT))))
]
"""The tokens of a plain game, and of each that the default brown tokens can give."""


def why_unreachable(state: Position) -> list[Message]:
    """Return each cause that is found. The order of the takes is not searched, so some pass."""
    tokens = Counter(filter(None, state.cells))
    taken = len(BOX) - tokens.total()
    own = state.faces or any(token not in (*BOX, *BROWN_FACES) for token in tokens)
    found = [(_with_own_faces if own else _with_usual_tokens)(state, tokens)]
    if state.beside is not None and taken:
        found.append(_warning("beside"))
    elif square := _square_off_the_trail(state):
        found.append(_warning("trail", square=square))
    if state.dog_to_move and (state.dog is None) == bool(taken):
        found.append(_warning("dog-late" if taken else "dog-early"))
    return [warning for warning in found if warning]


def _warning(key: str, **params: Param) -> Message:
    return Message(f"error.apples.unreachable.{key}", params)


def _with_usual_tokens(state: Position, tokens: Counter[str]) -> Message | None:
    for token, count in tokens.items():
        if count > (most := max(box[token] for box in _USUAL)):
            return _warning("copies", token=token_name(token), found=count, most=most)
    causes = [_with_box(state, [*(box - tokens).elements()]) for box in _USUAL if tokens <= box]
    if not causes:
        return _warning("box")
    return None if None in causes else causes[0]


def _with_box(state: Position, gone: list[str]) -> Message | None:
    for colour, held in zip(COLOURS, map(sum, zip(*state.baskets, strict=True)), strict=True):
        known = sum(int(token[1]) for token in gone if token[0] == colour)
        if held != known:
            return (
                _warning(f"total.{colour}", held=held, gone=known)
                if gone
                else _warning("none-taken")
            )
    return _about_turns(state, gone, len(gone))


def _with_own_faces(state: Position, tokens: Counter[str]) -> Message | None:
    """Check that the tokens which have left the orchard can be what the baskets hold."""
    gone = [*(NEVER_SWAPPED - tokens).elements()]
    brown = len(ROTTEN_OUT) - (tokens - NEVER_SWAPPED).total()  # these may have had any face
    if brown < 0:
        return _warning("box")
    taken, held = len(gone) + brown, sum(map(sum, state.baskets))
    known = sum(int(token[1]) for token in gone)
    if held > known + _LARGEST * brown:
        most = known + _LARGEST * brown
        return _warning("too-many", held=held, most=most) if taken else _warning("none-taken")
    if held < known + brown:
        return _warning("too-few", held=held, least=known + brown)
    return _about_turns(state, gone, taken)


def _about_turns(state: Position, gone: list[str], taken: int) -> Message | None:
    # Whoever takes next has had no more turns than the other.
    waiting, moved = state.baskets if state.first == "A" else state.baskets[::-1]
    if _can_share(gone, taken, waiting, moved):
        return None
    if not _can_share(gone, taken, moved, waiting):
        return _warning("baskets")
    return None if state.result else _warning("turn", seat=other(state.first))


def _can_share(gone: list[str], taken: int, waiting: Basket, moved: Basket) -> bool:
    """Return whether `gone` and some brown tokens, `taken` in all, fill both baskets in turns."""
    ways = {((*waiting, taken // 2), (*moved, taken - taken // 2))}
    for token in gone:
        apples = int(token[1])
        green, red = (apples, 0) if token[0] == "g" else (0, apples)
        ways = {
            ((mine[0] - green, mine[1] - red, mine[2] - 1), theirs)
            for way in ways
            for mine, theirs in (way, way[::-1])
            if mine[0] >= green and mine[1] >= red and mine[2]
        }
    return any(all(_brown_tokens_fill(*rest) for rest in way) for way in ways)


def _brown_tokens_fill(green: int, red: int, tokens: int) -> bool:
    return -(-green // _LARGEST) - (-red // _LARGEST) <= tokens <= green + red


def _square_off_the_trail(state: Position) -> str | None:
    """Return an empty square that no chain of empty squares links to the picker."""
    empty = {index for index, token in enumerate(state.cells) if token is None}
    trail = [] if state.picker is None else [state.picker]
    for square in trail:
        line = in_line(state.width, state.height, square, None)
        trail += [index for index in line if index in empty and index not in trail]
    apart = empty.difference(trail)
    return state.squares[min(apart)] if apart else None
