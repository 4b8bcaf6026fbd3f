"""The errors for bad input. Each holds its cause as data, to be said in any language."""

from __future__ import annotations

import json
from typing import Self

from foxapple.locales import Message, Param


class FoxappleError(ValueError):
    """Bad input of any kind. ``str(error)`` names the place and the cause in English."""

    def __init__(self, key: str, /, **params: Param) -> None:
        super().__init__(key)
        self.message = Message(key, params)

    def at(self, place: Message | str) -> Self:
        """Put a place, such as a file's name or a move's number, in front of the cause."""
        self.message = Message.of("error.at", place=place, cause=self.message)
        return self

    def text(self, lang: str = "en") -> str:
        return self.message.text(lang)

    def __str__(self) -> str:
        return self.text()


class NotationError(FoxappleError):
    """Text that is not a move, a card or a position."""


class IllegalMoveError(FoxappleError):
    """A well-formed move that the rules do not allow now."""


class RecordError(FoxappleError):
    """A file that is not a whole record, or cannot be read at all."""


class OptionError(FoxappleError):
    """An option, a board or a name that the game does not know or accept."""


class NotFoundError(FoxappleError):
    """There is no such table, player or address."""


class NoSeatError(FoxappleError):
    """The caller's token or device is missing, signed out, or opens no seat at this table."""


class ForbiddenError(FoxappleError):
    """The caller may not do or see this."""


class ConflictError(FoxappleError):
    """The table has moved on, or is not at the point where this can be done."""


class BusyError(FoxappleError):
    """A stated limit has been reached; the same request may work later."""


class StorageError(FoxappleError):
    """The database cannot be used. Nothing has been half saved."""


def quote(value: object) -> str:
    """Return someone's input, shortened and without control characters, to repeat in an error."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=repr)
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:40])
    return shown + "…" * (len(text) > 40)
