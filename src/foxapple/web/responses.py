"""JSON answers, and errors as such answers."""

from __future__ import annotations

import logging
from collections.abc import Mapping

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response

from foxapple.core.errors import FoxappleError, StorageError
from foxapple.locales import Message
from foxapple.operations.refusals import refusal_json, status_of

log = logging.getLogger("foxapple")

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "2"},
    503: {"Retry-After": "2"},
}


class RefusedError(Exception):
    """A request that HTTP itself turns away, before any operation sees it."""

    def __init__(self, status: int, message: Message) -> None:
        self.status, self.message = status, message


def json_response(
    data: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(msgspec.json.encode(data), status, headers, "application/json")


def refusal(status: int, message: Message) -> Response:
    return json_response(refusal_json(message), status, _HEADERS.get(status))


def explain(error: Exception) -> Response:
    """Answer with the cause of any of `EXPLAINED`."""
    if isinstance(error, RefusedError):
        return refusal(error.status, error.message)
    if isinstance(error, HTTPException):
        key = "error.http.method" if error.status_code == 405 else "error.http.missing"
        return json_response(refusal_json(Message.of(key)), error.status_code, error.headers)
    assert isinstance(error, FoxappleError)
    if isinstance(error, StorageError):
        # The driver's words only: SQLAlchemy's would quote the row, hidden cards and all.
        unexplained = error.message.key == "error.storage.lost"
        log.warning("%s %s", error, getattr(error.__cause__, "orig", "") if unexplained else "")
    return refusal(status_of(error), error.message)


EXPLAINED = (FoxappleError, RefusedError, HTTPException)
