"""The players of a match: our bots by name, and anyone's own class."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from foxapple.core.errors import FoxappleError, IllegalMoveError, OptionError, quote
from foxapple.core.game import BOTS, Bot, Game
from foxapple.core.parsing import tidy
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.locales import Message

Entrant: TypeAlias = str | Callable[..., Bot]
"""One of our bots' names, ``file.py:Class``, ``module:Class``, or the class itself."""

_OURS = str(Path(__file__).parents[1])


class BotError(FoxappleError):
    """A bot raised, or gave no legal move. `record` ends where `seat` was asked to move."""

    record: Record
    seat: Seat
    seed: int


class Player:
    """A fresh bot for one game, held to its own legal moves."""

    def __init__(self, game: Game, entrant: Entrant, seed: int) -> None:
        self.name, self._seed = label(entrant), seed
        self._bot: Bot | None = None
        self._factory = find(entrant)
        if self._factory is None:
            self._bot = game.make_bot(self.name, seed)

    def move(self, record: Record, seat: Seat) -> str:
        """The bot's move in the record's last state; raises `BotError`."""
        view = record.state.view(seat)
        if self._factory is None and self._bot:
            return self._bot.move(view)
        try:
            with _seeded(f"{self._seed} {len(record.moves)}"):
                answer: object = self._own_bot().move(view)
        except (Exception, SystemExit) as error:
            raise self._fault(record, seat, describe(error)) from error
        if not isinstance(answer, str):
            cause = Message.of("cli.bot.no-move", value=quote(repr(answer)), move=view.legal[0])
            raise self._fault(record, seat, cause)
        try:
            move = record.state.normalise(answer)
            if move in view.legal:
                return move
            if record.state.mover(move) == seat:
                record.state.play(move)  # for the rules' own reason
            raise IllegalMoveError("cli.bot.unlisted")
        except FoxappleError as error:
            cause = Message.of("cli.bot.illegal", move=quote(answer), cause=error.message)
            raise self._fault(record, seat, cause) from None

    def _own_bot(self) -> Bot:
        if self._bot is None:
            assert self._factory is not None
            self._bot = self._factory(
                **({"seed": self._seed} if _takes_seed(self._factory) else {})
            )
        return self._bot

    def _fault(self, record: Record, seat: Seat, cause: Message) -> BotError:
        number = len(record.moves) + 1
        error = BotError("cli.bot.fault", bot=self.name, seat=seat, number=number, cause=cause)
        error.record, error.seat, error.seed = record, seat, self._seed
        return error


def label(entrant: Entrant) -> str:
    if not isinstance(entrant, str):
        return str(getattr(entrant, "__name__", type(entrant).__name__))
    return tidy(entrant) if tidy(entrant) in BOTS else entrant.strip()


def find(entrant: Entrant) -> Callable[..., Bot] | None:
    """What makes this bot, or none for one of ours; raises `OptionError`."""
    if not isinstance(entrant, str):
        return entrant
    spec = label(entrant)
    if spec in BOTS:
        return None
    source, _, name = (f"{spec}:Bot" if spec.lower().endswith(".py") else spec).rpartition(":")
    if not source:
        raise OptionError("cli.bot.unknown", name=quote(spec), known=BOTS)
    path = Path(os.path.expanduser(source)).absolute() if source.lower().endswith(".py") else None
    if path and not path.is_file():
        raise OptionError("cli.file.missing").at(source)
    try:
        module = _load_file(path) if path else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise OptionError("cli.bot.unloadable", cause=describe(error)).at(source) from error
    factory: Any = getattr(module, name, None)
    if not callable(factory) or (inspect.isclass(factory) and not hasattr(factory, "move")):
        raise OptionError("cli.bot.no-class", name=quote(name)).at(source)
    found: Callable[..., Bot] = factory
    return found


def describe(error: BaseException) -> Message:
    """An exception in one line, with the innermost place in the bot's own code."""
    text = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())[:300]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OURS, "<", str(Path(importlib.__file__).parents[1])))
    ]
    if not frames:
        return Message.of("cli.bot.raised", error=text)
    file, line = Path(frames[-1].filename).name, frames[-1].lineno or 0
    return Message.of("cli.bot.raised-at", error=text, file=file, line=line)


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


def _takes_seed(factory: Callable[..., Bot]) -> bool:
    try:
        return "seed" in inspect.signature(factory).parameters
    except ValueError:  # an extension type has no signature
        return False


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """Seed the `random` module for one move, so that a bot that uses it is repeatable too."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
