"""A plain search over the plain rules, and positions small enough for it."""

from dataclasses import replace
from functools import cache

from hypothesis import assume
from hypothesis import strategies as st

from foxapple.apples import State, deal
from foxapple.apples.rules.orchard import square_name
from foxapple.core.chance import Chance
from foxapple.core.errors import NotationError

SMALL_TOKENS = (
    "P,g1,r1,g1,r1/g1,r1,r1,g1,g1/r1,g1,g1,r1,r1/g1,g1,r1,r1,g1/r1,r1,g1,g1,r1 0,0 0,0 B ?"
)
"""Games from here run to the last token, so its search is far longer than any real deal's."""


def value(state, seat, within=None):
    """What `seat` gains under best play. A game still open after `within` takes is drawn."""
    if state.result:
        return state.result.points * (1 if state.result.winner == seat else -1)
    if within == 0:
        return 0
    best = max(move_values(state, within).values())
    return best if seat == state.turn else -best


@cache
def move_values(state, within=None):
    later = within if within is None or state.dog_to_move else within - 1
    return {move: value(state.play(move), state.turn, later) for move in state.legal()}


def length(state, seat, target):
    return next(within for within in range(26) if value(state, seat, within) >= target)


@st.composite
def typed_positions(draw):
    """Any valid text, with few tokens: odd faces, any dog, the picker outside, finished games."""
    width, height = draw(st.sampled_from([(5, 5), (3, 8)]))
    # Crowd the tokens into a corner, or most games would be stranded at once.
    corner = [i for i in range(width * height) if i % width < 3 and i // width < 4]
    squares = draw(st.permutations(draw(st.sampled_from([corner, corner, range(width * height)]))))
    picker, *filled = squares[: draw(st.integers(1, 8))]
    cells, most = ["."] * (width * height), draw(st.sampled_from([1, 3, 9]))
    for square in filled:
        cells[square] = draw(st.sampled_from("gr")) + str(draw(st.integers(1, most)))
    if width == 3 and draw(st.booleans()):
        cells[picker - picker % 3] = ">" + cells[picker - picker % 3]
    else:
        cells[picker] = "P"
    rows = "/".join(",".join(cells[at : at + width]) for at in range(0, len(cells), width))
    least = draw(st.sampled_from([0, 7, 9]))
    apples = [draw(st.integers(least, 11)) for _ in range(4)]
    on = [square_name(square, width) for square in filled[:1]]
    dog = draw(st.sampled_from([*on, *(name + "?" for name in on), "?", "-"]))
    text = "{} {},{} {},{} {} {}".format(rows, *apples, draw(st.sampled_from("AB")), dog)
    try:
        return State.parse(text)
    except NotationError:
        assume(False)


def late_position(seed, dog=False):
    """An open position from a game of any variant, played safely until the baskets are filling."""
    chance = Chance(seed, "late")
    while True:
        state = deal(chance.below(10**9), dog=dog, long=chance.below(2) == 1, rotten=seed % 3 == 0)
        picked = (29 if dog else 25) + chance.below(6)
        while safe := [move for move in state.legal() if not state.overflows(move)]:
            if sum(map(sum, state.baskets)) >= picked and chance.below(2):
                return replace(state, events=())
            state = state.play(chance.choice(safe))


late_positions = st.builds(late_position, st.integers(0, 10**6), st.booleans())
positions = typed_positions() | late_positions
open_positions = positions.filter(lambda state: not state.result)
