"""The toy behind the game protocol, with its bots and its coach."""

from dataclasses import dataclass

from foxapple.core.advice import MIDDLING, Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import RecordError
from foxapple.core.game import BOTS, Game
from foxapple.core.parsing import read_choice, read_field, read_keys
from foxapple.core.seats import read_seat, resigner
from foxapple.core.state import require_turn
from foxapple.locales import Message
from tests.toy.rules import DECK, HAND, Result, State, strength


def thrifty_move(view):
    """Return the weakest card that takes the trick, or else the weakest card."""
    moves = sorted(view.legal, key=lambda move: strength(move[2:], view.low))
    if view.led is None:
        return moves[0]
    return next(
        (move for move in moves if strength(move[2:], view.low) > strength(view.led, view.low)),
        moves[0],
    )


@dataclass(frozen=True)
class Bot:
    name: str
    seed: int

    def move(self, view):
        require_turn(view)
        if self.name == "random":
            return Chance(self.seed, len(view.events)).choice(view.legal)
        return thrifty_move(view)


class Toy(Game):
    name = "toy"
    cooperative = False
    secret = True

    def read_options(self, raw):
        return {"low": read_choice("low", read_keys(raw, ["low"]).get("low", False), (False, True))}

    def deal(self, options, first, chance, kind="random", seat="A"):
        read_choice("deal", kind, self.deal_kinds(options))
        return self._begin(options, first, chance.shuffled(DECK)[: 2 * HAND])

    def read_start(self, record):
        cards = read_field(record, "cards", list)
        if len(cards) != 2 * HAND or sum(card in cards for card in DECK) != len(cards):
            raise RecordError("error.toy.cards")
        first = read_seat(read_field(record, "first", str), "first")
        return self._begin(record.get("options"), first, cards)

    def read_result(self, data):
        return Result(**data)

    def make_bot(self, name, seed):
        return Bot(read_choice("bot", name, BOTS), seed)

    def hint(self, view, seed):
        require_turn(view)
        return Hint(thrifty_move(view), Message.of("coach.toy.thrifty"))

    def review(self, record, seed, level=MIDDLING):
        verdicts = []
        for number, move in enumerate(record.moves, 1):
            if resigner(move):
                break
            view = record.states[number - 1].view(move[0])
            best, (a, b) = thrifty_move(view), record.states[number].tricks
            grade = "forced" if len(view.legal) == 1 else "best" if move == best else "slip"
            better = {"cost": 1, "better": best, "line": (best,)} if grade == "slip" else {}
            reason = Message.of("coach.toy.thrifty")
            verdicts.append(Verdict(number, move[0], move, grade, reason, a - b, **better))
        return verdicts

    def _begin(self, options, first, cards):
        hands = (tuple(sorted(cards[:HAND])), tuple(sorted(cards[HAND:])))
        return State(self.read_options(options)["low"], hands, first)
