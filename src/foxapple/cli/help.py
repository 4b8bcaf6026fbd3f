"""Help pages in the user's language."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence

from foxapple.cli.command import Command, label
from foxapple.cli.output import words
from foxapple.games import GAMES
from foxapple.locales import Message, catalogue

_COLUMN = 26


def help_page(command: Command, subcommands: Sequence[str]) -> str:
    """Return a command's help. The nameless command lists the others, as its `subcommands`."""
    name = command.name
    usage = [name or _say("command"), *map(label, command.arguments), _say("options")]
    sections = {
        "commands": [(other, _say(f"{other}.about")) for other in subcommands],
        "arguments": [(label(param), _say(param.key)) for param in command.arguments],
        "flags": [(label(param), _say(param.key)) for param in command.options]
        + [("--lang en|ru|uk", _say("lang")), ("-h, --help", _say("help"))]
        + [("--version", _say("version"))] * (not name),
    }
    width = min(max(shutil.get_terminal_size().columns, 50), 100) - 1
    lines = [f"{_say('usage')} foxapple {' '.join(usage)}", ""]
    lines += textwrap.wrap(_say(f"{name or 'start'}.about"), width)
    for title, rows in sections.items():
        lines += ["", _say(title)] * bool(rows)
        for term, text in rows:
            lines += _entry(term, text, width)
    examples = [f"  foxapple {example}" for example in command.examples]
    return "\n".join([*lines, "", _say("examples"), *examples])


def _entry(term: str, text: str, width: int) -> list[str]:
    wrapped = textwrap.wrap(text, width - _COLUMN, break_on_hyphens=False)
    lines = [" " * _COLUMN + line for line in wrapped]
    if len(term) + 4 > _COLUMN:
        return [f"  {term}", *lines]
    return [f"  {term}".ljust(_COLUMN) + lines[0].lstrip(), *lines[1:]]


def _say(topic: str) -> str:
    """Return the help on `topic`, followed by whatever each game adds to it."""
    key, titles = f"cli.help.{topic}", tuple(Message.of(f"game.{name}") for name in GAMES)
    added = [f"{key}.{name}" for name in GAMES if f"{key}.{name}" in catalogue("en")]
    return " ".join(words(Message.of(part, games=titles)) for part in (key, *added))
