"""The Duet's moves as text."""

from __future__ import annotations

import re
from typing import NamedTuple

from foxapple.core.errors import NotationError, quote
from foxapple.core.parsing import move_parser, tidy
from foxapple.core.seats import Seat, read_seat
from foxapple.duet.rules.cards import parse_card

_CARD = r"[a-z] ?[0-9]{1,2}"
_FORMS = {
    "play": f"({_CARD})",
    "foxes": "foxes ?([ab])",
    "swap": f"swap ?({_CARD})",
    "keep": "keep()",
    "give": f"give ?({_CARD})",
    "move": "move ?([-+]? ?[0-9]{1,2})",
    "forest": "forest ?([ab])",
    "resign": "resign()",
}


class Move(NamedTuple):
    seat: Seat
    kind: str
    target: str
    """A card, a seat, a signed number, or nothing."""

    @property
    def text(self) -> str:
        word = "" if self.kind == "play" else self.kind
        return " ".join(filter(None, (self.seat, word, self.target)))


@move_parser
def parse_move(text: str) -> Move:
    tidied = tidy(text)
    for kind, form in _FORMS.items():
        if found := re.fullmatch(f"([ab]) ?{form}", tidied):
            target = found[2].replace(" ", "").upper()
            if kind in ("play", "swap", "give"):
                target = parse_card(target)
            elif kind == "move":
                target = str(int(target))
            return Move(read_seat(found[1]), kind, target)
    raise NotationError("error.duet.move", text=quote(text))
