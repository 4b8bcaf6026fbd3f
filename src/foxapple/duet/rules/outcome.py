"""What the rules report: the events of a game, and how it ended."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Names, Seat
from foxapple.duet.rules.cards import ROUNDS, card_name
from foxapple.locales import Message, Param


class Event(NamedTuple):
    """One step of the game. What the fields hold depends on the kind:

    ========  =====================================================================
    deal      `seat` leads round `number`; `cards` is the decree
    hand      `seat` is dealt `cards`; only that seat sees them
    play      `seat` plays `cards`
    foxes     `seat` names `target`
    swap      `seat` lays down the first of `cards` and takes the second, the old decree
    keep      `seat` declines to swap
    give      `seat` commits `cards`; only that seat sees it
    gifts     `cards` cross, A's gift first; only the players see them
    trick     `seat` wins `cards`, the led one first
    move      the marker goes `number` signed steps, for `seat`, to `space`
    gem       a gem is taken from `space`
    off       the marker goes `number` signed steps, off `target`'s end, and back to 0
    tile      a tile is spent on `target`'s end and covers `space`, if any
    grow      the ``+`` spaces gain a gem each
    resign    `seat` gives up for both
    ========  =====================================================================
    """

    kind: str
    seat: Seat | None = None
    cards: tuple[str, ...] = ()
    target: Seat | None = None
    number: int | None = None
    space: int | None = None

    def seen_by(self, seat: Seat | None) -> Event:
        """Return the event without the cards that `seat` does not see."""
        private = self.kind in ("hand", "give") and seat != self.seat
        hidden = private or (self.kind == "gifts" and not seat)
        return Event(self.kind, self.seat) if hidden else self

    def message(self, names: Names) -> Message:
        cards = tuple(map(card_name, self.cards))
        params: dict[str, Param] = {
            "name": names[self.seat] if self.seat else "",
            "target": names[self.target] if self.target else "",
            "cards": cards,
            "card": cards[:1],
            "second": cards[1:2],
            "count": abs(self.number or 0),
            "space": self.space or 0,
        }
        bare = {
            "hand": not cards,
            "give": not cards,
            "gifts": not cards,
            "move": not self.number,
            "tile": self.space is None,
        }.get(self.kind, False)
        return Message(f"event.duet.{self.kind}{'.bare' * bare}", params)

    def to_json(self) -> Json:
        kind, seat, cards, target, number, space = self  # spelt out: every view sends dozens
        fields: Json = {"kind": kind}
        if seat:
            fields["seat"] = seat
        if cards:
            fields["cards"] = list(cards)
        if target:
            fields["target"] = target
        if number is not None:
            fields["number"] = number
        if space is not None:
            fields["space"] = space
        return fields


@dataclass(frozen=True, slots=True)
class Result:
    """Whether the team won, why, and its score."""

    won: bool
    reason: Literal["gems", "forest", "time", "resigned"]
    score: int = 0

    @property
    def winners(self) -> tuple[Seat, ...]:
        return SEATS if self.won else ()

    def points_for(self, seat: Seat) -> int:
        return self.score

    def message(self, names: Names) -> Message:
        return Message.of(f"result.duet.{self.reason}", score=self.score)

    def to_json(self) -> Json:
        return {"won": self.won, "reason": self.reason, "score": self.score}


def score_parts(base: int, cards: int, round: int, tiles: int) -> dict[str, int]:
    """Return what a win scores for the board, the cards in hand, an early end, and spare tiles."""
    return {"board": base, "cards": cards, "early": 10 * (round < ROUNDS), "tiles": 3 * tiles}
