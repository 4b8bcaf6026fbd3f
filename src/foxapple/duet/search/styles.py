"""The styles in which a partner may play, as tables for the kernels.

A partner either plans, as the policy does, or goes by habit. It then has one habit for leading, one
for all other choices, and a rate at which it slips and plays anything. A habit is a weight for each
*lure*: something that catches the eye about an option.
"""

from math import fsum

import numpy as np

from foxapple.duet.search.layout import LURES
from foxapple.kernel.intrinsics import LANES

# The lures. The first three are appeals, as `ranking.appeal` gives them.
BEST = 0  # of this trick, if the partner makes its best reply
MEAN = 1  # of this trick, over all replies to a lead
HOPE = 2  # of winning the trick with this lead
GEM, OFF, WINS = 3, 4, 5  # the option gathers a gem, runs off, or wins; a lead is taken to win
RANK, PAWS, TRUMP, LENGTH = 6, 7, 8, 9  # of the card; the last is that of its suit in the hand
PULL = 10  # its rank, signed by whether more gems lie on the seat's own side of the marker

# A planner's sharpness in preferring the policy's best moves, its slips, and how common it is.
PLANNERS = np.array([(0.24, 0.05, 0.62), (0.09, 0.1, 0.06)], np.float64)
_SLIPS = {0.008: 0.4, 0.08: 0.4, 0.25: 0.2}  # each rate, and how common it is

# Each habit, after how common it is. Those that reckon with the partner's reply come first.
_LEADS: list[tuple[int, dict[int, float]]] = [
    (20, {BEST: 3000}),
    (5, {BEST: 12}),
    (4, {BEST: 5}),
    (3, {BEST: 6, RANK: -0.4, TRUMP: -1}),
    (4, {MEAN: 60}),
    (4, {MEAN: 8}),
    (3, {MEAN: 4, BEST: 4}),
    (6, {HOPE: 4}),
    (4, {HOPE: 2, RANK: 0.7}),
    (3, {HOPE: 2, RANK: -0.7, TRUMP: -1}),
    (3, {GEM: 30, OFF: -30, RANK: 2}),
    (4, {RANK: -0.8, TRUMP: -1}),
    (3, {RANK: -3, TRUMP: -8}),
    (4, {RANK: 0.9}),
    (4, {PAWS: -2}),
    (3, {LENGTH: 15, RANK: -1.5, TRUMP: -60}),
    (2, {LENGTH: -2, RANK: -0.6, TRUMP: -2}),
    (3, {PULL: 0.6, OFF: -3}),
    (3, {PULL: 2.5, OFF: -12}),
    (5, {OFF: -5}),
    (10, {}),
]
_SENSIBLE = {GEM: 60.0, OFF: -60.0}  # any gem, or else any space on the path
# Those that hardly mind the edge come last.
_REPLIES: list[tuple[int, dict[int, float]]] = [
    (22, {BEST: 3000}),
    (6, {BEST: 10}),
    (6, {BEST: 4}),
    (6, {BEST: 6, RANK: -0.6, TRUMP: -1}),
    (3, {BEST: 6, RANK: 0.6}),
    (4, {BEST: 60, RANK: -0.3, TRUMP: -1}),
    (2, {BEST: 20, PAWS: 1}),
    (10, _SENSIBLE),
    (4, _SENSIBLE | {RANK: -2, TRUMP: -20}),
    (5, _SENSIBLE | {RANK: -1}),
    (3, _SENSIBLE | {RANK: 1.5}),
    (4, _SENSIBLE | {PULL: 2}),
    (2, _SENSIBLE | {PAWS: 2}),
    (2, _SENSIBLE | {PAWS: -2}),
    (2, _SENSIBLE | {WINS: 3}),
    (2, _SENSIBLE | {WINS: -3}),
    (3, {OFF: -8}),
    (5, {BEST: 1.5}),
    (4, {GEM: 8}),
    (2, {GEM: 8, RANK: -0.8}),
    (3, {}),
]
HABITS, RATES = len(_LEADS), len(_SLIPS)
BLIND_LEADS, RECKLESS_REPLIES = 7, 18  # where those groups start
LEAD, REPLY = 0, 1

# A vector has a *lane* for each habit at each rate: lane `HABITS * rate + habit`.
_LANES = [(rate, habit) for rate in range(RATES) for habit in range(HABITS)]


def _vectors(rows: list[list[float]]) -> np.ndarray:
    return np.array([row + [0.0] * (LANES - len(row)) for row in rows], np.float32)


def _shares(habits: list[tuple[int, dict[int, float]]]) -> list[float]:
    """The first habit is an exacting one, and so goes with few slips."""
    weights = [habits[habit][0] * (1 if habit else (3, 0.5, 0.3)[rate]) for rate, habit in _LANES]
    wholes = [fsum(weights[HABITS * rate :][:HABITS]) for rate in range(RATES)]
    return [weight / wholes[lane // HABITS] for lane, weight in enumerate(weights)]


_OF_HABIT = 1 - fsum(planner[2] for planner in PLANNERS.tolist())
_COMMON = [_OF_HABIT * list(_SLIPS.values())[rate] for rate, _ in _LANES]
_GROUPS = (_LEADS, _REPLIES)

LIKING = _vectors(
    [
        [habits[habit][1].get(lure, 0.0) for _, habit in _LANES]
        for habits in _GROUPS
        for lure in range(LURES)
    ]
)
"""Each lane's weight for a lure, in row `LURES * group + lure`."""
PRIORS = _vectors(
    [[a * b for a, b in zip(_shares(_LEADS), _COMMON, strict=True)], _shares(_REPLIES)]
)
"""A row for each group. A pair of lanes of one rate is as common as their product."""
SLIPS = _vectors([[list(_SLIPS)[rate] for rate, _ in _LANES], [1.0] * LANES])
"""Each lane's rate, and a row of ones."""
AT_RATE = _vectors([[float(rate == each) for rate, _ in _LANES] for each in range(RATES)])
"""For each rate, a row that picks out its lanes."""
