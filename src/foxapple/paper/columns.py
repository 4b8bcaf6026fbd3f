"""Text and figures poured into columns, in the largest type that fits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph

from foxapple.paper import art
from foxapple.paper.pen import BOLD, REGULAR, Box, Pen

SMALLEST = 7.0
_STEP = 0.25


@dataclass(frozen=True)
class Text:
    """A paragraph, with an optional picture beside it and words in bold before it."""

    words: str
    picture: str | None = None
    lead_in: str | None = None
    heading: bool = False


@dataclass(frozen=True)
class Figure:
    height: float
    draw: Callable[[Pen, Box], None]


Block = Text | Figure


class _Measured(NamedTuple):
    height: float
    space_above: float
    draw: Callable[[Pen, Box], None]


class Placed(NamedTuple):
    box: Box
    draw: Callable[[Pen, Box], None]


def _measure(block: Block, width: float, size: float) -> _Measured:
    em = size / mm
    if isinstance(block, Figure):
        space = 0.6 * em
        return _Measured(
            block.height + space,
            0.8 * em,
            lambda pen, box: block.draw(pen, box._replace(height=block.height)),
        )
    markup = escape(block.words).replace(" —", "\N{NO-BREAK SPACE}—")
    if block.lead_in:
        markup = f'<font name="{BOLD}" color="{art.RUST}">{escape(block.lead_in)}</font> {markup}'
    font, colour, scale = (BOLD, art.DEEP, 1.3) if block.heading else (REGULAR, art.INK, 1.0)
    style = ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size * scale,
        leading=size * scale * 1.3,
        textColor=HexColor(colour),
    )
    side = em * (2.2 if block.heading else 3.6) if block.picture else 0
    indent = side + 0.6 * em if block.picture else 0
    paragraph = Paragraph(markup, style)
    depth = paragraph.wrap((width - indent) * mm, 0)[1] / mm

    def draw(pen: Pen, box: Box) -> None:
        if block.picture:
            pen.picture(block.picture, Box(box.x, box.y, side, box.height))
        paragraph.drawOn(pen.canvas, *pen.point(box.x + indent, box.centre[1] + depth / 2))

    return _Measured(max(depth, side), em * (1.1 if block.heading else 0.45), draw)


def _belong_together(block: Block, following: Block) -> bool:
    return isinstance(following, Figure) or (isinstance(block, Text) and block.heading)


def _pour(
    measured: Sequence[tuple[Block, _Measured]], frames: Sequence[Box]
) -> list[list[Placed]] | None:
    """Fill the frames in turn, or return None if they are too small."""
    waiting = list(measured)
    columns = []
    for frame in frames:
        column: list[Placed] = []
        for _, (height, space_above, draw) in waiting:
            top = column[-1].box.bottom + space_above if column else frame.y
            if top + height > frame.bottom:
                break
            column.append(Placed(Box(frame.x, top, frame.width, height), draw))
        while 0 < len(column) < len(waiting) and _belong_together(
            waiting[len(column) - 1][0], waiting[len(column)][0]
        ):
            column.pop()
        del waiting[: len(column)]
        columns.append(column)
    return None if waiting else columns


def fit(
    blocks: Sequence[Block], frames: Sequence[Box], largest: float, balanced: bool = False
) -> list[list[Placed]]:
    """Lay the blocks out over frames of one width, and return what goes in each.

    If `balanced`, the frames are filled to about the same height.
    """
    size = largest
    while size >= SMALLEST:
        measured = [(block, _measure(block, frames[0].width, size)) for block in blocks]
        if columns := _pour(measured, frames):
            while balanced and (shorter := _pour(measured, frames)):
                columns, frames = shorter, [one._replace(height=one.height - 4) for one in frames]
            return columns
        size -= _STEP
    raise RuntimeError(f"the text does not fit its space even at {SMALLEST} points")


def draw(pen: Pen, column: Sequence[Placed]) -> None:
    for placed in column:
        placed.draw(pen, placed.box)


def write(pen: Pen, blocks: Sequence[Block], frame: Box, largest: float) -> None:
    """Fit the blocks in one frame and draw them."""
    draw(pen, fit(blocks, [frame], largest)[0])
