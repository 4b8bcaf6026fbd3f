"""What the benchmarks of 22 Apples share: the eight variants, and their openings."""

from foxapple.apples import State
from foxapple.apples.rules import dealing
from foxapple.core.chance import Chance

VARIANTS = {
    " + ".join(names) or "base": {name: name in names for name in dealing.VARIANTS}
    for names in (
        (),
        ("long",),
        ("rotten",),
        ("long", "rotten"),
        ("dog",),
        ("dog", "long"),
        ("dog", "rotten"),
        ("dog", "long", "rotten"),
    )
}


def openings(variant: str, count: int, purpose: str) -> list[State]:
    """Random deals that A starts, face up. Each purpose has its own, never used for tuning."""
    states = (
        dealing.shuffle(VARIANTS[variant], "A", Chance(number, "benchmark", purpose, variant))
        for number in range(count)
    )
    return [state.play("row 1") if state.face_down else state for state in states]


def header(*names: str) -> None:
    """Start a Markdown table whose first column is text."""
    print()
    row(*names)
    row("---", *["---:"] * (len(names) - 1))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
