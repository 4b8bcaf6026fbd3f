"""Finds the command that was asked for, and says what is wrong when it is called wrongly.

`click.Group` would find it too, but Click words its help and errors through the process's gettext
and has no Russian or Ukrainian. So Click only parses, and the words come from our catalogues.
"""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

import click

from foxapple.cli import output
from foxapple.cli.backup import BACKUP
from foxapple.cli.command import Argument, Command, Option, game_clis, label
from foxapple.cli.help import help_page
from foxapple.cli.match import MATCH
from foxapple.cli.play import PLAY
from foxapple.cli.print import PRINT
from foxapple.cli.prune import PRUNE
from foxapple.cli.puzzle import PUZZLE
from foxapple.cli.rate import RATE
from foxapple.cli.records import HINT, REPLAY, REVIEW
from foxapple.cli.serve import SERVE, START
from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import tidy
from foxapple.locales import Message


def commands() -> dict[str, Command]:
    """Return every command by name, the games' own included, in the order of the help."""
    added = [command for cli in game_clis() for command in cli.commands]
    listed = [SERVE, PLAY, REPLAY, HINT, REVIEW, *added, PUZZLE, MATCH, RATE, PRINT, BACKUP, PRUNE]
    return {str(command.name): command for command in listed}


def run(args: list[str]) -> None:
    """Run the command that `args` name, or start the server if they name none."""
    first, known = tidy(args[0]) if args else "-", commands()
    if first == "--version":
        from importlib.metadata import version

        output.show(f"foxapple {version('foxapple')}")
    elif first == "help":
        run([*args[1:2], "--help"])
    elif first.startswith("-"):
        _invoke(START, args)
    elif first in known:
        _invoke(known[first], args[1:])
    else:
        cause = Message.of("cli.usage.command", name=quote(args[0]))
        raise _misuse(START, cause, get_close_matches(first, known))


def _invoke(command: Command, args: list[str]) -> None:
    flags = args[: args.index("--")] if "--" in args else args
    if {"--help", "-h"} & set(map(str.lower, flags)):
        output.show(help_page(command, [] if command.name else list(commands())))
        return
    with _parse(command, args) as context:
        command.invoke(context)


def _parse(command: Command, args: list[str]) -> click.Context:
    """Parse with Click, and translate its errors. It checks no values, so it has no others."""
    try:
        context = command.make_context(
            "foxapple", args, token_normalize_func=str.lower, allow_extra_args=True
        )
    except click.NoSuchOption as error:
        cause = Message.of("cli.usage.option", flag=quote(error.option_name))
        raise _misuse(command, cause, error.possibilities or ()) from None
    except click.BadOptionUsage as error:
        flag = error.option_name
        switch = any(o.is_flag and flag in (*o.opts, *o.secondary_opts) for o in command.options)
        cause = Message.of("cli.usage.spare" if switch else "cli.usage.value", flag=flag)
        raise _misuse(command, cause) from None
    except click.MissingParameter as error:
        assert isinstance(error.param, Argument | Option)
        raise _misuse(command, Message.of("cli.usage.missing", name=label(error.param))) from None
    if context.args:
        raise _misuse(command, Message.of("cli.usage.extra", text=quote(context.args[0])))
    return context


def _misuse(command: Command, cause: Message, guesses: Sequence[str] = ()) -> OptionError:
    if guesses:
        return OptionError("cli.usage.guess", cause=cause, guess=guesses[0])
    return OptionError("cli.usage.see", cause=cause, command=f"foxapple {command.name}".strip())
