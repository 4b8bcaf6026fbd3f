"""Boards as data: ours in ``boards/``, and a player's own in the same format."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from foxapple.core.errors import FoxappleError, OptionError, quote
from foxapple.core.parsing import (
    Json,
    check_format,
    read_field,
    read_json,
    read_keys,
    read_number,
    refuse_near_misses,
    respell_fields,
    strip_direction_controls,
    tidy,
)
from foxapple.duet.rules.cards import PAWS
from foxapple.locales import Message

FORMAT = "foxapple-board"
VERSION = 1
FOLDER = Path(__file__).parent / "boards"

MAX_SIDE = 9
MAX_TILES = 9
MAX_PAWS = 5
_NOT_IN_A_NAME = ("Cc", "Cs", "Zl", "Zp")  # controls, lone surrogates and line breaks
_FIELDS = ("format", "version", "name", "score", "tiles", "spaces", "paws")
_GAME_OPTIONS = ("options", "abilities", "defeat", "cover", "lead")


@dataclass(frozen=True)
class Board:
    """A path from space `low` (at A's end) through the start, 0, to space `high`."""

    low: int
    gems: tuple[int, ...]
    """For each space from `low` up."""
    growing: tuple[int, ...]
    """The spaces that gain a gem after rounds 1 and 2."""
    tiles: int
    score: int
    paws: tuple[int, ...] = PAWS
    name: str = ""

    @property
    def high(self) -> int:
        return self.low + len(self.gems) - 1

    @cached_property
    def _spaces(self) -> dict[str, str]:
        """The spaces as a file spells them. Every view's JSON repeats them."""
        return {
            str(space): f"{gems}{'+' * (space in self.growing)}"
            for space, gems in enumerate(self.gems, self.low)
        }

    def to_json(self) -> Json:
        spaces = self._spaces.copy()
        named = {"name": self.name} if self.name else {}
        numbers = {"score": self.score, "tiles": self.tiles, "paws": list(self.paws)}
        return {"format": FORMAT, "version": VERSION} | named | numbers | {"spaces": spaces}


@cache
def level_board(level: int | str) -> Board:
    return read_board((FOLDER / f"{level}.json").read_bytes())


def read_board(source: object) -> Board:
    """Read a board from its file's contents, or from its object in a record's options.

    A file's unrelated fields are ignored. Inside options they are refused, like any unknown key.
    """
    try:
        if isinstance(source, bytes | str):
            source = read_json(source)
            if isinstance(source, Mapping):
                source = _own_fields(source)
        if not isinstance(source, Mapping):
            raise OptionError("error.board.object")
        return _build(read_keys(source, _FIELDS))
    except FoxappleError as error:
        place = Message.of("place.board")
        raise OptionError("error.at", place=place, cause=error.message) from None


def _own_fields(data: Mapping[str, object]) -> Json:
    """Drop a file's unrelated fields, and refuse those that were meant to change the game."""
    fields = respell_fields(data, _FIELDS)
    refuse_near_misses(fields, [name for name in _FIELDS if name != "name"])
    for key, value in fields.items():
        sets_rules = tidy(key) == "rules" and tidy(str(value)) in ("basic", "full")
        if sets_rules or tidy(key) in _GAME_OPTIONS:
            raise OptionError("error.board.option", name=quote(key))
    return {name: value for name, value in fields.items() if name in _FIELDS}


def _build(data: Json) -> Board:
    check_format({"format": FORMAT, "version": VERSION} | data, FORMAT, VERSION)
    spaces = _read_spaces(read_field(data, "spaces", dict))
    paws = read_field(data, "paws", list) if "paws" in data else list(PAWS)
    if len(paws) != len(PAWS):
        raise OptionError("error.board.paws")
    name = strip_direction_controls(read_field(data, "name", str)) if "name" in data else ""
    if len(name) > 40 or any(unicodedata.category(char) in _NOT_IN_A_NAME for char in name):
        raise OptionError("error.board.name")
    return Board(
        low=min(spaces),
        gems=tuple(int(cell[0]) for cell in spaces.values()),
        growing=tuple(space for space, cell in spaces.items() if cell.endswith("+")),
        tiles=read_number("tiles", read_field(data, "tiles", int), 1, MAX_TILES),
        score=read_number("score", read_field(data, "score", int), 0, 1000),
        paws=tuple(read_number("paws", count, 0, MAX_PAWS) for count in paws),
        name=name,
    )


def _read_spaces(raw: Mapping[object, object]) -> dict[int, str]:
    spaces: dict[int, str] = {}
    for key, value in raw.items():
        number, cell = tidy(str(key)), tidy(str(value)).replace(" ", "")
        if not re.fullmatch(r"[-+]?[0-9]", number):
            raise OptionError("error.board.space", space=quote(key), most=MAX_SIDE)
        if int(number) in spaces:
            raise OptionError("error.field.twice", name=number)
        if not re.fullmatch(r"[0-9]\+?", cell):
            raise OptionError("error.board.cell", space=number, value=quote(value))
        spaces[int(number)] = cell
    for space in range(min([-1, *spaces]), max([1, *spaces]) + 1):
        if space not in spaces:
            raise OptionError("error.board.gap", space=space)
    if all(cell[0] == "0" for cell in spaces.values()):
        raise OptionError("error.board.no-gem")
    return dict(sorted(spaces.items()))
