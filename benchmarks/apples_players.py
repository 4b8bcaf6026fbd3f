"""Rule-of-thumb players of 22 Apples. They stand in for people, and no rival was tuned on them."""

from collections.abc import Callable
from typing import NamedTuple

from foxapple.apples import State
from foxapple.apples.bots.strategy import in_sight, safe_takes
from foxapple.apples.solver import open_search
from foxapple.core.chance import Chance


def size(state: State, take: str) -> int:
    return int(state.cells[state.squares.index(take)][1])


def smallest(state: State, take: str) -> int:
    return -size(state, take)


def balanced(state: State, take: str) -> int:
    return -max(state.basket_after(state.squares.index(take)))


def their_takes(after: State) -> list[int]:
    """Return the sizes of the tokens in line that fit whoever takes next."""
    green, red = after.baskets[after.first == "B"]
    tokens = [] if after.result else [after.cells[square] for square in after.in_reach()]
    return [int(t[1]) for t in tokens if int(t[1]) + (green if t[0] == "g" else red) <= 11]


def fewest_replies(state: State, take: str) -> int:
    return -len(their_takes(state.play(take)))


def stingy(state: State, take: str) -> int:
    return min(their_takes(state.play(take)), default=6) - size(state, take)


class Thumb(NamedTuple):
    """Of the takes that look best within `sight`, makes the one that its `rule` likes most."""

    rule: Callable[[State, str], int]
    sight: int = 0
    seed: int = 0

    def move(self, view) -> str:
        state, chance = view.state, Chance(self.seed, str(view.state))
        if state is None:
            return chance.choice(view.legal)
        moves = in_sight(open_search(state), state, self.sight) if self.sight else safe_takes(state)
        moves = chance.shuffled(moves or view.legal)
        if state.dog_to_move:  # It guards what it would hate most to hand over.
            return max(moves, key=lambda move: least_left(state, move))
        return max(moves, key=lambda take: self.rule(state, take))


def least_left(state: State, move: str) -> tuple[int, int]:
    after = state.play(move)
    sizes = [size(after, take) for take in safe_takes(after)]
    return min(sizes, default=9), -len(sizes)


PLAYERS = {
    "Smallest token": Thumb(smallest),
    "Fewest replies": Thumb(fewest_replies, 1),
    "Even baskets, sees 2": Thumb(balanced, 2),
    "Smallest, sees 3": Thumb(smallest, 3),
    "No rule, sees 4": Thumb(lambda state, take: 0, 4),
    "Hands over little, sees 6": Thumb(stingy, 6),
}


def score(state: State, one, two) -> float:
    """Play a game out, and return the score of `one`, who has seat A."""
    while not state.result:
        seat = state.to_act[0]
        state = state.play((one if seat == "A" else two).move(state.view(seat)))
    return {"A": 1.0, "B": 0.0, None: 0.5}[state.result.winner]
