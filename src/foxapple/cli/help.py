"""Help pages in the user's language. A parameter's `help` is a key of the catalogue."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from foxapple.cli.output import words
from foxapple.locales import Message

EXAMPLES = {
    "start": ["--share", "play apples", "play --help"],
    "serve": ["serve --port 8080 --db sqlite:///games.db"],
    "play": ["play apples --dog --bot expert", "play duet --level gentle", "play --resume"],
    "replay": ["replay game.json --steps"],
    "hint": ["hint game.json --bot medium"],
    "review": ["review game.json"],
    "solve": ["solve positions.txt --all-moves --jobs 2"],
    "match": ["match apples --bots mybot.py:Bot,expert --games 100 --duplicate"],
    "print": ["print apples --paper letter -o apples.pdf"],
    "prune": ["prune --days 365"],
}
_COLUMN = 26


def page(name: str, params: Sequence[Any], commands: Iterable[str]) -> str:
    arguments = [param for param in params if param.param_type_name == "argument"]
    options = [param for param in params if param not in arguments]
    usage = [name or _say("command"), *map(label, arguments), _say("options")]
    topic = name or "start"
    sections = {
        "commands": [(command, _say(f"{command}.about")) for command in commands],
        "arguments": [(label(param), _say(param.help)) for param in arguments],
        "flags": [(label(param), _say(param.help)) for param in options]
        + [("--lang en|ru|uk", _say("lang")), ("-h, --help", _say("help"))]
        + [("--version", _say("version"))] * (not name),
    }
    width = min(max(shutil.get_terminal_size().columns, 50), 100) - 1
    lines = [f"{_say('usage')} foxapple {' '.join(usage)}", ""]
    lines += textwrap.wrap(_say(f"{topic}.about"), width)
    for title, rows in sections.items():
        lines += ["", _say(title)] * bool(rows)
        for term, text in rows:
            lines += _entry(term, text, width)
    examples = [f"  foxapple {example}" for example in EXAMPLES[topic]]
    return "\n".join([*lines, "", _say("examples"), *examples])


def label(param: Any) -> str:
    """A parameter as it is typed, such as ``--seed N``."""
    if param.param_type_name == "argument":
        return str(param.metavar)
    flags = ", ".join(sorted([*param.opts, *param.secondary_opts], key=len))
    return flags if param.is_flag else f"{flags} {param.metavar}"


def _entry(term: str, text: str, width: int) -> list[str]:
    lines = [" " * _COLUMN + line for line in textwrap.wrap(text, width - _COLUMN)]
    if len(term) + 4 > _COLUMN:
        return [f"  {term}", *lines]
    return [f"  {term}".ljust(_COLUMN) + lines[0].lstrip(), *lines[1:]]


def _say(key: str) -> str:
    return words(Message.of(f"cli.help.{key}"))
