"""The toy in a terminal."""

from rich.text import Text

from foxapple.core.parsing import tidy
from foxapple.core.seats import SEATS
from foxapple.locales import Message
from foxapple.terminal.renderer import Renderer


class ToyRenderer(Renderer):
    """Draws both hands as sentences."""

    def variants(self, options):
        return [Message.of("variant.toy.low")] * options["low"]

    def draw(self, view, names, screen):
        return [Text(screen.words(line)) for line in self.describe(view, names, True)]

    def describe(self, view, names, whole):
        cards = [tuple(card or "?" for card in hand) or "-" for hand in view.hands]
        said = [
            Message.of("terminal.toy.holds", name=names[seat], cards=hand, tricks=tricks)
            for seat, hand, tricks in zip(SEATS, cards, view.tricks, strict=True)
        ]
        return [*said, Message.of("terminal.toy.led", card=view.led)] if view.led else said

    def question(self, view, names):
        return Message.of("terminal.toy.ask", moves=tuple(move[2:] for move in view.legal))

    def complete(self, typed, view, screen):
        return f"{view.seat} {typed}" if len(tidy(typed)) == 2 else typed

    def shorten(self, move, screen):
        return move[2:]


RENDERER = ToyRenderer()
