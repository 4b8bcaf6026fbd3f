"""22 Apples on one page with nothing to cut: a fair deal, baskets to tick, and the rules."""

import json
from collections.abc import Sequence
from pathlib import Path

from foxapple.apples import State
from foxapple.apples.chosen_deals import rearranged
from foxapple.apples.paper import figures
from foxapple.apples.rules import dealing
from foxapple.apples.rules.orchard import COLOURS, GOAL
from foxapple.core.chance import Chance
from foxapple.paper import art, columns, rules
from foxapple.paper.columns import Text
from foxapple.paper.links import link
from foxapple.paper.pen import Box, Pen

MAX_PAIRS = 40
STOCK = Path(__file__).with_name("fair-deals.json")
"""What `chosen_deal` finds as "drawn" with the seeds 0 to 39. A search takes 0.4 s a deal."""

_SIDE, _GAP, _RULES, _CODE = 30.0, 4.0, 66.0, 26.0
_EXAMPLE = ((None, "r1", "g3"), ("g1", "r5", "g2"), ("r2", "g5", "r3"))


def fair_deals(count: int, seed: int | None) -> list[State]:
    """Return different deals, each of which the best play draws."""
    chance = Chance(seed, "pencil")
    layouts = chance.shuffled(json.loads(STOCK.read_bytes()))[:count]
    return [dealing.lay_out(tuple(rearranged(one, chance)), False, "A") for one in layouts]


def _circle(pen: Pen, square: Box) -> None:
    pen.box(square, edge=art.BLACK, radius=square.width / 2, weight=0.7)


def _cross(pen: Pen, box: Box) -> None:
    pen.line((box.x, box.y), (box.right, box.bottom), colour=art.BLACK, weight=0.7)
    pen.line((box.right, box.y), (box.x, box.bottom), colour=art.BLACK, weight=0.7)


def _orchard(pen: Pen, box: Box, rows: Sequence[Sequence[str | None]]) -> list[Box]:
    """Draw tokens with room to circle them, and the picker circled. Return the squares."""
    pen.box(box, art.GRASS, art.LEAF, 3)
    squares = [one for row in box.inset(1).rows(len(rows), 0) for one in row.columns(len(rows), 0)]
    for face, square in zip((face for row in rows for face in row), squares, strict=True):
        if face:
            figures.token(pen, square.inset(square.width * 0.08), face)
        else:
            pen.picture("picker", square.inset(square.width * 0.08))
            _circle(pen, square.inset(0.5))
    return squares


def _tick_box(pen: Pen, box: Box, colour: str, number: int) -> Box:
    """Draw an apple and a numbered box beside it, and return that box."""
    apple, cell = box.columns(2, 0.3)
    cell = Box.around(*cell.centre, min(cell.width, cell.height - 1))
    pen.picture(f"apple-{colour}", apple)
    pen.box(cell, art.WHITE, art.INK, 0.8, 0.6 if number == GOAL else 0.25)
    pen.label(cell, str(number), 8, art.FADED, bold=number == GOAL)
    return cell


def _player(pen: Pen, box: Box, title: str) -> None:
    """Draw a line for a name, and two baskets that fill from the bottom up."""
    pen.label(box._replace(height=5), pen.say(title), 11, art.DEEP)
    pen.line((box.x, box.y + 15), (box.right, box.y + 15), colour=art.INK, weight=0.25)
    pen.label(box.below(15.5)._replace(height=3), pen.say("paper.pencil.name"), 7, bold=False)
    for colour, half in zip(COLOURS, box.below(21).columns(2, 1), strict=True):
        pen.box(half, figures.PALE[colour], figures.STRONG[colour], 2, figures.EDGE[colour] * 18)
        track = half._replace(height=half.height - 11).inset(1)
        for number, place in enumerate(reversed(track.rows(GOAL, 0)), 1):
            _tick_box(pen, place, colour, number)
        figures.basket(pen, half.below(half.height - 12).inset(1), colour, 0)


def _take(pen: Pen, box: Box) -> None:
    squares = _orchard(pen, box, _EXAMPLE)
    _circle(pen, squares[2])
    start, (x, y) = squares[0].centre[0], (squares[2].centre[0], box.y - 0.6)
    pen.line((start, y), (start, y - 2.4), (x, y - 2.4), (x, y), colour=art.BLACK, weight=0.5)
    pen.line((x - 1.2, y - 1.3), (x, y), (x + 1.2, y - 1.3), colour=art.BLACK, weight=0.5)


def _move(pen: Pen, box: Box) -> None:
    squares = _orchard(pen, box, _EXAMPLE)
    _circle(pen, squares[2])
    _cross(pen, squares[0].inset(1))


def _count(pen: Pen, box: Box) -> None:
    token, track = box.columns(2, 2)
    figures.token(pen, Box.around(*token.centre, token.width), "g3")
    for number, place in enumerate(reversed(track.rows(5, 0)), 1):
        cell = _tick_box(pen, place, "g", number)
        if number <= 3:
            x, y = cell.centre
            pen.line((x - 2, y), (x - 0.5, y + 2), (x + 3, y - 2.6), colour=art.BLACK, weight=0.7)


def _ending(pen: Pen, box: Box) -> None:
    for counts, row in zip(((GOAL, GOAL), (7, GOAL + 1)), box.rows(2, 2), strict=True):
        figures.baskets(pen, row._replace(x=row.x - 3, width=row.width - 5), counts)
        sign = Box.around(row.right - 2, row.centre[1], 10)
        if max(counts) == GOAL:
            pen.picture("star", sign)
        else:
            _cross(pen, sign.inset(2))


def _rules(pen: Pen, box: Box) -> None:
    steps = (_take, _move, _count, _ending)
    for number, (draw, panel) in enumerate(zip(steps, box.columns(4, 2), strict=True), 1):
        pen.box(panel, edge=art.SAND, radius=3, weight=0.4)
        draw(pen, Box.around(panel.centre[0], panel.y + 22, 34))
        words = Text(pen.say(f"paper.pencil.{number}"), lead_in=f"{number}.")
        columns.write(pen, [words], panel.below(39).inset(2.5), largest=10)


def draw_games(pen: Pen, deals: Sequence[State], url: str | None) -> None:
    """Draw a page for each deal. With the app's `url`, a square code opens the deal there."""
    for number, deal in enumerate(deals, 1):
        room = rules.banner(pen, figures.RULEBOOK, pen.say("paper.pencil", number=number))
        table = room._replace(height=room.height - _RULES - _CODE - 2 * _GAP)
        _player(pen, table._replace(width=_SIDE), "paper.pencil.first")
        _player(pen, table._replace(x=table.right - _SIDE, width=_SIDE), "paper.pencil.second")
        side = table.width - 2 * _SIDE - _GAP
        rows = [deal.cells[top : top + deal.width] for top in range(0, len(deal.cells), deal.width)]
        _orchard(pen, Box.around(*table.centre, side), rows)
        _rules(pen, room.below(table.height + _GAP)._replace(height=_RULES))
        foot = room.below(room.height - _CODE)
        notes = [Text(pen.say("paper.pencil.stranded"), "picker")]
        if url:
            pen.code(foot._replace(x=foot.right - _CODE, width=_CODE), link(url, "analysis", deal))
            notes.append(Text(pen.say("paper.pencil.code"), "bot"))
        columns.write(pen, notes, foot._replace(width=foot.width - _CODE - _GAP), largest=10)
        pen.end_page(pen.say("paper.pencil.fair"))
