"""Flags that several commands share. Typer hands over text, and our own readers check it."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from foxapple.cli import files
from foxapple.core.errors import OptionError, quote
from foxapple.core.game import Game
from foxapple.core.parsing import Json, read_number, tidy
from foxapple.duet.rules.board import read_board
from foxapple.games import get_game
from foxapple.locales import Message

MAX_JOBS = 61  # all that Windows can wait for


def option(flag: str, metavar: str | None = None, key: str | None = None) -> Any:
    """An option whose help is ``cli.help.KEY``; the key is the flag's own name unless given."""
    return typer.Option(flag, metavar=metavar, help=key or flag.removeprefix("--"))


def argument(metavar: str, key: str) -> Any:
    return typer.Argument(metavar=metavar, help=key)


AsJson = Annotated[bool, option("--json")]
Seed = Annotated[str | None, option("--seed", "N")]
Jobs = Annotated[str, option("--jobs", "N")]
Database = Annotated[str | None, option("--db", "URL")]
Faces = Annotated[str | None, option("--faces", "g2,g2,...")]


def number(flag: str, text: str, low: int, high: int) -> int:
    digits = tidy(text)
    return read_number(flag, int(digits) if _is_whole(digits) else text, low, high)


def read_seed(text: str | None) -> int | None:
    if text is not None and not _is_whole(tidy(text)):
        kind = Message.of("error.kind.int")
        raise OptionError("error.field.kind", name="--seed", kind=kind, value=quote(text))
    return None if text is None else int(tidy(text))


def read_jobs(text: str) -> int:
    return number("--jobs", text, 1, MAX_JOBS)


def game_flags(
    dog: Annotated[bool | None, option("--dog")] = None,
    long: Annotated[bool | None, option("--long")] = None,
    rotten: Annotated[bool | None, option("--rotten")] = None,
    faces: Faces = None,
    rules: Annotated[str | None, option("--rules", "basic|full")] = None,
    level: Annotated[str | None, option("--level", "1|2|3|gentle")] = None,
    board: Annotated[str | None, option("--board", "FILE")] = None,
    paws: Annotated[str | None, option("--paws", "winner|both")] = None,
    abilities: Annotated[bool | None, option("--abilities/--no-abilities", key="abilities")] = None,
    defeat: Annotated[str | None, option("--defeat", "last-tile|no-tile")] = None,
    cover: Annotated[str | None, option("--cover", "opposite|choose")] = None,
    lead: Annotated[str | None, option("--lead", "first|alternate")] = None,
) -> None:
    """Only a signature: the flags that `with_game_flags` adds to a command."""


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every game's flags. It gets those that were set in one dict, `flags`."""
    added = inspect.signature(game_flags).parameters

    @functools.wraps(command)
    def gather(**values: Any) -> None:
        given = {name: values.pop(name) for name in added}
        command(flags={name: v for name, v in given.items() if v is not None}, **values)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "flags"]
    vars(gather)["__signature__"] = inspect.Signature([*own, *added.values()])
    return gather


def read_game(name: str, flags: Json) -> tuple[Game, Json]:
    """The game and its checked options. The game itself says which flags are its own."""
    game = get_game(name)
    for flag in flags:
        try:
            game.read_options({flag: None})
        except OptionError:
            title = Message.of(f"game.{game.name}")
            raise OptionError("cli.usage.foreign", flag=f"--{flag}", game=title) from None
    options = dict(flags)
    if "faces" in flags:
        options["rotten"] = True
    if "board" in flags:
        if "level" in flags:
            raise OptionError("cli.usage.either", one="--board", other="--level")
        with files.naming(flags["board"]):
            options["board"] = read_board(files.read_bytes(flags["board"])).to_json()
    return game, game.read_options(options)


def _is_whole(text: str) -> bool:
    return re.fullmatch(r"[-+]?[0-9]{1,100}", text) is not None
