"""What the random-play suite needs to know of the toy."""

from foxapple.core.seats import SEATS
from tests.toy.rules import DECK, HAND

KINDS = [{"low": False}, {"low": True}]
OPTIONS = {}
EVERY_MOVE = [f"{seat} {card}" for seat in SEATS for card in DECK]
LONGEST = 2 * HAND
DRAWS_ITSELF = False


def check_state(start, state):
    """No card is lost or made, and nobody sees the other hand."""
    played = [event.card for event in state.events if event.kind == "play"]
    assert sorted([*played, *sum(state.hands, ())]) == sorted(sum(start.hands, ()))
    for seat, hidden in zip(SEATS, reversed(state.hands), strict=True):
        assert not [card for card in hidden if card in str(state.view(seat).to_json())]
