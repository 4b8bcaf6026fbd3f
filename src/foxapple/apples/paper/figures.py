"""Drawings of 22 Apples: tokens, baskets, positions, and the figures for its rules."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, partial

from foxapple.apples import State
from foxapple.apples.rules.orchard import BOX, BROWN_FACES, COLOURS, GOAL
from foxapple.paper import art
from foxapple.paper.columns import Figure
from foxapple.paper.pen import Box, Pen
from foxapple.paper.rules import Rulebook

STRONG = {"g": "#47823c", "r": "#c23a2a"}
PALE = {"g": "#f1f7d9", "r": "#fdeadf"}
EDGE = {"g": 0.014, "r": 0.05}
"""A large token's frame, as a share of its side. In black and white, a thick one means red."""

# Where apples lie in a basket's 100×70 picture, in the order that it fills.
_HEAP = ((50, 37), (30, 35), (70, 35), (40, 24), (60, 24))
_SQUARE = "g1,r2,g3,r1,g5/r1,.,P,.,r3/g1,g1,.,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,.,r3 3,5 3,4 B"
_LONG = "g1,r2,g3/r1,r1,g3/>r1,g5,r3/g1,g1,r3/g5,g2,g5/g3,r5,r2/r5,r5,r5/g2,g5,r3 0,0 0,0 A"
# On a smaller token, one apple and a large number read better than a crowd of apples.
_COUNTABLE = 12.0


@cache
def pips(count: int) -> tuple[float, list[tuple[float, float]]]:
    """Return the size and the centres of a token's apples, as fractions of its side."""
    layout = json.loads(art.art_file("layout.json").read_bytes())[str(count)]
    return layout["size"] / 100, [(x / 100, y / 100) for x, y in layout["at"]]


def token(pen: Pen, box: Box, face: str) -> None:
    """Draw a token's apples, with their number in the middle of its lower edge."""
    colour, side = face[0], box.width
    small = side < _COUNTABLE
    pen.box(box, PALE[colour], STRONG[colour], side * 0.12, side * EDGE["g" if small else colour])
    if small:
        pen.picture(f"apple-{colour}", Box(box.x + side * 0.06, box.y, side * 0.54, side))
        number = Box(box.x + side * 0.58, box.y, side * 0.38, side)
        pen.label(number, face[1], side * 1.55, STRONG[colour])
        return
    size, centres = pips(int(face[1]))
    room = side * 0.78
    for x, y in centres:
        place = Box.around(box.x + side * 0.11 + x * room, box.y + y * room, size * room)
        pen.picture(f"apple-{colour}", place._replace(y=place.y + side * 0.02))
    number = Box(box.x, box.y + side * 0.775, side, side * 0.18)
    pen.label(number, face[1], side * 0.62, STRONG[colour])


def basket(pen: Pen, box: Box, colour: str, apples: int) -> None:
    """Draw a basket with a heap that grows with `apples`."""
    unit = min(box.width / 100, box.height / 70)
    left, top = box.centre[0] - 50 * unit, box.centre[1] - 35 * unit
    pen.picture("basket-back", box)
    for x, y in reversed(_HEAP[: (apples + 1) // 2]):
        pen.picture(f"apple-{colour}", Box.around(left + x * unit, top + y * unit, 26 * unit))
    pen.picture("basket-front", box)


def baskets(pen: Pen, box: Box, counts: tuple[int, int]) -> None:
    """Draw one player's two baskets, each with its count below."""
    for colour, count, half in zip(COLOURS, counts, box.columns(2, 0.5), strict=True):
        basket(pen, half._replace(height=half.height * 0.68), colour, count)
        foot = half.below(half.height * 0.7)
        x, side = foot.centre[0], foot.height
        pen.picture(f"apple-{colour}", Box(x - side, foot.y, side * 0.9, side))
        number = foot._replace(x=x, width=half.width / 2)
        pen.label(number, str(count), box.height * 0.8, STRONG[colour], left=True)


def position(pen: Pen, box: Box, state: State, ringed: Collection[str] = ()) -> None:
    """Draw an orchard with its squares' names, and a ring on each of `ringed`."""
    margin = 4.0
    step = min((box.width - margin) / state.width, (box.height - margin) / state.height)
    left = box.centre[0] - (step * state.width - margin) / 2
    ground = Box(left, box.y + margin, step * state.width, step * state.height)
    pen.box(ground.inset(-0.4), art.GRASS, art.LEAF, step * 0.15)
    for index, name in enumerate(state.squares):
        row, column = divmod(index, state.width)
        square = Box(left + column * step, ground.y + row * step, step, step)
        if row == 0:
            pen.label(square._replace(y=box.y, height=margin - 1), name[0], 7, art.FADED)
        if column == 0:
            pen.label(square._replace(x=left - margin, width=margin - 1), name[1], 7, art.FADED)
        if face := state.cells[index]:
            token(pen, square.inset(step * 0.05), face)
        elif index == state.picker:
            pen.picture("picker", square)
        else:
            pen.box(square.inset(step * 0.44), edge=art.LEAF, radius=step * 0.06, weight=0.2)
        if index == state.dog:  # in a corner, so that the token can still be read
            corner = square.x + step * 0.27, square.y + step * 0.24
            pen.picture("dog", Box.around(*corner, step * 0.6))
        if column == 0 and row == state.beside:
            pen.picture("picker", square._replace(x=left - margin - step))
        if name in ringed:
            pen.box(square.inset(step * 0.03), edge=art.INK, radius=step * 0.13, weight=step * 0.06)


def _setup(pen: Pen, box: Box) -> None:
    kinds = Counter(BOX)
    for (face, copies), place in zip(kinds.items(), box.columns(len(kinds), 1), strict=True):
        token(pen, place._replace(height=place.width), face)
        pen.label(place.below(place.width + 1)._replace(height=3), f"×{copies}", 8)


def _own_faces(pen: Pen, box: Box, faces: Sequence[str]) -> None:
    for face, place in zip(faces, box.columns(len(faces), 1), strict=True):
        token(pen, place._replace(height=place.width), face)
    pen.label(box.below(box.height - 3), pen.say("paper.figure.faces"), 8, art.FADED, bold=False)


def _example(pen: Pen, box: Box, line: str, caption: str) -> None:
    state = State.parse(line)
    position(pen, box._replace(height=box.height - 6), state, state.legal())
    pen.label(box.below(box.height - 4), pen.say(caption), 8, art.FADED, bold=False)


def _end(pen: Pen, box: Box) -> None:
    examples = {"paper.figure.overflow": (7, GOAL + 1), "paper.figure.exact": (GOAL, GOAL)}
    for (key, counts), half in zip(examples.items(), box.columns(2, 3), strict=True):
        pen.box(half, art.PAPER, art.SAND, 2)
        inside = half.inset(2)
        baskets(pen, inside._replace(height=inside.height - 5), counts)
        pen.label(inside.below(inside.height - 4), pen.say(key), 8)


FIGURES = {
    "setup.1": Figure(14, _setup),
    "turn.1": Figure(60, partial(_example, line=f"{_SQUARE} -", caption="paper.figure.turn")),
    "end.2": Figure(24, _end),
    "dog.1": Figure(60, partial(_example, line=f"{_SQUARE} c4", caption="paper.figure.dog")),
    "long.1": Figure(76, partial(_example, line=f"{_LONG} -", caption="paper.figure.long")),
}
FIGURES["short.1"] = FIGURES["setup.1"]
FIGURES["short.2"] = FIGURES["turn.1"]
FIGURES["short.4"] = FIGURES["end.2"]

PICTURES = {
    "goal": "apple-r",
    "setup": "apple-g",
    "turn": "picker",
    "end": "star",
    "series": "bot",
    "dog": "dog",
    "long": "token-back",
    "rotten": "token-back-brown",
    "questions": "squirrel",
}

RULEBOOK = Rulebook(
    "apples", "dog", FIGURES, PICTURES, cast=("picker", "dog"), aid=("short", "dog", "questions")
)


def with_faces(book: Rulebook, faces: Sequence[str]) -> Rulebook:
    """Return the rules with the players' own brown tokens drawn, in place of the words on ours."""
    if sorted(faces) == sorted(BROWN_FACES):
        return book
    figure = Figure(14, partial(_own_faces, faces=faces))
    omitted = (*book.omitted, "rotten.ruling.1")
    return book._replace(figures=book.figures | {"rotten.1": figure}, omitted=omitted)
