"""The records that the kernels work on.

Seat A is 0 and B is 1. A card is `10 * suit + rank - 1`, and a set of cards is a bit mask. A space
is its number plus `START`. An *outcome* of a trick is `2 * (REACH + steps) + follower_wins`, where
`steps` counts toward the winner.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np

from foxapple.kernel.intrinsics import LANES

# Rows of weights: the value's, the policy's, and four for each company. A *company* is a partner
# of habit, by its seat and by whether it looks ahead when it leads. Its rows are the value's two
# outputs, an input of the value's, and an input of the policy's.
COMPANIES = 1176
ROWS = COMPANIES + 4 * 4
START = 9
SPACES = 2 * START + 1
REACH = 10  # the longest move: two cards of five paws
OUTCOMES = 2 * (2 * REACH + 1)
TRICKS = 11
DECK = 2**30 - 1
SUIT = 2**10 - 1
NONE = -1
KEEP = 30  # the action that declines a swap
OPTIONS = 12  # the most that one decision offers: keep, or swap one of eleven cards
TRAITS = 7  # rows of weights that describe one option
LURES = 5  # what a partner of habit notices about one option
SLOTS = 4096  # entries of the transposition table, which lasts for one decision

MUSICIAN, FOXES, GAZELLE, GIFT, HEIR = 0, 2, 4, 6, 8  # a card's number modulo 10
# Phases. An action is a card in PLAY, SWAP and GIVE, a seat in NAME and FOREST, an outcome in MOVE.
PLAY, NAME, SWAP, GIVE, MOVE, FOREST, DEAL, WON, LOST, LATE = range(10)


def _record(numbers: str, *fields: tuple[Any, ...]) -> np.dtype[np.void]:
    return np.dtype([*fields, *((name, "i8") for name in numbers.split())], align=True)


# What both players see. Rounds count from 0, and `trick` is the number finished in this round.
BOARD = _record("left marker low high tiles round trick leader phase", ("gems", "i1", SPACES))
# A round in play, with both hands.
ROUND_STATE = _record(
    "turn decree led followed told",  # told: the trick just finished, as `engine.tell` packs it
    ("board", BOARD),
    ("hands", "i8", 2),
    ("maybe", "i8", 2),  # what each seat may hold, by what both players have seen
    ("known", "i8", 2),  # what each seat surely holds: gifts and decrees that it took
    ("gifts", "i8", 2),
)
# A game's options, and the rules of a trick as look-up arrays.
RULES = _record(
    "both abilities last_tile opposite alternate first plus pace used",
    ("consolation", "f8"),  # what running out of rounds with one gem left is worth
    ("paws", "i8", 10),
    ("outcomes", "i8", OUTCOMES),  # the first `used` can happen
    ("allows", "i8", (3, 30, 30)),  # trump, led, followed -> mask of outcomes
    ("replies", "i4", (3, 30, OUTCOMES)),  # trump, led, outcome -> mask of cards that allow it
)
# One decision's legal actions, as the policy scores them.
CHOICE = _record(
    "size width role",
    ("actions", "i8", OPTIONS),
    ("chances", "f8", OPTIONS),  # the value expected after this trick
    ("scores", "f8", OPTIONS),
    ("shares", "f8", OPTIONS),
    ("lures", "f8", (OPTIONS, LURES)),
    ("context", "i8", 64),  # `width` rows of weights that describe the position
    ("rows", "i8", (OPTIONS, TRAITS)),  # for each option, a row to take away, then rows to add
)
# One decision's weights and scratch space.
WORKSPACE = _record(
    "salt company",  # company: its first row of weights, or 0 if both seats play the policy
    ("weights", "f4", (ROWS, LANES)),
    ("keys", "i8", SLOTS),  # with `values` and `order`, a transposition table of boards
    ("values", "f4", (SLOTS, OUTCOMES)),
    ("order", "i1", (SLOTS, OUTCOMES)),
    ("inputs", "i8", 64),
    ("trial", BOARD),
    ("spare", BOARD),
    ("root", ROUND_STATE),
    ("state", ROUND_STATE),
    ("choice", CHOICE),
)

Board: TypeAlias = Annotated[Any, BOARD]
RoundState: TypeAlias = Annotated[Any, ROUND_STATE]
Rules: TypeAlias = Annotated[Any, RULES]
Choice: TypeAlias = Annotated[Any, CHOICE]
Workspace: TypeAlias = Annotated[Any, WORKSPACE]


def blank(kind: np.dtype[np.void]) -> Any:
    """Return a record of zeros that starts on a cache line."""
    memory = np.zeros(kind.itemsize + 64, np.uint8)
    skip = -memory.ctypes.data % 64
    return memory[skip : skip + kind.itemsize].view(kind)[0]
