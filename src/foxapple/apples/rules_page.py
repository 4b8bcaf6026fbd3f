"""What docs/rules-apples.md adds to the catalogue's rules; see tools/write_rules.py."""

from foxapple.apples import State

COVER = "A picker and a dog in an orchard"
SOURCES = "the printed rules"

_EXAMPLE = "g1,r2,g3,r1,g5/r1,.,P,.,r3/g1,g1,.,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,.,r3 3,5 3,4 B -"


def additions() -> dict[str, list[str | list[list[str]]]]:
    """Return the paragraphs and tables that follow a paragraph of the rules, by its key."""
    return {
        "turn.2": [
            "Here the picker `P` on `c2` can reach the tokens in brackets; "
            "`g3` is three green apples.",
            _diagram(State.parse(_EXAMPLE)),
        ],
        "end.3": ["Records call these endings `overflow`, `exact` and `stranded`."],
        "pass.ruling.1": ["Foxapple asks before it plays such a take."],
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
