"""Rule-of-thumb players of 22 Apples. They stand in for people.

The rivals are spaced against `FITTED`, and judged by `PLAYERS`.
"""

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


def eager(state: State, take: str) -> int:
    """Big tokens for the first six apples, and small ones after that."""
    return size(state, take) * (1 if sum(state.baskets[state.turn == "B"]) < 6 else -1)


def most_choice(state: State, take: str) -> int:
    """Count the tokens anywhere that would still fit its own baskets."""
    room = dict(zip("gr", state.basket_after(state.squares.index(take)), strict=True))
    return sum(int(token[1]) + room[token[0]] <= 11 for token in state.cells if token)


def no_small_reply(state: State, take: str) -> int:
    return -sum(apples <= 2 for apples in their_takes(state.play(take)))


def small_enough(state: State, take: str) -> int:
    return size(state, take) <= 2


class Thumb(NamedTuple):
    """Of the takes that look best within `sight`, makes the one that its `rule` likes most."""

    rule: Callable[[State, str], int]
    sight: int = 0
    seed: int = 0

    def move(self, view) -> str:
        chance = Chance(self.seed, str(view.state))
        return self.choose(view.state, chance) if view.state else chance.choice(view.legal)

    def choose(self, state: State, chance: Chance) -> str:
        moves = in_sight(open_search(state), state, self.sight) if self.sight else safe_takes(state)
        moves = chance.shuffled(moves or state.legal())
        if state.dog_to_move:  # It guards what it would hate most to hand over.
            return max(moves, key=lambda move: least_left(state, move))
        return max(moves, key=lambda take: self.rule(state, take))


def least_left(state: State, move: str) -> tuple[int, int]:
    after = state.play(move)
    sizes = [size(after, take) for take in safe_takes(after)]
    return min(sizes, default=9), -len(sizes)


FITTED = (
    Thumb(fewest_replies, 1),
    Thumb(balanced, 2),
    Thumb(smallest, 3),
    Thumb(lambda state, take: 0, 4),
    Thumb(stingy, 6),
)
PLAYERS = {
    "Smallest token": Thumb(smallest),
    "Big first, then small": Thumb(eager, 1),
    "Leaves no small token, sees 2": Thumb(no_small_reply, 2),
    "Keeps most choice, sees 2": Thumb(most_choice, 2),
    "Any small token, sees 4": Thumb(small_enough, 4),
    "Smallest, sees 5": Thumb(smallest, 5),
}


def score(state: State, one, two) -> float:
    """Play a game out, and return the score of `one`, who has seat A."""
    while not state.result:
        seat = state.to_act[0]
        state = state.play((one if seat == "A" else two).move(state.view(seat)))
    return {"A": 1.0, "B": 0.0, None: 0.5}[state.result.winner]
