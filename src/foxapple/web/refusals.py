"""Errors as HTTP answers: a status, the cause as data for the page, and the cause in English."""

from __future__ import annotations

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from foxapple.core.errors import FoxappleError, quote
from foxapple.core.parsing import Json
from foxapple.locales import Message
from foxapple.tables import errors

log = logging.getLogger("foxapple")

_STATUS = {
    errors.NoSeatError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.BusyError: 429,
    errors.StorageError: 503,
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "2"},
    503: {"Retry-After": "2"},
}


def status_of(error: FoxappleError) -> int:
    """Whatever the rules or a reader refuse is 422."""
    return next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)


def refusal_json(message: Message) -> Json:
    return {"error": message.to_json(), "detail": message.text()}


def refusal(status: int, message: Message) -> JSONResponse:
    return JSONResponse(refusal_json(message), status, _HEADERS.get(status))


def install(app: FastAPI) -> None:
    @app.exception_handler(FoxappleError)
    async def refused(request: Request, error: FoxappleError) -> JSONResponse:
        if isinstance(error, errors.StorageError):
            # The driver's words only: SQLAlchemy's would quote the row, hidden cards and all.
            log.warning("%s %s", error, getattr(error.__cause__, "orig", ""))
        return refusal(status_of(error), error.message)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        problem = error.errors()[0]
        if len(problem["loc"]) < 2:
            return refusal(422, Message.of("error.http.body"))
        key = "error.field.missing" if problem["type"] == "missing" else "error.http.field"
        return refusal(422, Message.of(key, name=quote(str(problem["loc"][1]))))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        key = {404: "missing", 405: "method"}.get(error.status_code, "body")
        response = refusal(error.status_code, Message.of(f"error.http.{key}"))
        response.headers.update(error.headers or {})
        return response
