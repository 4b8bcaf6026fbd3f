"""Reads and writes the moves and positions of 22 Apples as text."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from foxapple.apples.rules.orchard import GOAL, LONG, SQUARE, square_names
from foxapple.apples.rules.outcome import Basket
from foxapple.apples.rules.position import Position
from foxapple.core.errors import NotationError, quote
from foxapple.core.parsing import move_parser, tidy
from foxapple.core.seats import Seat, read_seat, resigner


class Move(NamedTuple):
    kind: Literal["take", "dog", "row", "resign"]
    target: str
    text: str


class PositionFields(NamedTuple):
    """What a position's line says, before the rules work out whether the game has ended."""

    cells: tuple[str | None, ...]
    width: int
    picker: int | None
    beside: int | None
    baskets: tuple[Basket, Basket] = ((0, 0), (0, 0))
    turn: Seat = "A"
    dog: int | None = None
    dog_to_move: bool = False


@move_parser
def parse_move(text: str) -> Move:
    if seat := resigner(text):
        return Move("resign", seat, f"{seat} resign")
    if found := re.fullmatch(r"row ?([0-9]{1,2})", tidy(text)):
        return Move("row", found[1], f"row {int(found[1])}")
    if found := re.fullmatch(r"(@?) ?([a-z]) ?([0-9]{1,2})", tidy(text)):
        square = found[2] + found[3]
        return Move("dog" if found[1] else "take", square, found[1] + square)
    raise NotationError("error.apples.move", text=quote(text))


def parse_token(text: object) -> str:
    token = tidy(text).replace(" ", "") if isinstance(text, str) else ""
    if not re.fullmatch("[gr][1-9]", token):
        raise NotationError("error.apples.token", text=quote(text))
    return token


def format_position(state: Position) -> str:
    cells = [cell or "." for cell in state.cells]
    if state.picker is not None:
        cells[state.picker] = "P"
    rows = [
        ">" * (row == state.beside) + ",".join(cells[row * state.width : (row + 1) * state.width])
        for row in range(state.height)
    ]
    baskets = " ".join(f"{green},{red}" for green, red in state.baskets)
    dog = ("" if state.dog is None else state.squares[state.dog]) + "?" * state.dog_to_move
    return f"{'/'.join(rows)} {baskets} {state.turn} {dog or '-'}"


def parse_position(text: str) -> PositionFields:
    """Read a position's line; raises `NotationError`."""
    closed = re.sub(r" ?([,/]) ?|(>) ", r"\1\2", tidy(text))
    parts = re.sub(r"(?<=[0-9]) \?$", "?", closed).split()
    if len(parts) != 5:
        raise NotationError("error.apples.parts", count=len(parts))
    board, basket_a, basket_b, turn, dog = parts
    fields = _parse_board(board)
    baskets = (_parse_basket(basket_a), _parse_basket(basket_b))
    if all(max(basket) > GOAL or basket == (GOAL, GOAL) for basket in baskets):
        raise NotationError("error.apples.both-ended")
    if turn not in ("a", "b"):
        raise NotationError("error.apples.turn", text=quote(turn))
    square = dog.removesuffix("?")
    guarded = None
    if dog not in ("-", "?"):
        names = square_names(fields.width, len(fields.cells) // fields.width)
        if square not in names:
            raise NotationError("error.apples.dog-field", text=quote(dog))
        guarded = names.index(square)
        if fields.cells[guarded] is None:
            raise NotationError("error.apples.dog-empty", square=square)
    return fields._replace(
        baskets=baskets, turn=read_seat(turn), dog=guarded, dog_to_move=dog.endswith("?")
    )


def _parse_board(board: str) -> PositionFields:
    rows = board.split("/")
    width = {SQUARE[1]: SQUARE[0], LONG[1]: LONG[0]}.get(len(rows))
    if width is None:
        raise NotationError("error.apples.rows", rows=len(rows))
    beside = [number for number, row in enumerate(rows) if row.startswith(">")]
    cells: list[str] = []
    for number, row in enumerate(rows, 1):
        found = row.removeprefix(">").split(",")
        if len(found) != width:
            raise NotationError("error.apples.cells", row=number, found=len(found), width=width)
        cells += found
    tokens = tuple(None if cell in (".", "p") else parse_token(cell) for cell in cells)
    if cells.count("p") + len(beside) != 1:
        raise NotationError("error.apples.pickers", found=cells.count("p") + len(beside))
    if beside and width != LONG[0]:
        raise NotationError("error.apples.beside")
    picker = None if beside else cells.index("p")
    return PositionFields(tokens, width, picker, next(iter(beside), None))


def _parse_basket(text: str) -> Basket:
    found = re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", text)
    # A basket of 11 that overflows with a 9 is the most that a game can reach.
    if not found or max(int(found[1]), int(found[2])) > GOAL + 9:
        raise NotationError("error.apples.basket", text=quote(text))
    return int(found[1]), int(found[2])
