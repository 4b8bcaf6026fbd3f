"""Draws a view as text, or as SVG for notebooks. With no position, the tokens lie face down."""

from __future__ import annotations

from collections.abc import Iterator

from foxapple.apples.rules.orchard import GOAL, LONG, square_name
from foxapple.apples.rules.position import Position
from foxapple.core import svg
from foxapple.core.seats import SEATS
from foxapple.core.state import View

CELL, LEFT, TOP = 54, 62, 26
LEAF, RED, GREEN, SHIRT = "#5f9e46", "#d2412f", "#9cc43f", "#3fb6c9"

_APPLES = {
    "g": (
        ("M0-5C-5-10-9-4-7 3-5 10-2 10 0 9 2 10 5 10 7 3 9-4 5-10 0-5Z", GREEN),
        ("M0-5 1-10", "none"),
    ),
    "r": (
        ("M0-5C-12-10-12 11 0 9 12 11 12-10 0-5Z", RED),
        ("M0-5Q0-11 7-10 6-5 0-5Z", LEAF),
    ),
}
_PICKER = (
    ("M-7 10Q-7 2 0 2T7 10Z", SHIRT),
    ("M-4.5-2A4.5 4.5 0 1 0 4.5-2Z", "#f6d2ae"),
    ("M-9-2-5-4Q0-13 5-4L9-2Z", svg.GOLD),
)
_DOG = (
    ("M-6-5Q0-10 6-5V3Q0 12-6 3Z", "#e8c79a"),
    ("M-4-7Q-13-6-9 4-5 2-4-7ZM4-7Q13-6 9 4 5 2 4-7Z", svg.WOOD),
    ("M-1.5 3H1.5L0 5ZM-3-2h.8v.8h-.8ZM2.2-2h.8v.8h-.8Z", svg.INK),
)


def as_text(view: View, state: Position | None) -> str:
    """Draw the orchard: ``P`` is the picker, ``>`` the row it stands beside, ``@`` the dog."""
    width, cells = _cells(state)
    lines = ["     " + "   ".join("abcde"[:width])]
    for row in range(len(cells) // width):
        line = f"{'>' if state and state.beside == row else ' '}{row + 1} "
        for index in range(row * width, (row + 1) * width):
            piece = cells[index] or (" P" if state and state.picker == index else " .")
            line += f"{'@' if state and state.dog == index else ' '}{piece} "
        lines.append(line.rstrip())
    for seat, (green, red) in zip(SEATS, _baskets(state), strict=True):
        lines.append(f"{seat}: {green} green, {red} red")
    return "\n".join([*lines, _status(view, state)])


def as_svg(view: View, state: Position | None) -> str:
    """Draw the orchard, with a gold edge on the squares that the view's seat may choose."""
    width, cells = _cells(state)
    right, bottom = LEFT + width * CELL, TOP + len(cells) // width * CELL
    parts = [*_draw_orchard(view, state), *_draw_baskets(view, state, right + 16)]
    parts.append(svg.text(12, bottom + 22, _status(view, state), 12, "start"))
    return svg.picture(500, bottom + 34, as_text(view, state), parts)


def _draw_orchard(view: View, state: Position | None) -> Iterator[str]:
    width, cells = _cells(state)
    open_squares = {move.lstrip("@") for move in view.legal}
    for index, token in enumerate(cells):
        row, column = divmod(index, width)
        x, y, name = LEFT + column * CELL, TOP + row * CELL, square_name(index, width)
        if row == 0:
            yield svg.text(x + CELL / 2, y - 7, name[0])
        if column == 0:
            yield svg.text(x - 9, y + 32, row + 1)
            if state and state.beside == row:
                yield svg.shape(x - 37, y + CELL / 2, 40, *_PICKER)
        fill = "#e4ebc6" if token is None else "#fff" if state else LEAF
        edge = svg.GOLD if name in open_squares else "#c9bb9c"
        yield svg.box(x + 2.5, y + 2.5, CELL - 5, CELL - 5, fill, edge, name in open_squares)
        if state is None:
            continue
        if token:
            yield svg.shape(x + 20, y + 28, 27, *_APPLES[token[0]])
            yield svg.text(x + 41, y + 36, token[1], 19)
        if index == state.picker:
            yield svg.shape(x + CELL / 2, y + CELL / 2, 42, *_PICKER)
        if index == state.dog:
            yield svg.shape(x + 13, y + 13, 30, *_DOG)


def _draw_baskets(view: View, state: Position | None, x: int) -> Iterator[str]:
    for y, seat, basket in zip((TOP + 3, TOP + 111), SEATS, _baskets(state), strict=True):
        acts = seat in view.to_act
        yield svg.box(x, y, 138, 100, "#f1dfbd", svg.GOLD if acts else svg.WOOD, acts)
        yield svg.text(x + 69, y + 22, seat, 16)
        for down, colour, count in zip((46, 78), _APPLES, basket, strict=True):
            yield svg.shape(x + 30, y + down, 25, *_APPLES[colour])
            yield svg.text(x + 118, y + down + 7, f"{count} / {GOAL}", 17, "end")


def _cells(state: Position | None) -> tuple[int, tuple[str | None, ...]]:
    if state:
        return state.width, state.cells
    return LONG[0], ("??",) * (LONG[0] * LONG[1])


def _baskets(state: Position | None) -> tuple[tuple[int, int], ...]:
    return state.baskets if state else ((0, 0), (0, 0))


def _status(view: View, state: Position | None) -> str:
    if view.result:
        return view.result.message({seat: seat for seat in SEATS}).text()
    if state is None:
        return f"{view.to_act[0]} to choose a row"
    return f"{view.to_act[0]} to {'move the dog' if state.dog_to_move else 'take'}"
