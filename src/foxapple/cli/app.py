"""The commands by name, and what to say when they are called wrongly."""

from __future__ import annotations

from collections.abc import Callable
from difflib import get_close_matches

import typer

from foxapple.apples import cli as solving
from foxapple.cli import help as helping
from foxapple.cli import match as matching
from foxapple.cli import output, records
from foxapple.cli import play as playing
from foxapple.cli import print as printing
from foxapple.cli import serve as serving
from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import tidy
from foxapple.locales import Message

COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serving.serve,
    "play": playing.play,
    "replay": records.replay,
    "hint": records.hint,
    "review": records.review,
    "solve": solving.solve,
    "match": matching.match,
    "print": printing.print_sheet,
    "prune": playing.prune,
}


def run(args: list[str]) -> None:
    first = tidy(args[0]) if args else "-"
    if first == "--version":
        from importlib.metadata import version

        return output.show(f"foxapple {version('foxapple')}")
    if first == "help":
        return run([*args[1:2], "--help"])
    if args and not first.startswith("-"):
        if first not in COMMANDS:
            cause = Message.of("cli.usage.command", name=quote(args[0]))
            raise _misuse("", cause, get_close_matches(first, COMMANDS))
        return _invoke(first, COMMANDS[first], args[1:])
    return _invoke("", serving.start, args)


def _invoke(name: str, function: Callable[..., None], args: list[str]) -> None:
    app = typer.Typer(add_completion=False)
    app.command(add_help_option=False)(function)
    command = typer.main.get_command(app)
    flags = args[: args.index("--")] if "--" in args else args
    if {"--help", "-h"} & set(map(str.lower, flags)):
        output.show(helping.page(name, command.params, () if name else COMMANDS))
        return
    try:
        context = command.make_context(
            "foxapple", args, token_normalize_func=str.lower, allow_extra_args=True
        )
    except typer.TyperException as error:
        raise _misuse(name, _cause(error), getattr(error, "possibilities", None) or []) from None
    if context.args:
        raise _misuse(name, Message.of("cli.usage.extra", text=quote(context.args[0])), [])
    with context:
        command.invoke(context)


def _cause(error: typer.TyperException) -> Message | str:
    """Typer's complaint in our words. Values are all text to it, so these are the only ones."""
    flag = quote(getattr(error, "option_name", ""))
    if hasattr(error, "possibilities"):
        return Message.of("cli.usage.option", flag=flag)
    if flag:
        spare = "does not take" in error.message
        return Message.of("cli.usage.spare" if spare else "cli.usage.value", flag=flag)
    if param := getattr(error, "param", None):
        return Message.of("cli.usage.missing", name=helping.label(param))
    return error.format_message()


def _misuse(name: str, cause: Message | str, guesses: list[str]) -> OptionError:
    if guesses:
        return OptionError("cli.usage.guess", cause=cause, guess=guesses[0])
    return OptionError("cli.usage.see", cause=cause, command=f"foxapple {name}".strip())
