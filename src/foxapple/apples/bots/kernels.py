"""The functions of `mind`, compiled."""

from foxapple.apples.bots import mind
from foxapple.kernel import kernel
from foxapple.kernel.arguments import Ints


@kernel
def choose(board: Ints, sight: float, care: float, seed: int) -> int:
    return mind.choose(board, sight, care, seed)


@kernel
def play_out(
    board: Ints,
    first: int,
    sight: float,
    care: float,
    their_sight: float,
    their_care: float,
    seed: int,
    games: int,
) -> int:
    return mind.play_out(board, first, sight, care, their_sight, their_care, seed, games)
