"""What docs/rules-duet.md adds to the catalogue's rules; see tools/write_rules.py."""

import re

from foxapple.duet.rules.board import level_board
from foxapple.duet.rules.cards import PAWS
from foxapple.duet.rules.options import LEVELS, SWITCHES
from foxapple.locales import say

COVER = "Two foxes on a moonlit forest path"
SOURCES = "our sources"

_SWITCH_KEYS = [f"sets.{number}" for number in range(2, 2 + len(SWITCHES))]
_ABILITY_KEYS = [f"abilities.{number}" for number in range(1, 6)]
TABULATED = (*_SWITCH_KEYS, *_ABILITY_KEYS)
"""The paragraphs that the page shows as the rows of a table instead."""

_SIDES: dict[int | str, str] = {1: "A", 2: "B", 3: "B"}
"""The side of the boxed board that each level is played on."""


def additions() -> dict[str, list[str | list[list[str]]]]:
    """Return the paragraphs and tables that follow a paragraph of the rules, by its key."""
    ranks = range(1, len(PAWS) + 1)
    return {
        "cards.2": [[["Rank", *map(str, ranks)], ["Paws", *map(str, PAWS)]]],
        "rounds.ruling.2": [
            "Where the tile loses the game at either end, Foxapple enters a choice without asking."
        ],
        "sets.1": [_switches()],
        "abilities.title": [_abilities()],
        "boards.1": [
            "Spaces are numbered from the start, 0; negative ones lead to player A, positive ones "
            "to B. A cell gives the gems on that space, and `+` marks a space that gains one after "
            "rounds 1 and 2.",
            _boards(),
            "A board of your own gives its base score, and has at least one gem, one tile, and one "
            "space on each side of the start. [Formats](formats.md#board-file) describes its file.",
        ],
    }


def _parts(key: str, pattern: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, say("en", f"rules.duet.{key}"))
    assert found, key
    return found.groups()


def _switches() -> list[list[str]]:
    rows = [["Switch", "Option", "Basic (the default)", "Full"]]
    for key, (option, settings) in zip(_SWITCH_KEYS, SWITCHES.items(), strict=True):
        title, *meanings = _parts(key, r"(.+)\. Basic: (.+)\. Full: (.+)\.")
        cells = [f"`{str(v).lower()}`: {text}" for v, text in zip(settings, meanings, strict=True)]
        rows.append([title, f"`{option}`", *cells])
    return rows


def _abilities() -> list[list[str]]:
    cards = [_parts(key, r"(.+?) \((\d)\)\. (.+)") for key in _ABILITY_KEYS]
    return [["Rank", "Name", "Effect"], *([rank, name, effect] for name, rank, effect in cards)]


def _boards() -> list[list[str]]:
    boards = {level: level_board(level) for level in LEVELS}
    spaces = range(min(b.low for b in boards.values()), max(b.high for b in boards.values()) + 1)
    numbers = [str(space).replace("-", "−") for space in spaces]
    rows = [["Level", "Side", *numbers, "Forest tiles", "Base score"]]
    for level, board in boards.items():
        cells = [board.to_json()["spaces"].get(str(space), "") for space in spaces]
        rows.append([str(level), _SIDES.get(level, ""), *cells, str(board.tiles), str(board.score)])
    return rows
