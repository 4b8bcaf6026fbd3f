"""22 Apples in a terminal."""

from __future__ import annotations

import re
from itertools import zip_longest

from rich.text import Text

from foxapple.apples import State, View
from foxapple.apples.rules.dealing import VARIANTS
from foxapple.apples.rules.orchard import COLOURS, GOAL, LONG, token_name
from foxapple.core.parsing import Json, tidy
from foxapple.core.seats import SEATS, Names
from foxapple.locales import Message
from foxapple.terminal.renderer import Renderer
from foxapple.terminal.screen import Screen

_CELL = 6
_INK = {"g": "green", "r": "red"}
# Fixed colours where there is a background, so that no theme can spoil their contrast.
_LIT = {"g": "bold color(16) on color(149)", "r": "bold color(231) on color(160)"}
_PICKER = "bold color(16) on color(220)"
_FRAME = "dim"
# A Cyrillic keyboard has look-alikes for a, b, c and e, which the rules read, but none for d.
_COLUMNS = str.maketrans("бд", "bd")


class ApplesRenderer(Renderer[View]):
    """Draws the orchard beside both players' baskets."""

    def variants(self, options: Json) -> list[Message | str]:
        return [Message.of(f"variant.{name}") for name in VARIANTS if options.get(name)]

    def draw(self, view: View, names: Names, screen: Screen) -> list[Text]:
        board = _board(view)
        side = [Text(), *_baskets(view, names, screen)]
        column = len(board[1]) + 3
        lines = [
            Text.assemble(left, " " * (column - len(left)), right)
            for left, right in zip_longest(board, side, fillvalue=Text())
        ]
        if view.state is None:
            return lines
        dog = view.state.dog is not None or view.state.dog_to_move
        marks = ["colours", "picker", *["dog"] * dog, *["reach"] * (not view.result)]
        legend = "  ".join(screen.say(f"terminal.apples.key.{mark}") for mark in marks)
        return [*lines, *screen.wrap(legend, "dim")]

    def describe(self, view: View, names: Names, whole: bool) -> list[Message]:
        state = view.state
        if state is None:
            return [Message.of("terminal.apples.face-down")]
        said = []
        for row in range(state.height if whole else 0):
            squares = range(row * state.width, (row + 1) * state.width)
            if tokens := tuple(_token_at(state, index) for index in squares if state.cells[index]):
                said.append(Message.of("terminal.apples.row", row=row + 1, tokens=tokens))
        if state.picker is None:
            said.append(Message.of("terminal.apples.beside", row=(state.beside or 0) + 1))
        else:
            said.append(Message.of("terminal.apples.picker", square=state.squares[state.picker]))
        if state.dog is not None:
            said.append(Message.of("terminal.apples.dog", square=state.squares[state.dog]))
        for seat, (green, red) in zip(SEATS, state.baskets, strict=True):
            held = (Message.of("token.g", count=green), Message.of("token.r", count=red))
            said.append(Message.of("terminal.apples.holds", name=names[seat], apples=held))
        if not view.result:
            reach = tuple(_token_at(state, index) for index in state.in_reach())
            said.append(Message.of("terminal.apples.reach", tokens=reach))
        return said

    def question(self, view: View, names: Names) -> Message:
        if view.state is None:
            return Message.of("terminal.apples.ask.row", rows=len(view.legal))
        if view.state.dog_to_move:
            return Message.of("terminal.apples.ask.dog", square=view.legal[0][1:])
        return Message.of("terminal.apples.ask.take", moves=view.legal)

    def complete(self, typed: str, view: View, screen: Screen) -> str:
        text = tidy(typed).translate(_COLUMNS)
        if view.state is None and text.isdigit():
            return f"row {text}"
        if not re.fullmatch(r"@? ?[a-z] ?[0-9]+", text):
            return typed
        dog = view.state is not None and view.state.dog_to_move
        return "@" + text if dog and not text.startswith("@") else text

    def shorten(self, move: str, screen: Screen) -> str:
        return move.removeprefix("@").removeprefix("row ")

    def notation(self, view: View) -> str | None:
        return str(view.state) if view.state else None


RENDERER = ApplesRenderer()


def _token_at(state: State, index: int) -> Message:
    token = token_name(state.cells[index] or "")
    return Message.of("terminal.apples.at", square=state.squares[index], token=token)


def _board(view: View) -> list[Text]:
    state = view.state
    width, height = (state.width, state.height) if state else LONG
    inner = width * _CELL
    letters = "".join(f"  {letter}".ljust(_CELL) for letter in "abcde"[:width])
    lines = [Text(f"      {letters}", "bold"), Text(f"     ╭{'─' * inner}╮", _FRAME)]
    for row in range(height):
        if row and (width, height) != LONG:
            lines.append(Text(f"     │{' ' * inner}│", _FRAME))
        outside = ("P>", _PICKER) if state and state.beside == row else "  "
        cells = [_cell(view, row * width + column) for column in range(width)]
        edge = ("│", _FRAME)
        lines.append(Text.assemble(outside, (f" {row + 1} ", "bold"), edge, *cells, edge))
    return [*lines, Text(f"     ╰{'─' * inner}╯", _FRAME)]


def _cell(view: View, index: int) -> Text:
    state = view.state
    token = state.cells[index] if state else None
    if state is None:
        face = ("░░░░", "green")
    elif index == state.picker:
        face = (" P  ", _PICKER)
    elif token is None:
        face = (" ·  ", "dim")
    elif index == state.dog:
        face = (f"@{token} ", "bold color(231) on color(94)")
    elif not view.result and index in state.in_reach():
        face = (f"[{token}]", _LIT[token[0]])
    else:
        face = (f" {token} ", _INK[token[0]])
    return Text.assemble(" ", face, " ")


def _baskets(view: View, names: Names, screen: Screen) -> list[Text]:
    baskets = view.state.baskets if view.state else ((0, 0), (0, 0))
    labels = {colour: screen.say(f"terminal.apples.{colour}") for colour in COLOURS}
    lines = []
    for seat, basket in zip(SEATS, baskets, strict=True):
        name = Text.assemble("► " if seat in view.to_act else "  ", screen.words(names[seat]))
        name.truncate(38, overflow="ellipsis")
        name.stylize("bold")
        lines += [Text(), name]
        for colour, count in zip(COLOURS, basket, strict=True):
            label = f"  {labels[colour]:{max(map(len, labels.values()))}} "
            bar = ("█" * min(count, GOAL), _INK[colour]), ("░" * (GOAL - count), "dim")
            over = ("!", "bold") if count > GOAL else ""
            lines.append(Text.assemble(label, *bar, f" {count:2}/{GOAL}", over))
    return lines
