"""The toy's rules: three hidden cards each, and the higher card takes the trick.

The cards are suns and moons from 1 to 4, such as ``S3``; a move is ``A S3``. Equal ranks take
nothing, so a game can be drawn. A trick's winner leads the next. With `low`, the lower card wins.
"""

import re
from dataclasses import asdict, dataclass, replace
from typing import ClassVar, NamedTuple

from foxapple.core.errors import IllegalMoveError, NotationError, quote
from foxapple.core.parsing import tidy
from foxapple.core.seats import SEATS, other, resigner
from foxapple.core.state import view_json
from foxapple.locales import Message

DECK = tuple(f"{suit}{rank}" for suit in "MS" for rank in range(1, 5))
HAND = 3


def strength(card, low):
    return -int(card[1]) if low else int(card[1])


class Event(NamedTuple):
    kind: str
    """One of play, trick, tie and resign."""
    seat: str
    card: str = ""

    def message(self, names):
        return Message.of(f"event.toy.{self.kind}", name=names[self.seat], card=self.card)


@dataclass(frozen=True)
class Result:
    reason: str
    """Either tricks or resigned."""
    winner: str | None

    @property
    def winners(self):
        return (self.winner,) if self.winner else ()

    def points_for(self, seat):
        return int(seat == self.winner)

    def message(self, names):
        if self.winner is None:
            return Message.of("result.toy.draw")
        return Message.of(f"result.toy.{self.reason}", name=names[self.winner])

    def to_json(self):
        return asdict(self)


@dataclass(frozen=True)
class View:
    game: ClassVar[str] = "toy"
    rash: ClassVar[tuple] = ()

    seat: str | None
    low: bool
    hands: tuple
    """Each seat's cards, with None for a card that this seat may not see."""
    led: str | None
    tricks: tuple
    legal: tuple
    to_act: tuple
    result: Result | None
    events: tuple

    def before_deal(self):
        return self

    def to_json(self):
        return view_json(self, [event._asdict() for event in self.events]) | {
            "low": self.low,
            "hands": {seat: list(hand) for seat, hand in zip(SEATS, self.hands, strict=True)},
            "led": self.led,
            "tricks": dict(zip(SEATS, self.tricks, strict=True)),
        }


@dataclass(frozen=True)
class State:
    game: ClassVar[str] = "toy"
    setting_up: ClassVar[bool] = False
    between_rounds: ClassVar[bool] = False
    talk_open: ClassVar[bool] = True
    automatic: ClassVar[None] = None

    low: bool
    hands: tuple
    turn: str
    led: str | None = None
    events: tuple = ()

    @property
    def first(self):
        return self.turn

    @property
    def tricks(self):
        return tuple(self.events.count(Event("trick", seat)) for seat in SEATS)

    @property
    def result(self):
        if self.events and self.events[-1].kind == "resign":
            return Result("resigned", other(self.events[-1].seat))
        if any(self.hands):
            return None
        a, b = self.tricks
        return Result("tricks", None if a == b else SEATS[b > a])

    @property
    def to_act(self):
        return () if self.result else (self.turn,)

    def legal(self):
        return tuple(f"{s} {card}" for s in self.to_act for card in self.hands[SEATS.index(s)])

    def normalise(self, move):
        if not isinstance(move, str):
            raise NotationError("error.move.text")
        if seat := resigner(move):
            return f"{seat} resign"
        if found := re.fullmatch(r"([ab]) ?([ms][1-4])", tidy(move)):
            return f"{found[1]} {found[2]}".upper()
        raise NotationError("error.toy.move", text=quote(move))

    def mover(self, move):
        return self.normalise(move)[0]

    def play(self, move):
        seat, card = self.normalise(move).split()
        if self.result:
            raise IllegalMoveError("error.move.over")
        if card == "resign":
            return replace(self, events=(*self.events, Event("resign", seat)))
        if seat != self.turn:
            raise IllegalMoveError("error.move.turn")
        if card not in self.hands[SEATS.index(seat)]:
            raise IllegalMoveError("error.toy.card", card=card)
        hands = tuple(tuple(held for held in hand if held != card) for hand in self.hands)
        events = (*self.events, Event("play", seat, card))
        if self.led is None:
            return State(self.low, hands, other(seat), card, events)
        margin = strength(card, self.low) - strength(self.led, self.low)
        leader = seat if margin > 0 else other(seat)
        ending = Event("trick" if margin else "tie", leader)
        return State(self.low, hands, leader, None, (*events, ending))

    def view(self, seat):
        hands = tuple(
            hand if owner == seat else (None,) * len(hand)
            for owner, hand in zip(SEATS, self.hands, strict=True)
        )
        legal = self.legal() if seat == self.turn else ()
        public = (self.to_act, self.result, self.events)
        return View(seat, self.low, hands, self.led, self.tricks, legal, *public)

    def open_view(self):
        return replace(self.view(None), hands=self.hands)

    def secrets_seen(self, seat, since):
        return sum(e.kind == "play" and e.seat != seat for e in self.events[len(since.events) :])

    def mirrored(self):
        return replace(self, hands=self.hands[::-1], turn=other(self.turn))

    def options_json(self):
        return {"low": self.low}

    def start_json(self):
        cards = [card for hand in self.hands for card in hand]
        return {"options": self.options_json(), "first": self.turn, "cards": cards}

    def to_json(self):
        return self.open_view().to_json() | {"legal": list(self.legal())}
