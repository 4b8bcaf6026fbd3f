"""A bot at the table for one game, held to its legal moves and reported when it fails."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeAlias

from foxapple.core.errors import FoxappleError, IllegalMoveError, quote
from foxapple.core.game import Bot
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.core.state import State
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.matches.entrants import (
    BotSource,
    Entrant,
    Factory,
    describe,
    label,
    locate,
    printable,
)


class BotError(FoxappleError):
    """A bot failed to give a legal move. `record` ends where `seat` was asked to move."""

    record: Record
    seat: Seat
    seed: int


class Turn(NamedTuple):
    """A move that a bot is asked for. It leaves out the record's states, to be cheap to send."""

    bot: str
    seat: Seat
    seed: int
    start: State
    moves: tuple[str, ...]
    names: Mapping[Seat, str]
    place: Message | None

    def fault(self, cause: Message) -> BotError:
        bot, number = printable(self.bot), len(self.moves) + 1
        error = BotError("cli.bot.fault", bot=bot, seat=self.seat, number=number, cause=cause)
        error.record = Record(self.start, self.moves, names=self.names)
        error.seat, error.seed = self.seat, self.seed
        return error.at(self.place) if self.place else error


BotCall: TypeAlias = BotSource | Turn
"""A run of a user's code: loading its file, or asking it for a move."""
Watch: TypeAlias = Callable[[BotCall | None], None]
"""Is told when a call begins, and is given None when it has ended."""


def unwatched(call: BotCall | None) -> None:
    """Watch nothing, for a bot that runs in the caller's own process."""


class Entry:
    """An entrant that has been found, with a file's name taken from `folder`, or among `known`.

    A user's code is not run until `load`.
    """

    def __init__(self, entrant: Entrant, folder: Path, known: tuple[str, ...]) -> None:
        self.name, self._found = label(entrant), locate(entrant, folder, known)

    @property
    def built_in(self) -> bool:
        return self._found is None

    def load(self, watch: Watch = unwatched) -> Factory | None:
        """Return what makes a user's bot, or None for one of ours; raises `OptionError`."""
        if not isinstance(self._found, BotSource):
            return self._found
        watch(self._found)
        factory = self._found.load()
        watch(None)
        return factory


class Player:
    """A fresh bot for one game. `place` names that game in the report of a fault."""

    def __init__(
        self, entry: Entry, seed: int, watch: Watch = unwatched, place: Message | None = None
    ) -> None:
        self.name, self._seed, self._watch, self._place = entry.name, seed, watch, place
        self._factory = entry.load(watch)
        self._bot: Bot | None = None

    def move(self, record: Record, seat: Seat) -> str:
        """Return the bot's move in the record's last state; raises `BotError`."""
        view = record.state.view(seat)
        if self._factory is None:
            self._bot = self._bot or get_game(record.game).make_bot(self.name, self._seed)
            return self._bot.move(view)
        game = (record.start, record.moves, record.names, self._place)
        turn = Turn(self.name, seat, self._seed, *game)
        self._watch(turn)
        try:
            with _seeded(f"{self._seed} {len(record.moves)}"):
                answer: object = self._own_bot(self._factory).move(view)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise turn.fault(describe(error)) from error
        self._watch(None)
        if not isinstance(answer, str):
            value = quote(repr(answer))
            raise turn.fault(Message.of("cli.bot.no-move", value=value, move=view.legal[0]))
        try:
            move = record.state.normalise(answer)
            if move in view.legal:
                return move
            if record.state.mover(move) == seat:
                record.state.play(move)  # for the rules' own reason
            raise IllegalMoveError("cli.bot.unlisted")
        except FoxappleError as error:
            cause = Message.of("cli.bot.illegal", move=quote(answer), cause=error.message)
            raise turn.fault(cause) from None

    def _own_bot(self, factory: Factory) -> Bot:
        if self._bot is None:
            self._bot = factory(seed=self._seed) if _takes_seed(factory) else factory()
        return self._bot


def _takes_seed(factory: Factory) -> bool:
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
