"""What docs/rules-apples.md adds to the catalogue's rules; see tools/write_rules.py."""

import re

from foxapple.apples import State
from foxapple.locales import say

COVER = "A picker and a dog in an orchard"
SOURCES = "the printed rules"

_EXAMPLE = "g1,r2,g3,r1,g5/r1,.,P,.,r3/g1,g1,.,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,.,r3 3,5 3,4 B -"
_LAST_TAKE = "P,g5,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. {baskets} 0,0 A -"
_ENDINGS = {"end.1": "7,0", "end.2": "6,11", "end.3": "0,0"}
"""For the paragraph on each ending, the baskets with which the last take leads to it."""


def additions() -> dict[str, list[str | list[list[str]]]]:
    """Return the paragraphs and tables that follow a paragraph of the rules, by its key."""
    return {
        "turn.2": [
            "Here the picker `P` on `c2` can reach the tokens in brackets; "
            "`g3` is three green apples.",
            _diagram(State.parse(_EXAMPLE)),
        ],
        "end.3": [[["Ending", "When", "Winner", "Points"], *map(_ending, _ENDINGS)]],
        "end.ruling.2": ["Foxapple asks before it plays such a take for you."],
        "dog.ruling.2": ["That last case can arise only in a position that you type in."],
    }


def _diagram(state: State) -> str:
    faces = [
        f"[{token}]" if index in state.in_reach() else f" {token or '.'}"
        for index, token in enumerate(state.cells)
    ]
    assert state.picker is not None
    faces[state.picker] = " P"
    rows = [["", *(f" {square[0]}" for square in state.squares[: state.width])]]
    for top in range(0, len(faces), state.width):
        rows.append([state.squares[top][1:], *faces[top : top + state.width]])
    lines = [f"{name:3}" + "".join(f"{face:5}" for face in row) for name, *row in rows]
    return "\n".join(["```text", *map(str.rstrip, lines), "```"])


def _ending(key: str) -> list[str]:
    words = re.search(r": if (.+), (.+?) wins?\b", say("en", f"rules.apples.{key}"))
    result = State.parse(_LAST_TAKE.format(baskets=_ENDINGS[key])).play("b1").result
    assert words and result
    return [f"`{result.reason}`", *map(str.capitalize, words.groups()), str(result.points)]
