"""The whole of 22 Apples on three two-sided sheets: tokens, baskets and rules cards."""

from collections.abc import Sequence
from functools import partial

from foxapple.apples.paper import figures
from foxapple.apples.rules.orchard import BOX, COLOURS, GOAL
from foxapple.paper import art, columns, rules
from foxapple.paper.columns import Text
from foxapple.paper.cutting import BLEED, Piece, draw_sheet
from foxapple.paper.pen import Box, Pen

TOKEN = 35.0
CARD = (88.0, 122.0)
_ACROSS, _DOWN = 5, 7
_CARD_MARGIN = 3.0
_RULES_CARDS = (
    (("goal", "setup"), ("turn",)),
    (("end",), ("series", "pass", "eleven", "tie")),
    (("dog", "guard", "stuck"), ("long", "rotten")),
)
# The variants' diagrams are too large for a card.
_CARD_RULES = figures.RULEBOOK._replace(
    figures={key: figures.FIGURES[key] for key in ("setup.1", "turn.1", "end.2")}
)


def _apples(pen: Pen, box: Box, face: str) -> None:
    figures.token(pen, box.inset(2), face)


def _character(pen: Pen, box: Box, name: str) -> None:
    pen.box(box.inset(2), art.PAPER, art.GOLD, 3.7, 0.5)
    pen.picture(name, box.inset(4.5))


def _emblem(pen: Pen, box: Box, name: str) -> None:
    pen.picture(name, box.inset(4.5))


def _tokens(pen: Pen, faces: Sequence[str]) -> list[Piece]:
    # A gutter keeps the green and the brown backs from bleeding into each other.
    gutter = 2 * BLEED
    left = (pen.page.width - _ACROSS * TOKEN) / 2
    top = (pen.page.height - _DOWN * TOKEN - gutter) / 2

    def place(slot: int) -> Box:
        row, column = divmod(slot, _ACROSS)
        y = top + row * TOKEN + gutter * (slot > len(BOX))
        return Box(left + column * TOKEN, y, TOKEN, TOKEN)

    green = [partial(_apples, face=face) for face in BOX] + [partial(_character, name="picker")]
    brown = [partial(_apples, face=face) for face in faces]
    green_back = partial(_emblem, name="token-back")
    brown_back = partial(_emblem, name="token-back-brown")
    dog = partial(_character, name="dog")
    return [
        *(Piece(place(i), front, green_back, art.GRASS) for i, front in enumerate(green)),
        *(Piece(place(i), front, brown_back, art.TAN) for i, front in enumerate(brown, len(green))),
        Piece(place(_ACROSS * _DOWN - 1), dog, partial(_emblem, name="dog"), art.TAN),
    ]


def _card_places(pen: Pen) -> list[Box]:
    width, height = CARD
    x, y = pen.page.centre
    return [Box(left, top, width, height) for top in (y - height, y) for left in (x - width, x)]


def _basket_front(pen: Pen, box: Box, colour: str) -> None:
    """Draw a basket, the room for its pile of tokens, and a track to count on."""
    strong = figures.STRONG[colour]
    pen.box(box.inset(_CARD_MARGIN), figures.PALE[colour], strong, 5, 0.8)
    inside = box.inset(8)
    pen.label(inside._replace(height=9), pen.say(f"paper.basket.{colour}"), 17, strong)
    figures.basket(pen, inside.below(11)._replace(height=42), colour, GOAL)
    pile = Box.around(inside.centre[0], inside.y + 73.5, TOKEN + 1)
    pen.box(pile, art.WHITE, strong, 3, 0.25)
    pen.label(pile._replace(height=26), str(GOAL), 46, strong)
    pen.label(pile.below(24).inset(2), pen.say("paper.basket.goal"), 10, strong, bold=False)
    for number, place in enumerate(inside.below(95).columns(GOAL, 0.3), 1):
        pen.picture(f"apple-{colour}", place._replace(height=7))
        pen.label(place.below(7), str(number), 8, strong)


def _basket_back(pen: Pen, box: Box) -> None:
    pen.box(box.inset(_CARD_MARGIN + 2), edge=art.LEAF, radius=4, weight=0.5)
    inside = box.inset(12)
    for colour, half in zip(COLOURS, inside._replace(height=84).columns(2, 0), strict=True):
        pen.picture(f"apple-{colour}", half)
    pen.label(inside.below(62)._replace(height=14), pen.say("game.apples"), 24, art.DEEP)


def _rules_side(
    pen: Pen, box: Box, book: rules.Rulebook, sections: tuple[str, ...], number: int
) -> None:
    pen.box(box.inset(_CARD_MARGIN), art.WHITE, art.LEAF, 5, 0.5)
    inside = box.inset(7)
    blocks = rules.blocks(pen, book, sections)
    columns.write(pen, blocks, inside._replace(height=inside.height - 3), largest=10.5)
    foot = f"{pen.say('game.apples')} · {number}/{2 * len(_RULES_CARDS)}"
    if any(isinstance(block, Text) and "*" in block.words for block in blocks):
        foot += f" · * {pen.say('rules.ruling')}"
    pen.label(inside.below(inside.height - 1)._replace(height=3), foot, 7, art.FADED, bold=False)


def draw_set(pen: Pen, faces: Sequence[str]) -> None:
    draw_sheet(pen, _tokens(pen, faces), pen.say("paper.sheet.tokens"))
    places = _card_places(pen)
    baskets = [
        Piece(place, partial(_basket_front, colour=colour), _basket_back, art.GRASS)
        for place, colour in zip(places, COLOURS * 2, strict=True)
    ]
    draw_sheet(pen, baskets, pen.say("paper.sheet.baskets"))
    side = partial(_rules_side, book=figures.with_faces(_CARD_RULES, faces))
    cards = [
        Piece(
            places[index],
            partial(side, sections=front, number=2 * index + 1),
            partial(side, sections=back, number=2 * index + 2),
            art.WHITE,
        )
        for index, (front, back) in enumerate(_RULES_CARDS)
    ]
    draw_sheet(pen, cards, pen.say("paper.sheet.cards"))
