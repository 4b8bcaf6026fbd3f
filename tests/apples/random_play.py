"""What the random-play suite needs to know of 22 Apples."""

from collections import Counter

from hypothesis import strategies as st

from foxapple.apples import State
from foxapple.apples.rules.orchard import BOX
from foxapple.core.seats import SEATS

KINDS = [
    {"dog": bool(bits & 1), "long": bool(bits & 2), "rotten": bool(bits & 4)} for bits in range(8)
]
TOKENS = [f"{colour}{count}" for colour in "gr" for count in range(1, 10)]
OPTIONS = {"faces": st.lists(st.sampled_from(TOKENS), min_size=8, max_size=8)}
SQUARES = [f"{column}{row}" for column in "abcdef" for row in range(10)]
EVERY_MOVE = [*SQUARES, *(f"@{square}" for square in SQUARES), *(f"row {n}" for n in range(10))]
LONGEST = 1 + 2 * len(BOX)
DRAWS_ITSELF = True


def check_state(start, state):
    """No apple is lost or made, and a position's line gives the state back."""
    taken = [event for event in state.events if event.kind == "take"]
    left = Counter(filter(None, state.cells))
    assert left + Counter(event.token for event in taken) == Counter(filter(None, start.cells))
    assert left.total() + len(taken) == len(BOX)
    for seat, basket in zip(SEATS, state.baskets, strict=True):
        tokens = [event.token for event in taken if event.seat == seat]
        assert basket == tuple(sum(int(t[1]) for t in tokens if t[0] == c) for c in "gr")
    assert state.picker is None or state.cells[state.picker] is None
    assert state.dog is None or state.cells[state.dog]
    assert state.setting_up or State.parse(str(state)) == state
