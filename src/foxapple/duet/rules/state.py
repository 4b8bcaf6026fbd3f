"""A game of the Duet at one moment: who may do what, and who may know what."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from foxapple.core.errors import IllegalMoveError
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat, other, read_seat
from foxapple.duet.rules import turns
from foxapple.duet.rules.cards import HAND, card_name
from foxapple.duet.rules.notation import Move, parse_move
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.path import Path
from foxapple.duet.rules.position import Position
from foxapple.duet.rules.tricks import playable
from foxapple.duet.rules.view import View
from foxapple.locales import Message


@dataclass(frozen=True)
class State(Position):
    """The whole game, later deals included. Make one with `deal`; give players a `view`."""

    game: ClassVar[str] = "duet"

    @classmethod
    def begin(cls, options: Options, first: Seat, deals: tuple[tuple[str, ...], ...]) -> State:
        return turns.next_round(cls(options, first, deals, Path.of(options.board)))

    def legal(self) -> tuple[str, ...]:
        """Return every move that may come next, for both seats during a Gift."""
        return tuple(move for seat in self.to_act for move in self._legal_for(seat))

    def play(self, move: str) -> State:
        """Return the state after `move`; raises `NotationError` or `IllegalMoveError`."""
        parsed = parse_move(move)
        if self.result:
            raise IllegalMoveError("error.move.over")
        if parsed.kind != "resign":
            self._check(parsed)
        return turns.apply_move(self, parsed)

    def view(self, seat: Seat | None) -> View:
        """Return what `seat` may know, or a spectator for none."""
        if seat is not None and seat not in SEATS:
            seat = read_seat(seat)
        return View(
            seat=seat,
            legal=self._legal_for(seat) if seat and seat in self.to_act else (),
            to_act=self.to_act,
            result=self.result,
            options=self.options,
            first=self.first,
            round=self.round,
            phase=self.phase,
            path=self.path,
            decree=self.decree,
            hand=self.hand(seat) if seat else (),
            counts=(len(self.hands[0]), len(self.hands[1])),
            leader=self.leader,
            trick=self.trick,
            gift=self.gifts[seat == "B"] if seat else None,
            events=tuple([e.seen_by(seat) if e.kind in _PRIVATE else e for e in self.events]),
        )

    def to_json(self) -> Json:
        return {
            "round": self.round,
            **self.path.to_json(),
            "decree": self.decree,
            "hands": {seat: list(self.hand(seat)) for seat in SEATS},
            "legal": list(self.legal()),
            "result": self.result and self.result.to_json(),
        }

    def __str__(self) -> str:
        """Draw the table with both hands face up."""
        return str(self.open_view())

    def _repr_svg_(self) -> str:
        return self.open_view()._repr_svg_()

    # The rest of the game protocol, which `foxapple.core.state.State` describes.

    setting_up: ClassVar[bool] = False

    @property
    def between_rounds(self) -> bool:
        return self.round > 1 and self.events[-1].kind == "hand"

    @property
    def talk_open(self) -> bool:
        return self.phase in ("forest", "over")

    @property
    def automatic(self) -> str | None:
        fatal = self.options.defeat == "last-tile" and self.path.tiles == 1
        return self.legal()[0] if self.phase == "forest" and fatal else None

    def normalise(self, move: str) -> str:
        return parse_move(move).text

    def mover(self, move: str) -> Seat:
        return parse_move(move).seat

    def open_view(self) -> View:
        return replace(self.view(None), legal=self.legal(), hands=self.hands, events=self.events)

    def secrets_seen(self, seat: Seat, since: State) -> int:
        shown = sum(
            event.kind in ("deal", "gifts")
            or (event.kind in ("play", "swap") and event.seat != seat)
            for event in self.events[len(since.events) :]
        )
        return shown + (self.result is not None)  # the end opens the whole record

    def mirrored(self) -> State:
        deals = tuple(d[HAND : 2 * HAND] + d[:HAND] + d[2 * HAND :] for d in self.deals)
        return State.begin(self.options, other(self.first), deals)

    def options_json(self) -> Json:
        return self.options.to_json()

    def start_json(self) -> Json:
        deals = [list(deal) for deal in self.deals]
        return {"options": self.options_json(), "first": self.first, "deals": deals}

    def _targets(self, seat: Seat) -> tuple[str, ...]:
        """Return the cards, seats or numbers that this phase's move may name."""
        match self.phase:
            case "play":
                led = self.trick[0] if self.trick else None
                return playable(self.hand(seat), led, self.options)
            case "swap" | "give":
                return self.hand(seat)
            case "move":
                return tuple(map(str, turns.trick_winner_and_moves(self)[1]))
            case _:
                return SEATS

    def _legal_for(self, seat: Seat) -> tuple[str, ...]:
        prefix = f"{seat} " if self.phase == "play" else f"{seat} {self.phase} "
        moves = tuple([prefix + target for target in self._targets(seat)])
        return (f"{seat} keep", *moves) if self.phase == "swap" else moves

    def _check(self, move: Move) -> None:
        """Refuse an illegal move, with a cause that shows the moving seat nothing hidden."""
        seat, kind, target = move
        if seat not in self.to_act:
            key = "error.duet.given" if self.phase == "give" else "error.move.turn"
            raise IllegalMoveError(key)
        if ("swap" if kind == "keep" else kind) != self.phase:
            raise IllegalMoveError(f"error.duet.expected.{self.phase}")
        if kind == "keep" or target in self._targets(seat):
            return
        if kind == "move":
            raise IllegalMoveError("error.duet.steps", choices=self._targets(seat))
        if target not in self.hand(seat):
            raise IllegalMoveError("error.duet.not-held", card=card_name(target))
        raise IllegalMoveError("error.duet.follow", suit=Message.of(f"suit.{self.trick[0][0]}"))


_PRIVATE = frozenset(("hand", "give", "gifts"))
