"""Two-sided sheets of pieces to cut out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from foxapple.paper import art
from foxapple.paper.pen import Box, Pen

# A back's colour runs this far past its cut, so a printer that slips leaves no telltale edge.
BLEED = 1.5
_MARK_FROM, _MARK_TO = BLEED + 0.5, BLEED + 3.5


class Piece(NamedTuple):
    box: Box
    front: Callable[[Pen, Box], None]
    back: Callable[[Pen, Box], None]
    back_colour: str


def _cut_marks(pen: Pen, boxes: Sequence[Box]) -> None:
    """Mark both ends of every cut, outside the pieces."""
    xs = sorted({round(x, 3) for box in boxes for x in (box.x, box.right)})
    ys = sorted({round(y, 3) for box in boxes for y in (box.y, box.bottom)})
    for end, outward in ((0, -1), (-1, 1)):
        near, far = outward * _MARK_FROM, outward * _MARK_TO
        for x in xs:
            pen.line((x, ys[end] + near), (x, ys[end] + far), colour=art.INK, weight=0.2)
        for y in ys:
            pen.line((xs[end] + near, y), (xs[end] + far, y), colour=art.INK, weight=0.2)


def draw_sheet(pen: Pen, pieces: Sequence[Piece], name: str) -> None:
    """Draw a page of fronts, then their backs, mirrored for a turn on the long edge."""
    for piece in pieces:
        piece.front(pen, piece.box)
    _cut_marks(pen, [piece.box for piece in pieces])
    pen.end_page(pen.say("paper.fronts", sheet=name))

    mirrored = [piece.box._replace(x=pen.page.width - piece.box.right) for piece in pieces]
    for piece, box in zip(pieces, mirrored, strict=True):
        pen.box(box.inset(-BLEED), piece.back_colour)
    for piece, box in zip(pieces, mirrored, strict=True):
        piece.back(pen, box)
    _cut_marks(pen, mirrored)
    pen.end_page(pen.say("paper.backs", sheet=name))
