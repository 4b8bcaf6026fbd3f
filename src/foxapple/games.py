"""The registry of games. A game's own parts are found in its package, by their module names.

Beside `game.py` and `locales/`, a game may have:

- `terminal.py` with `RENDERER`, for `play` and `replay`;
- `cli.py` with `CLI`, for its flags and its own commands;
- `puzzles` and `lessons`, for the study screens and `foxapple puzzle`;
- `journey.json`, for its journey and daily;
- `paper/sheets.py` with `PAPER`, for `print`;
- `env/coding.py` with `make_coding`, and `env/spiel.py`, for PettingZoo and OpenSpiel;
- `operations.py`, for anything else that its screens ask for;
- `rules_page.py`, for the tables on its page of the manual.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from foxapple.apples.game import Apples
from foxapple.core.game import Game
from foxapple.core.journey import Journey
from foxapple.core.parsing import read_choice
from foxapple.core.record import Record, parse_record
from foxapple.duet.game import Duet
from foxapple.locales import add_catalogues

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    """Add a game, with the words in its package's ``locales`` folder."""
    GAMES[game.name] = game
    add_catalogues(game_folder(game) / "locales")


def get_game(name: object) -> Game:
    """Return the game that `name` spells; raises `OptionError`."""
    return GAMES[read_choice("game", name, GAMES)]


def game_folder(game: Game) -> Path:
    """Return the folder of the game's package."""
    return Path(sys.modules[_package(game)].__path__[0])


def game_part(game: Game, part: str) -> ModuleType | None:
    """Import one of a game's parts, such as ``terminal``, or return None if it has none."""
    name = f"{_package(game)}.{part}"
    return import_module(name) if find_spec(name) else None


@cache
def game_journey(name: str) -> Journey:
    """Return the journey in a game's ``journey.json``, or an empty one if it has no such file."""
    file = game_folder(GAMES[name]) / "journey.json"
    return Journey.read(name, json.loads(file.read_bytes())) if file.is_file() else Journey()


def read_record(source: bytes | str | Mapping[str, Any]) -> Record:
    """Read a record of any game from a file's contents, or from parsed JSON."""
    return parse_record(source, {name: game.read_start for name, game in GAMES.items()})


def _package(game: Game) -> str:
    return type(game).__module__.rpartition(".")[0]


register(Apples())
register(Duet())
