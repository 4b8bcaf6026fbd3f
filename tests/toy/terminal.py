"""The toy in a terminal."""

from rich.text import Text

from foxapple.core.parsing import tidy
from foxapple.core.seats import SEATS
from foxapple.locales import Message


def variants(options):
    return [Message.of("variant.toy.low")] * options["low"]


def draw(view, names, screen):
    return [Text(screen.words(line)) for line in describe(view, names, True)]


def describe(view, names, whole):
    cards = [tuple(card or "?" for card in hand) or "-" for hand in view.hands]
    said = [
        Message.of("terminal.toy.holds", name=names[seat], cards=hand, tricks=tricks)
        for seat, hand, tricks in zip(SEATS, cards, view.tricks, strict=True)
    ]
    return [*said, Message.of("terminal.toy.led", card=view.led)] if view.led else said


def question(view, names):
    return Message.of("terminal.toy.ask", moves=tuple(move[2:] for move in view.legal))


def complete(typed, view, screen):
    return f"{view.seat} {typed}" if len(tidy(typed)) == 2 else typed


def shorten(move, screen):
    return move[2:]
