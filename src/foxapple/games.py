"""The games by name: the one place that knows both."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from foxapple.apples.game import Apples
from foxapple.core.game import Game
from foxapple.core.reading import read_choice
from foxapple.core.record import Record, parse_record
from foxapple.duet.game import Duet

GAMES: dict[str, Game] = {"apples": Apples(), "duet": Duet()}


def get_game(name: object) -> Game:
    return GAMES[read_choice("game", name, GAMES)]


def read_record(source: bytes | str | Mapping[str, Any]) -> Record:
    """Read a record of either game from a file's contents, or from parsed JSON."""
    return parse_record(source, GAMES)
