"""The records that the kernels work on.

Seat A is 0 and B is 1. A card is `10 * suit + rank - 1`, and a set of cards is a bit mask. A space
is its number plus `START`. An *outcome* of a trick is `2 * (REACH + steps) + follower_wins`, where
`steps` counts toward the winner.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np

from foxapple.kernel.intrinsics import LANES

# Rows of weights: the value's, the policy's, and four for each company. A *company* is a partner
# of habit, by its seat, by whether it looks ahead when it leads, and by how often it slips. Its
# rows are the value's two outputs, an input of the value's, and an input of the policy's.
COMPANIES = 1176
ROWS = COMPANIES + 4 * 12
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
LURES = 11  # what a partner of habit notices about one option
SLOTS = 8192  # entries of the transposition table of boards
DECISIONS = 8192  # entries of the table of the policy's moves
PLANS = 2048  # entries of the table of a seat's planned follow-ups
MOST_GUESSES = 2048
MOST_WORLDS = 2048
TOLD_WORLDS = 192  # the first worlds, whose tricks are kept for the coach
LINE = 8 * TRICKS  # more actions than a round can have

# The columns of a *world*, one guess at the partner: its hand, the lanes of its two habits (NONE
# for a planner), its luck, and the first world that is just the same.
HAND, LEADS, REPLIES, SEED, TWIN = range(5)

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
    "both abilities last_tile opposite alternate first plus pace used salt",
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
# A network's weights, the tables that depend on them alone, and scratch space for one kernel call.
WORKSPACE = _record(
    "company",  # company: its first row of weights, or 0 if both seats play the policy
    ("weights", "f4", (ROWS, LANES)),
    ("keys", "i8", SLOTS),  # with `values` and `order`, a transposition table of boards
    ("values", "f4", (SLOTS, OUTCOMES)),
    ("order", "i1", (SLOTS, OUTCOMES)),
    ("decisions", "i8", DECISIONS),  # a position's key, with the policy's move in its low bits
    ("likings", "f4", (OPTIONS, LANES)),
    ("evidence", "f4", (2 * MOST_GUESSES, LANES)),  # for each guess, its leads' and replies' lanes
    ("planning", "f8", (MOST_GUESSES, 2)),
    ("running", "f8", 4 * MOST_GUESSES),
    ("hands", "i8", MOST_GUESSES),
    ("firsts", "i8", MOST_GUESSES),
    ("told", "i8", TRICKS),
    ("line", "i8", LINE),
    ("inputs", "i8", 64),
    ("trial", BOARD),
    ("spare", BOARD),
    ("path", ROUND_STATE),
    ("state", ROUND_STATE),
    ("choice", CHOICE),
)
# One decision: what the seat believes, the worlds drawn from that, and each option's rollouts.
STUDY = _record(
    "seed partner wanted favourite planned spent",  # spent: the tricks rolled out
    ("lanes", "f4", (2, LANES)),  # with `planners`, the belief in each style before this round
    ("planners", "f8", 2),
    ("odds", "f8"),  # by which search will raise the odds in the later rounds
    ("loyalty", "f8"),  # how much more an option must add up to, to replace the policy's in a plan
    ("root", ROUND_STATE),
    ("choice", CHOICE),
    ("done", "i8", OPTIONS),
    ("worths", "f8", OPTIONS),
    ("variances", "f8", OPTIONS),
    ("lines", "i8", (OPTIONS, LINE)),  # the first world's steps, each 2 * action + seat
    ("worlds", "i8", (MOST_WORLDS, 5)),
    ("values", "f8", (OPTIONS, MOST_WORLDS)),
    ("told", "i8", (OPTIONS, TOLD_WORLDS, TRICKS)),
    ("plan_keys", "i8", PLANS),
    ("plans", "i4", PLANS),
    ("visits", "i4", PLANS),
    ("sums", "f4", (PLANS, OPTIONS)),
)

Board: TypeAlias = Annotated[Any, BOARD]
RoundState: TypeAlias = Annotated[Any, ROUND_STATE]
Rules: TypeAlias = Annotated[Any, RULES]
Choice: TypeAlias = Annotated[Any, CHOICE]
Study: TypeAlias = Annotated[Any, STUDY]
Workspace: TypeAlias = Annotated[Any, WORKSPACE]


def blank(kind: np.dtype[np.void]) -> Any:
    """Return a record of zeros that starts on a cache line."""
    memory = np.zeros(kind.itemsize + 64, np.uint8)
    skip = -memory.ctypes.data % 64
    return memory[skip : skip + kind.itemsize].view(kind)[0]
