"""What a player can see on the board without a search: room, sizes, and the tokens that fit."""

from __future__ import annotations

from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.rules.orchard import GOAL
from foxapple.apples.rules.outcome import Basket
from foxapple.apples.rules.state import State
from foxapple.core.seats import Seat

SMALL = 2
"""The most apples on a token that the coach calls small."""


def token_on(state: State, square: str) -> str:
    token = state.cells[state.squares.index(square)]
    assert token is not None
    return token


def size(state: State, square: str) -> int:
    return int(token_on(state, square)[1])


def room(state: State, seat: Seat) -> Basket:
    """Return how many more green and red apples a seat's baskets can hold."""
    green, red = state.baskets[seat == "B"]
    return GOAL - green, GOAL - red


def fits(token: str, space: Basket) -> bool:
    return int(token[1]) <= space[token[0] == "r"]


def fitting_in_line(state: State, seat: Seat) -> list[str]:
    """Return the squares in line with the picker whose tokens fit, wherever the dog is."""
    line = [state.squares[index] for index in state.in_reach()]
    return [square for square in line if fits(token_on(state, square), room(state, seat))]


def smallest_take(state: State) -> int:
    """Return the size of the smallest take that fits, or 0 if none does."""
    return min((size(state, take) for take in safe_takes(state)), default=0)


def finishing_token(state: State, seat: Seat) -> str | None:
    """Return the one token that would give a seat 11 and 11, if the orchard has it."""
    green, red = room(state, seat)
    needed = f"g{green}" if not red else f"r{red}" if not green else None
    return needed if needed in state.cells else None


def exact_takes(state: State) -> list[str]:
    results = {take: state.play(take).result for take in state.legal()}
    return [take for take, result in results.items() if result and result.reason == "exact"]


def handed_over(after: State) -> list[State]:
    """Return the positions that a take can leave to the other player, one for each dog move."""
    if after.result:
        return []
    return [after.play(move) for move in after.legal()] if after.dog_to_move else [after]


def is_fresh_deal(state: State) -> bool:
    return not any(map(any, state.baskets))
