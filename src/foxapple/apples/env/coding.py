"""22 Apples in numbers: a stack of planes over the orchard, and an action for each square."""

from __future__ import annotations

from foxapple.apples import View
from foxapple.apples.rules.orchard import COLOURS, GOAL, LONG, SQUARE, square_names
from foxapple.core import state as shared
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS

PLANES = (
    *("green", "red", "picker", "beside", "dog"),
    *("my green", "my red", "their green", "their red", "my turn", "dog to move", "face down"),
)
"""The first five differ from square to square; the rest are the same all over."""

_PICKER, _BESIDE, _DOG = (PLANES.index(name) for name in ("picker", "beside", "dog"))
_SQUARES: dict[str | None, bytes] = {None: bytes(5)} | {
    f"{colour}{count}": bytes((count * (colour == "g"), count * (colour == "r"), 0, 0, 0))
    for colour in COLOURS
    for count in range(1, 10)
}


class ApplesCoding:
    high = GOAL + 9
    illegal = (-2, 0)  # as dear as resigning, or it would be a way to save a point

    def __init__(self, options: Json) -> None:
        width, height = LONG if options["long"] else SQUARE
        self.shape: tuple[int, ...] = (height, width, len(PLANES))
        squares = square_names(width, height)
        dog = tuple(f"@{square}" for square in squares) if options["dog"] else ()
        rows = tuple(f"row {row + 1}" for row in range(height)) if options["long"] else ()
        self.moves = dict.fromkeys(SEATS, squares + dog + rows)

    def observe(self, view: shared.View) -> bytearray:
        view = shared.narrow(view, View)
        state, my_turn = view.state, view.seat in view.to_act
        height, width, depth = self.shape
        if state is None:
            return bytearray(_SQUARES[None] + bytes((0, 0, 0, 0, my_turn, 0, 1))) * height * width
        mine, theirs = state.baskets if view.seat == "A" else state.baskets[::-1]
        everywhere = bytearray((*mine, *theirs, my_turn, state.dog_to_move, 0))
        data = everywhere.join([*map(_SQUARES.__getitem__, state.cells), b""])
        if state.picker is not None:
            data[state.picker * depth + _PICKER] = 1
        if state.beside is not None:
            for square in range(state.beside * width, (state.beside + 1) * width):
                data[square * depth + _BESIDE] = 1
        if state.dog is not None:
            data[state.dog * depth + _DOG] = 1
        return data

    def rewards(self, result: shared.Result) -> tuple[int, int]:
        lead = result.points_for("A") - result.points_for("B")
        return lead, -lead


def make_coding(options: Json) -> ApplesCoding:
    return ApplesCoding(options)
