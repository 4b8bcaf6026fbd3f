"""Finds the bot that a name means: one of ours, or a user's class in a file or a module."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from foxapple.core.errors import OptionError, quote
from foxapple.core.game import Bot
from foxapple.core.parsing import tidy
from foxapple.games import GAMES
from foxapple.locales import Message

Factory: TypeAlias = Callable[..., Bot]
Entrant: TypeAlias = str | Factory
"""One of our bots' names, ``file.py:Class``, ``module:Class``, or the class itself."""

_OURS = str(Path(__file__).parents[1])


@dataclass(frozen=True)
class BotSource:
    """Where a user's class is. The `path` is absolute, since a bot may change directory."""

    source: str
    path: Path | None
    name: str

    def load(self) -> Factory:
        """Run the file or import the module, and return the class; raises `OptionError`."""
        try:
            module = _load_file(self.path) if self.path else importlib.import_module(self.source)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self.fault(describe(error)) from error
        factory: Factory | None = getattr(module, self.name, None)
        cannot_move = inspect.isclass(factory) and not hasattr(factory, "move")
        if not callable(factory) or cannot_move:
            raise OptionError("cli.bot.no-class", name=quote(self.name)).at(self.source)
        return factory

    def fault(self, cause: Message) -> OptionError:
        return OptionError("cli.bot.unloadable", cause=cause).at(self.source)


def built_in_bots() -> tuple[str, ...]:
    """Return the names of every game's own bots."""
    return tuple(dict.fromkeys(name for game in GAMES.values() for name in game.bots))


def label(entrant: Entrant) -> str:
    """Return the name that reports and records give a bot."""
    if not isinstance(entrant, str):
        return str(getattr(entrant, "__name__", type(entrant).__name__))
    return tidy(entrant) if tidy(entrant) in built_in_bots() else entrant.strip()


def locate(entrant: Entrant, folder: Path, known: tuple[str, ...]) -> BotSource | Factory | None:
    """Find a user's bot without running it, or return None for ours; raises `OptionError`."""
    if not isinstance(entrant, str):
        return entrant
    spec = label(entrant)
    if spec in known:
        return None
    source, _, name = (f"{spec}:Bot" if spec.lower().endswith(".py") else spec).rpartition(":")
    if not source:
        raise OptionError("cli.bot.unknown", name=quote(spec), known=known)
    path = folder / os.path.expanduser(source) if source.lower().endswith(".py") else None
    if path and not path.is_file():
        raise OptionError("cli.file.missing").at(printable(source))
    return BotSource(printable(source), path, name)


def describe(error: BaseException) -> Message:
    """Return an exception in one line, with the innermost place in the bot's own code."""
    text = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())[:300]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OURS, "<", str(Path(importlib.__file__).parents[1])))
    ]
    if not frames:
        return Message.of("cli.bot.raised", error=printable(text))
    file, line = Path(frames[-1].filename).name, frames[-1].lineno or 0
    return Message.of("cli.bot.raised-at", error=printable(text), file=printable(file), line=line)


def printable(text: str) -> str:
    """Return `text` without the control codes that could steer a terminal."""
    return "".join(char if char.isprintable() else "\ufffd" for char in text)


@cache
def _load_file(path: Path) -> ModuleType:
    """Run a bot's file once. Like a script, it can import the files beside it."""
    name = f"_foxapple_bot_{len(sys.modules)}"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))  # no .pyc
    return module
