"""The page's routes about a visitor: who they are, their games and their preferences."""

from __future__ import annotations

import json
import re
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Query, Response
from fastapi.responses import JSONResponse

from foxapple.tables.keys import ID_PATTERN, new_secret
from foxapple.tables.setup import MAX_NAME
from foxapple.web.caller import COOKIE, Who

router = APIRouter(prefix="/api")

Name = Annotated[str, Path(pattern=r"^[A-Za-z0-9._-]{1,64}$")]
_COOKIE_SECONDS = 400 * 86_400  # as long as browsers allow; each visit renews it


@router.get("/hello")
def hello(who: Who) -> JSONResponse:
    """A cookie, unlike the page's storage, is still there when the port has changed."""
    reach, visitor = who.site.reach, who.visitor
    secret = visitor.secret if visitor else ""
    if not re.fullmatch(r"[!-~]{1,200}", secret):
        secret = new_secret()
    address = reach.public_url or reach.network_url()
    response = JSONResponse(
        {
            "shared": address is not None,
            "address": address or f"http://{who.connection.headers['host']}",
            "visitor": secret,
            "limits": asdict(who.site.limits) | {"name": MAX_NAME},
        }
    )
    secure = who.connection.url.scheme == "https"
    response.set_cookie(
        COOKIE, secret, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="strict"
    )
    return response


@router.get("/tables")
def list_tables(
    who: Who, before: Annotated[float | None, Query(allow_inf_nan=False)] = None
) -> JSONResponse:
    if (visitor := who.visitor) is None:
        return JSONResponse({"tables": [], "best": []})
    tables, best = who.tables.games(visitor, before), who.tables.visitors.best_scores(visitor)
    return JSONResponse({"tables": tables, "best": best})


@router.delete("/tables/{id}")
def forget_table(id: str, who: Who) -> JSONResponse:
    visitor = who.known_visitor()
    if ID_PATTERN.fullmatch(id):
        who.tables.visitors.forget(visitor, id)
    return JSONResponse({})


@router.get("/preferences/{name}")
def read_preference(name: Name, who: Who) -> Response:
    return _any_json(who.visitor and who.tables.visitors.preference(who.known_visitor(), name))


@router.put("/preferences/{name}")
def write_preference(name: Name, who: Who, value: Annotated[Any, Body()] = None) -> Response:
    who.tables.visitors.set_preference(who.known_visitor(), name, value)
    return _any_json(value)


def _any_json(value: object) -> Response:
    """Escaped to ASCII, since a visitor's text may hold half a character."""
    return Response(json.dumps(value), media_type="application/json")
