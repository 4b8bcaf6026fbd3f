"""A refusal as the page gets it: a status, the cause as data, and the cause in English."""

from __future__ import annotations

from typing import TypedDict

from foxapple.core import errors
from foxapple.core.errors import FoxappleError
from foxapple.locales import Message, MessageJson

_STATUS = {
    errors.NoSeatError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.BusyError: 429,
    errors.StorageError: 503,
}


class RefusalJson(TypedDict):
    error: MessageJson
    detail: str


def status_of(error: FoxappleError) -> int:
    """Return the HTTP status of a refusal. Whatever the rules or a reader refuse is 422."""
    return next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)


def refusal_json(message: Message) -> RefusalJson:
    return {"error": message.to_json(), "detail": message.text()}
