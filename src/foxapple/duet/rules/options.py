"""The Duet's options: a rule set, its five switches, and a board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from foxapple.core.parsing import Json, read_choice, read_keys
from foxapple.duet.rules.board import Board, level_board, read_board

RULES = ("basic", "full")
LEVELS: tuple[int | str, ...] = (1, 2, 3, "gentle")

SWITCHES: dict[str, tuple[Any, Any]] = {
    "paws": ("winner", "both"),
    "abilities": (False, True),
    "defeat": ("last-tile", "no-tile"),
    "cover": ("opposite", "choose"),
    "lead": ("first", "alternate"),
}
"""Each switch's setting in Basic, and in Full."""
OPTION_NAMES = ("rules", "level", *SWITCHES, "board")


@dataclass(frozen=True, slots=True)
class Options:
    """A game's options, with every switch set. `board` is the level's, unless `own_board`."""

    rules: str
    level: int | str
    board: Board
    own_board: bool
    paws: str
    abilities: bool
    defeat: str
    cover: str
    lead: str

    @classmethod
    def read(cls, raw: object) -> Options:
        given = read_keys(raw, OPTION_NAMES)
        rules = read_choice("rules", given.get("rules", "basic"), RULES)
        level = read_choice("level", given.get("level", 1), LEVELS)
        switches = {
            name: read_choice(name, given.get(name, settings[rules == "full"]), settings)
            for name, settings in SWITCHES.items()
        }
        board = read_board(given["board"]) if "board" in given else level_board(level)
        return cls(rules, level, board, "board" in given, **switches)

    @property
    def switches(self) -> Json:
        return {name: getattr(self, name) for name in SWITCHES}

    @property
    def house_rules(self) -> Json:
        """The switches that differ from the rule set's."""
        usual = {name: settings[self.rules == "full"] for name, settings in SWITCHES.items()}
        return {name: value for name, value in self.switches.items() if value != usual[name]}

    def to_json(self) -> Json:
        board = {"board": self.board.to_json()} if self.own_board else {}
        return {"rules": self.rules, "level": self.level} | self.house_rules | board
