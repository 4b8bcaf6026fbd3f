"""Puzzles of 22 Apples, as a worksheet draws them."""

from collections.abc import Sequence

from foxapple.apples import State
from foxapple.apples.paper import figures
from foxapple.apples.rules.orchard import token_name
from foxapple.core.puzzles import Puzzle
from foxapple.paper import columns
from foxapple.paper.columns import Text
from foxapple.paper.pen import Box, Pen
from foxapple.paper.worksheet import Worksheet


def _start(puzzle: Puzzle) -> State:
    state = puzzle.record.state
    assert isinstance(state, State)
    return state


def _intro(pen: Pen, puzzles: Sequence[Puzzle]) -> str:
    with_dog = any(_start(puzzle).dog is not None for puzzle in puzzles)
    return " ".join(map(pen.say, ["paper.puzzles.apples", *["paper.puzzles.dog"] * with_dog]))


def _title(pen: Pen, puzzle: Puzzle) -> str:
    takes = [move for move in puzzle.line if not move.startswith("@")]
    key = "paper.puzzles.guard" if _start(puzzle).dog_to_move else "paper.puzzles.win"
    title, number = pen.say(key, count=len(takes[::2])), puzzle.to_json()["number"]
    return pen.say("paper.puzzles.numbered", title=title, number=number) if number else title


def _question(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    state = _start(puzzle)
    board = box._replace(width=box.width - 25)
    figures.position(pen, board, state)
    side = Box(board.right + 3, box.y, 22, min(box.height - 21, 38))
    for key, counts, place in zip(("you", "opponent"), state.baskets, side.rows(2, 1), strict=True):
        pen.label(place._replace(height=4), pen.say(f"paper.puzzles.{key}"), 9)
        figures.baskets(pen, place.below(4), counts)


def _answer(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    """Write a line for each turn: the square, then its token or else where the dog goes."""
    state = _start(puzzle)
    board = box._replace(width=42)
    figures.position(pen, board, state, [puzzle.line[0].removeprefix("@")])
    solver = state.turn
    turns: list[tuple[bool, str, str]] = []
    for move in puzzle.line:
        own = state.turn == solver
        if not state.dog_to_move:
            token = token_name(state.cells[state.squares.index(move)] or "")
            turns.append((own, f"{move}:", token.text(pen.lang)))
        else:
            lead_in = turns.pop()[1] if turns else "→"
            turns.append((own, lead_in, pen.say("paper.puzzles.dog-to", square=move[1:])))
        state = state.play(move)
    assert state.result is not None
    lines = [Text(what, lead_in=at) if own else Text(f"{at} {what}") for own, at, what in turns]
    lines.append(Text(pen.say(f"paper.puzzles.{state.result.reason}")))
    columns.write(pen, lines, Box(board.right + 3, box.y + 2, box.width - 44, box.height - 2), 9)


WORKSHEET = Worksheet(figures.RULEBOOK, (2, 3), _intro, _title, _question, _answer)
