"""A page of 22 Apples puzzles, and a page of their answers."""

from collections.abc import Sequence

from foxapple.apples import State
from foxapple.apples.paper import figures
from foxapple.apples.puzzles import TAKES, Puzzle, make_puzzle
from foxapple.apples.rules.orchard import token_name
from foxapple.core.chance import Chance
from foxapple.paper import art, columns, rules
from foxapple.paper.columns import Text
from foxapple.paper.pen import Box, Pen

_EACH = 2
_NUMBERS = range(1, 1000)
_TITLE = 6.0


def choose(seed: int | None) -> list[Puzzle]:
    chance = Chance(seed, "paper")
    return [
        make_puzzle(grade, number)
        for grade in TAKES
        for number in chance.shuffled(_NUMBERS)[:_EACH]
    ]


def _panel(pen: Pen, box: Box, index: int, puzzle: Puzzle) -> Box:
    """Frame and head a puzzle, and return the room inside."""
    pen.box(box, edge=art.SAND, radius=3, weight=0.4)
    inside = box.inset(3)
    title = pen.say("paper.puzzles.name", index=index, count=puzzle.takes, number=puzzle.number)
    pen.label(inside._replace(height=5, width=inside.width - 16), title, 11, art.DEEP, left=True)
    for star in range(puzzle.grade):
        pen.picture("suit-S", Box(inside.right - 5 * (star + 1), inside.y, 4.6, 4.6))
    return inside.below(_TITLE)


def _question(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    state = State.parse(puzzle.position)
    board = box._replace(width=box.width - 25)
    figures.position(pen, board, state)
    side = Box(board.right + 2, box.y + 3, 23, box.height - 3)
    for key, counts, place in zip(("you", "opponent"), state.baskets, side.rows(2, 2), strict=True):
        pen.label(place._replace(height=5), pen.say(f"paper.puzzles.{key}"), 9)
        figures.baskets(pen, place.below(5)._replace(height=15), counts)


def _answer(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    state = State.parse(puzzle.position)
    board = box._replace(width=45)
    figures.position(pen, board, state, puzzle.line[:1])
    solver, lines = state.turn, []
    for move in puzzle.line:
        taken = token_name(state.cells[state.squares.index(move)] or "").text(pen.lang)
        own = state.turn == solver
        lines.append(Text(taken, lead_in=f"{move}:") if own else Text(f"{move}: {taken}"))
        state = state.play(move)
    assert state.result is not None
    lines.append(Text(pen.say(f"paper.puzzles.{state.result.reason}")))
    columns.write(
        pen, lines, Box(board.right + 3, box.y, box.width - 47, box.height).below(2), largest=9
    )


def draw_puzzles(pen: Pen, puzzles: Sequence[Puzzle]) -> None:
    for name, draw in (("title", _question), ("answers", _answer)):
        room = rules.banner(pen, figures.RULEBOOK, pen.say(f"paper.puzzles.{name}"))
        intro = Text(pen.say(f"paper.puzzles.{name}.text"))
        columns.write(pen, [intro], room._replace(height=14), largest=9.5)
        rows = room.below(15).rows(len(TAKES), 3)
        places = [place for row in rows for place in row.columns(_EACH, 3)]
        for index, (puzzle, place) in enumerate(zip(puzzles, places, strict=True), 1):
            draw(pen, _panel(pen, place, index, puzzle), puzzle)
        pen.end_page(pen.say(f"paper.puzzles.{name}"))
