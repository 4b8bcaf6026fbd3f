"""What docs/rules-duet.md adds to the catalogue's rules; see tools/write_rules.py."""

from foxapple.core.rulebook import condition
from foxapple.duet.rules.board import level_board
from foxapple.duet.rules.box import SIDES
from foxapple.duet.rules.options import LEVELS, RULES, SWITCHES
from foxapple.locales import say

COVER = "Two foxes on a moonlit forest path"
SOURCES = "our sources"

_SETS = [say("en", f"ruleset.{rules}") for rules in RULES]
CONDITIONS = {
    condition(name, value): rule_set
    for name, values in SWITCHES.items()
    for value, rule_set in zip(values, _SETS, strict=True)
}
"""The rule set that each setting belongs to."""


def additions() -> dict[str, list[str | list[list[str]]]]:
    """Return the paragraphs and tables that follow a paragraph of the rules, by its key."""
    return {
        "sets.2": [_switches()],
        "boards.1": [
            "Spaces are numbered from the start, 0; negative ones lead to player A, positive ones "
            "to B. A cell gives the gems on that space, and `+` marks a space that gains one after "
            "rounds 1 and 2.",
            _boards(),
            "A board of your own gives its base score, and has at least one gem, one tile, and one "
            "space on each side of the start. [Formats](formats.md#board-file) describes its file.",
        ],
    }


def _switches() -> list[list[str]]:
    head = [f"{name} (`{rules}`)" for name, rules in zip(_SETS, RULES, strict=True)]
    rows = [
        [f"`{name}`", *(f"`{str(value).lower()}`" for value in values)]
        for name, values in SWITCHES.items()
    ]
    return [["Option", *head], *rows]


def _boards() -> list[list[str]]:
    boards = {level: level_board(level) for level in LEVELS}
    spaces = range(min(b.low for b in boards.values()), max(b.high for b in boards.values()) + 1)
    numbers = [str(space).replace("-", "−") for space in spaces]
    rows = [["Level", "Side", *numbers, "Forest tiles", "Base score"]]
    for level, board in boards.items():
        cells = [board.to_json()["spaces"].get(str(space), "") for space in spaces]
        rows.append([str(level), SIDES.get(level, ""), *cells, str(board.tiles), str(board.score)])
    return rows
