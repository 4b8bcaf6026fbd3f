"""A typed position that no game reaches is warned of, and a real one never is."""

import itertools

import pytest

from foxapple import apples, make_bot
from foxapple.games import get_game
from foxapple.locales import LANGUAGES

FULL = "g1,r2,g3,r1,P/r1,g3,r1,r5,r3/g1,g1,r3,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,g5,r3"
ONE_GONE = FULL.replace("g3,r1,P", "P,r1,.")
MIDGAME = "g1,r2,.,.,./r1,.,P,.,r3/g1,g1,r3,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,g5,r3"
LONG = "g1,r2,./r1,r1,g3/>r1,r5,r3/g1,g1,r3/g5,g2,g5/g3,r5,r2/r5,r5,g5/g2,g5,r3"


def causes(state):
    found = get_game("apples").warnings(state)
    assert all(warning.text(lang) for warning in found for lang in LANGUAGES)
    return [warning.key.rpartition(".")[2] for warning in found]


@pytest.mark.parametrize(("dog", "long", "rotten"), [*itertools.product([False, True], repeat=3)])
def test_no_position_of_a_real_game_is_warned_of(dog, long, rotten):
    for seed in range(20):
        faces = ["g9", "g9", "g1", "g5", "r7", "r1", "r3", "r9"] if seed % 2 else None
        state = apples.deal(seed, dog=dog, long=long, rotten=rotten, faces=faces)
        bot = make_bot("apples", "easy", seed)
        while not state.result:
            state = state.play(bot.move(state.open_view()))
            if not (rotten and faces) or "9" in "".join(filter(None, state.cells)):
                assert causes(state) == causes(apples.State.parse(str(state))) == [], state


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (f"{FULL} 11,10 0,0 A -", ["none-taken"]),
        (f"{FULL.replace('g1', 'g9')} 0,0 0,0 A -", ["box"]),
        (f"{FULL.replace('g2', 'g5')} 0,0 0,0 A -", ["copies"]),
        (f"{ONE_GONE} 4,0 0,0 B -", ["g"]),
        (f"{ONE_GONE} 3,1 0,0 B -", ["r"]),
        (f"{MIDGAME} 3,1 3,6 A -", []),
        (f"{MIDGAME} 3,1 2,6 A -", ["g"]),
        (f"{ONE_GONE.replace('g1', 'g9', 1)} 4,0 0,0 B -", ["too-many"]),
        (f"{ONE_GONE.replace('g1', 'g9', 1)} 0,0 0,0 B -", ["too-few"]),
        (f"{ONE_GONE} 2,0 1,0 B -", ["baskets"]),
        (f"{ONE_GONE} 3,0 0,0 A -", ["turn"]),
        (f"{ONE_GONE} 3,0 0,0 A ?", ["dog-late"]),
        (f"{FULL} 0,0 0,0 A a1?", ["dog-early"]),
        (f"{FULL.replace('r1,g3', 'r1,.')} 3,0 0,0 B -", ["trail"]),
        (f"{LONG} 3,0 0,0 B -", ["beside"]),
    ],
)
def test_an_impossible_position_gets_its_cause(position, expected):
    assert causes(apples.State.parse(position)) == expected
