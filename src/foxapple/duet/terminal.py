"""The Duet in a terminal."""

from __future__ import annotations

import re

from rich.text import Text

from foxapple.core import state as shared
from foxapple.core.parsing import Json, tidy
from foxapple.core.seats import SEATS, Names, Seat, other
from foxapple.duet import View
from foxapple.duet.rules.cards import HAND, ROUNDS, SUITS, card_name, rank
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import Event
from foxapple.duet.rules.winnable import why_unwinnable
from foxapple.locales import Message
from foxapple.terminal.renderer import Renderer
from foxapple.terminal.screen import WIDTH, Screen

_INK = {"D": "cyan", "R": "red", "S": "yellow"}


class DuetRenderer(Renderer[View]):
    """Draws the path, the trick and the hand."""

    def variants(self, options: Json) -> list[Message | str]:
        read = Options.read(options)
        board = read.board.name if read.own_board else ""
        level = Message.of("level.own" if read.own_board else f"level.{read.level}")
        house = [Message.of("terminal.duet.house")] * bool(read.house_rules)
        return [Message.of(f"ruleset.{read.rules}"), board or level, *house]

    def draw(self, view: View, names: Names, screen: Screen) -> list[Text]:
        lines = [Text(screen.words(_progress(view))), *_path(view, names, screen), Text()]
        if view.options.own_board and (why := why_unwinnable(view.options)):
            lines[1:1] = screen.wrap(screen.words(why), "bold")
        table = Text()
        if view.decree:
            table = Text.assemble(
                screen.say("terminal.duet.decree"), " ", _chip(view.decree), "    "
            )
        for seat, card in _played(view):
            name = Text(screen.words(names[seat]))
            name.truncate(16, overflow="ellipsis")
            paws = "•" * _paws(view, card)
            table.append(Text.assemble(name, ": ", _chip(card), f" {paws}  "))
        lines.append(table)
        for seat, hand in zip(SEATS, view.hands or (), strict=False):
            cards = Text(" ").join(Text(card, _INK[card[0]]) for card in hand)
            lines.append(Text.assemble(f"{seat}: ", cards if hand else "-"))
        if view.hand:
            suits = [f"{suit} {screen.say(f'suit.{suit}')}" for suit in SUITS]
            counted = screen.say(f"terminal.duet.key.{view.options.paws}")
            lines += [*_hand(view, screen), *screen.wrap("  ".join([*suits, counted]), "dim")]
        return lines

    def describe(self, view: View, names: Names, whole: bool) -> list[Message]:
        path = view.path
        gems = tuple(
            Message.of(
                "terminal.duet.gems-at", space=space, gems=Message.of("count.gems", count=count)
            )
            for space, count in enumerate(path.gems, path.low)
            if count
        )
        ends = {"low": path.low, "high": path.high, "marker": path.marker}
        said = [
            _progress(view),
            Message.of("terminal.duet.path", a=names["A"], b=names["B"], **ends),
        ]
        if whole and view.options.own_board and (why := why_unwinnable(view.options)):
            said.append(why)
        if gems:
            said.append(Message.of("terminal.duet.gems", gems=gems))
        if whole and view.round < ROUNDS and (growing := view.options.board.growing):
            said.append(Message.of("terminal.duet.growing", spaces=growing))
        if view.decree:
            said.append(Message.of("terminal.duet.trump", card=card_name(view.decree)))
        for seat, card in _played(view):
            said.append(
                Message.of("terminal.duet.lies", name=names[seat], card=_spoken(view, card))
            )
        if view.hand:
            cards = tuple(_spoken(view, card) for card in view.hand)
            said.append(Message.of("terminal.duet.hand", cards=cards))
        return said

    def question(self, view: View, names: Names) -> Message:
        answers = tuple(map(_answer, view.legal))
        if view.phase == "move":
            answers_said = tuple(_landing(view, int(steps)) for steps in answers)
            return Message.of("terminal.duet.ask.move", moves=answers_said)
        free = view.phase == "play" and len(answers) == len(view.hand) > 1
        key = f"terminal.duet.ask.{'any' if free else view.phase}"
        return Message.of(key, moves=answers, card=answers[-1], a=names["A"], b=names["B"])

    def complete(self, typed: str, view: View, screen: Screen) -> str:
        """Take a card by its suit's name too, and fill in the seat and the kind of move."""
        text = tidy(typed)
        if screen.means(text, "keep"):
            return f"{view.seat} keep"
        if found := re.fullmatch(r"([^\W\d]+) ?([0-9]+)", text):
            for suit in SUITS:
                if tidy(screen.say(f"suit.{suit}")).startswith(found[1]):
                    text = suit.lower() + found[2]
        verb: str
        if re.fullmatch(r"[a-z] ?[0-9]+", text):
            verb = view.phase if view.phase in ("swap", "give") else ""
        elif re.fullmatch(r"[-+]? ?[0-9]+", text) and view.phase == "move":
            verb = "move"
        elif text in ("a", "b", "б") and view.phase in ("foxes", "forest"):
            verb, text = view.phase, text.replace("б", "b")
        elif re.match("foxes|swap|give|move|forest", text):
            verb = ""
        else:
            return typed
        return f"{view.seat} {verb} {text}"

    def shorten(self, move: str, screen: Screen) -> str:
        return screen.word("keep") if _answer(move) == "keep" else _answer(move)

    def narrates(self, event: shared.Event) -> bool:
        """A dealt hand is not read out, since the table shows it."""
        return not (isinstance(event, Event) and event.kind == "hand")


RENDERER = DuetRenderer()


def _answer(move: str) -> str:
    parsed = parse_move(move)
    return parsed.target or parsed.kind


def _progress(view: View) -> Message:
    done = sum(event.kind in ("move", "off") for event in view.events[view.round_start :])
    trick = max(1, min(HAND, done + bool(view.trick or not view.result)))
    left = {"gems": sum(view.path.gems), "tiles": view.path.tiles}
    return Message.of("terminal.duet.progress", round=view.round, trick=trick, **left)


def _played(view: View) -> list[tuple[Seat, str]]:
    return list(zip((view.leader, other(view.leader)), view.trick, strict=False))


def _paws(view: View, card: str) -> int:
    return view.options.board.paws[rank(card) - 1]


def _has_ability(view: View, card: str) -> bool:
    return view.options.abilities and rank(card) % 2 == 1


def _spoken(view: View, card: str) -> Message:
    ability = (Message.of(f"ability.{rank(card)}"),) * _has_ability(view, card)
    facts = (Message.of("count.paws", count=_paws(view, card)), *ability)
    return Message.of("terminal.duet.card", card=card_name(card), facts=facts)


def _landing(view: View, steps: int) -> Message:
    space = view.path.marker + steps
    kind = "off" if not view.path.is_open(space) else "gem" if view.path.gems_at(space) else "bare"
    return Message.of(f"terminal.duet.lands.{kind}", steps=steps, space=space)


def _chip(card: str) -> Text:
    return Text(f"[{card}]", f"bold {_INK[card[0]]}")


def _path(view: View, names: Names, screen: Screen) -> list[Text]:
    board, path = view.options.board, view.path
    spaces = range(board.low, board.high + 1)
    cell = min(7, (WIDTH - 1) // len(spaces))
    gems, trail, numbers = Text(), Text(), Text()
    for space in spaces:
        count = path.gems_at(space)
        pile = "◆" * count if count <= cell - 3 else f"◆{count}"
        grows = "+" * (space in board.growing and view.round < ROUNDS)
        gems.append((pile + grows).center(cell), "bold cyan")
        if not path.is_open(space):
            trail.append("▲" * cell, "green")
        elif space == path.marker:
            left, right = "─" * ((cell - 3) // 2), "─" * ((cell - 2) // 2)
            trail.append(Text.assemble(left, ("[@]", "bold color(16) on color(208)"), right))
        else:
            trail.append("─" * ((cell - 1) // 2) + "o" + "─" * (cell // 2))
        label = str(space) if path.is_open(space) else ""
        numbers.append(label.center(cell), "bold" if space == path.marker else "dim")
    ends = [Text(screen.words(names[seat])) for seat in SEATS]
    for end in ends:
        end.truncate(34, overflow="ellipsis")
    gap = " " * max(2, len(trail) - len(ends[0]) - len(ends[1]) - 4)
    return [gems, trail, numbers, Text.assemble("◄ ", ends[0], gap, ends[1], " ►", style="bold")]


def _hand(view: View, screen: Screen) -> list[Text]:
    """A card that may be chosen now has a frame. As the hand shrinks, abilities get full names."""
    choices = set(map(_answer, view.legal))
    choosing = view.phase in ("play", "swap", "give") and bool(choices)
    width = min((WIDTH - 1) // len(view.hand) - 2, 10 if view.options.abilities else 5)
    rows = [Text() for _ in range(4 + view.options.abilities)]
    for card in view.hand:
        faces = [card, "•" * _paws(view, card)]
        if view.options.abilities:
            faces.append(_ability(card, width, screen) if _has_ability(view, card) else "")
        framed = card in choices or not choosing
        ink = _INK[card[0]] if framed else f"dim {_INK[card[0]]}"
        side = "│" if framed else " "
        rows[0].append(f"╭{'─' * width}╮" if framed else " " * (width + 2), ink)
        rows[-1].append(f"╰{'─' * width}╯" if framed else " " * (width + 2), ink)
        for row, face in zip(rows[1:], faces, strict=False):
            style = f"bold {ink}" if framed and face == card else ink
            row.append(Text.assemble((side, ink), (face.center(width), style), (side, ink)))
    return rows


def _ability(card: str, width: int, screen: Screen) -> str:
    name = screen.say(f"ability.{rank(card)}")
    return name if len(name) <= width else screen.say(f"terminal.duet.short.{rank(card)}")
