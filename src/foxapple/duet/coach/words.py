"""How the coach names moves, players and spaces. It never uses a negative number."""

from __future__ import annotations

from dataclasses import dataclass

from foxapple.duet.rules.cards import card_name
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.view import View
from foxapple.locales import Message, Param

PREFIX = "coach.duet."


def say(key: str, /, **params: Param) -> Message:
    return Message(PREFIX + key, params)


@dataclass(frozen=True, slots=True)
class Voice:
    """Speaks of a view's seat: as "you" if `direct`, or else so that both players can read it."""

    view: View
    direct: bool

    def player(self, own: bool) -> Message:
        """Name the seat or its partner, as the one that something goes to."""
        return say(f"to.{self._whose(own)}")

    def side(self, space: int) -> Message:
        """Name the side of the path that a space is on."""
        return say(f"side.{self._whose((space > 0) == (self.view.seat == 'B'))}")

    def place(self, space: int) -> Message:
        return say("place", steps=abs(space), side=self.side(space)) if space else say("start")

    def move(self, move: str) -> Message:
        """Name a move, as the first words of a sentence."""
        seat, kind, target = parse_move(move)
        match kind:
            case "play":
                return card_name(target)
            case "foxes":
                return say("move.foxes.self" if target == seat else "move.foxes.partner")
            case "keep":
                return say("move.keep")
            case "move" if steps := int(target):
                own = (steps > 0) == (seat == "B")
                return say("move.steps", count=abs(steps), player=self.player(own))
            case "move":
                return say("move.stay")
            case "forest":
                return say("move.forest", side=self.side(1 if target == "B" else -1))
            case _:
                return say(f"move.{kind}", card=card_name(target))

    def _whose(self, own: bool) -> str:
        return (("partner", "player"), ("your-partner", "you"))[self.direct][own]
