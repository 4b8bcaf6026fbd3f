"""Answers the page's requests, and takes bots' turns, one at a time."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cached_property
from urllib.parse import parse_qsl, unquote

import msgspec

from foxapple.core.errors import FoxappleError, StorageError
from foxapple.core.keys import digest
from foxapple.core.parsing import read_json
from foxapple.core.seats import read_seat
from foxapple.locales import Message
from foxapple.operations.caller import Caller
from foxapple.operations.refusals import refusal_json, status_of
from foxapple.operations.registry import find
from foxapple.play.bots import QUICK_BOTS
from foxapple.play.service import Tables
from foxapple.players.identity import players_of
from foxapple.profiles import sync
from foxapple.profiles.entries import checked
from foxapple.scheduler import Asker, asking
from foxapple.tables.holders import Identity

log = logging.getLogger("foxapple")

_SECRET = "device-0"
"""The file is this device's alone, so its secret need not be one, and cannot be lost."""


class Host:
    """The tables in the SQLite file at `path`. Each answer is JSON with a status and a body.

    A search calls `wanted` between its slices, and stops when that returns false.
    """

    def __init__(self, path: str, wanted: Callable[[], bool] = lambda: True) -> None:
        self._path = path
        self._asker = Asker(waiting=wanted)
        self._warm: set[str] = set()

    @cached_property
    def tables(self) -> Tables:
        return Tables(f"sqlite:///{self._path}")

    def close(self) -> None:
        """Forget all that was read, before the file is replaced. The next request opens it."""
        if tables := vars(self).pop("tables", None):
            tables.database.close()

    def request(
        self, method: str, address: str, player: str = "", seat: str = "", body: str = ""
    ) -> str:
        """Perform the operation at an address under ``api/``, for one of this device's players."""

        def perform() -> object:
            path, _, query = address.partition("?")
            operation, arguments = find(method, unquote(path))
            fields = dict(parse_qsl(query, keep_blank_values=True))
            data = read_json(body.encode()) if body else None
            who = Identity(digest(_SECRET), player, read_seat(seat) if seat else None)
            caller = Caller(self.tables, who if player else Identity(), _SECRET)
            return operation.perform(caller, arguments, fields, data)

        return self._answer(perform)

    def players(self) -> str:
        """Return the ids of the file's database and of the players that it holds."""

        def read() -> object:
            database = self.tables.database
            with database.read() as connection:
                held = players_of(connection, digest(_SECRET))
            return {"database": database.facts["id"], "players": held}

        return self._answer(read)

    def upload(self, label: str) -> str:
        """Return the body of a ``POST sync`` to the server."""
        return self._answer(lambda: sync.upload(self.tables, digest(_SECRET), label))

    def download(self, text: str) -> str:
        """Take in the server's answer to that. The body tells whether to go round again."""

        def take() -> bool:
            message = checked("sync", msgspec.json.decode(text), sync.Download)
            return sync.download(self.tables, digest(_SECRET), message)

        return self._answer(take)

    def bot_turn(self, id: str) -> str:
        """Make one bot's move at a table. The body tells whether one was due."""

        def move() -> bool:
            if due := self.tables.get(id).bot_to_act is not None:
                self.tables.scheduler.run(lambda: self.tables.bot_move(id))
            return due

        return self._answer(move)

    def warm_up(self, id: str) -> str:
        """Load the kernels that a table's bot will need, while the person thinks."""

        def load() -> None:
            table = self.tables.get(id)
            if (
                table.bots
                and table.terms.partner not in QUICK_BOTS
                and table.game.name not in self._warm
            ):
                self._warm.add(table.game.name)
                table.game.warm_up()

        return self._answer(load)

    def _answer(self, work: Callable[[], object]) -> str:
        try:
            with asking(self._asker):
                return msgspec.json.encode({"status": 200, "body": work()}).decode()
        except FoxappleError as error:
            status, message = status_of(error), _reworded(error)
        except Exception:
            log.exception("A request failed")
            status, message = 500, Message.of("page.error.unexpected")
        return msgspec.json.encode({"status": status, "body": refusal_json(message)}).decode()


def _reworded(error: FoxappleError) -> Message:
    """A server's advice about a newer database names a file and a flag, which mean nothing here."""
    newer = isinstance(error, StorageError) and error.message.key == "error.storage.newer"
    return Message.of("page.device.newer") if newer else error.message
