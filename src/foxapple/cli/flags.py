"""The flags that several commands share, and the readers that check their values."""

import math
import re

from foxapple.cli.command import Argument, Option, game_cli
from foxapple.core.errors import OptionError, quote
from foxapple.core.game import Game
from foxapple.core.parsing import Json, read_number, tidy
from foxapple.games import get_game
from foxapple.locales import Message

MAX_JOBS = 61  # all that Windows can wait for
DEFAULT_TIME_LIMIT = "600"

GAME = Argument("name", "{games}", key="game")
JSON = Option("--json", name="as_json")
SEED = Option("--seed", "N")
JOBS = Option("--jobs", "N")
DATABASE = Option("--db", "URL")
TIME_LIMIT = Option("--time-limit", "SECONDS")


def number(flag: str, text: str, low: int, high: int) -> int:
    """Return the whole number from `low` to `high` that `text` spells."""
    digits = tidy(text)
    return read_number(flag, int(digits) if _is_whole(digits) else text, low, high)


def whole_number(flag: str, text: str) -> int:
    if not _is_whole(tidy(text)):
        kind = Message.of("error.kind.int")
        raise OptionError("error.field.kind", name=flag, kind=kind, value=quote(text))
    return int(tidy(text))


def read_seed(text: str | None) -> int | None:
    return None if text is None else whole_number("--seed", text)


def read_jobs(text: str) -> int:
    return number("--jobs", text, 1, MAX_JOBS)


def read_time_limit(text: str) -> float:
    """Return the seconds that a user's bot has for a move. Typing 0 lifts the limit."""
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?", tidy(text)):
        raise OptionError("cli.bot.seconds", name="--time-limit", value=quote(text))
    return float(tidy(text).replace(",", ".")) or math.inf


def read_game(name: str, flags: Json) -> tuple[Game, Json]:
    """Return a game and the checked options that `flags` give. Another game's flag is refused."""
    game = get_game(name)
    cli = game_cli(game)
    for flag in flags:
        if flag not in (own.name for own in cli.flags):
            title = Message.of(f"game.{game.name}")
            raise OptionError("cli.usage.foreign", flag=spelling(flag), game=title)
    return game, game.read_options(cli.read_flags(flags))


def spelling(name: str) -> str:
    """Return the flag that fills a callback's parameter `name`."""
    return "--" + name.replace("_", "-")


def _is_whole(text: str) -> bool:
    return re.fullmatch(r"[-+]?[0-9]{1,100}", text) is not None
