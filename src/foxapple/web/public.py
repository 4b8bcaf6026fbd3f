"""The public routes: all that a bot needs. Scripts rely on their names, fields and statuses."""

from __future__ import annotations

from functools import partial
from typing import Any

from anyio.to_thread import run_sync
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from foxapple.core.parsing import Json
from foxapple.tables import Seating, Setup, Table
from foxapple.web import models
from foxapple.web.caller import Caller, Who
from foxapple.web.views import view_text

router = APIRouter()

SEATED: Json = {"security": [{"seat": []}]}
_ANYONE: Json = {"security": [{"seat": []}, {}]}


def _answers(model: type, success: str, **refusals: str) -> dict[int | str, dict[str, Any]]:
    """For the description. A refusal's status is written as ``s404``."""
    answers: dict[int | str, dict[str, Any]] = {200: {"model": model, "description": success}}
    for name, text in refusals.items():
        answers[int(name[1:])] = {"model": models.Refusal, "description": text}
    return answers


def shown(table: Table, who: Caller) -> Response:
    """The table as the caller may see it."""
    seat = None if (token := who.token) is None else table.seat_of(token)
    return Response(view_text(table, seat), media_type="application/json")


def _seated(seating: Seating) -> JSONResponse:
    data: Json = {"id": seating.id, "seat": seating.seat, "token": seating.token}
    if seating.invite:
        data["invite"] = seating.invite
    if len(seating.tokens) > 1:
        data["tokens"] = seating.tokens
    return JSONResponse(data)


@router.post(
    "/api/tables",
    responses=_answers(models.Seating, "The table is saved.", s422="An unknown game or option."),
)
def create_table(body: models.NewTable, who: Who) -> JSONResponse:
    """Start one game, with a bot, with a friend, or for two people at one screen."""
    who.spend(who.site.new_tables)
    choices: Json = body.model_dump(exclude_none=True)
    choices["first"] = body.first  # the one field where null is not the default
    return _seated(who.tables.create(Setup(**choices), who.visitor))


@router.post(
    "/api/tables/{id}/join",
    responses=_answers(
        models.Seating,
        "The seat is yours.",
        s403="The invite is wrong, replaced or used.",
        s404="No such table.",
        s422="A malformed request.",
    ),
)
def join_table(id: str, body: models.Join, who: Who) -> JSONResponse:
    """Take the free seat. An invite works once."""
    return _seated(who.tables.join(id, body.invite, body.name, who.visitor))


@router.get(
    "/api/tables/{id}",
    responses=_answers(models.View, "The view.", s401="A wrong token.", s404="No such table."),
    openapi_extra=_ANYONE,
)
def read_view(id: str, who: Who) -> Response:
    """What the token's seat may know; without a token, what a spectator may."""
    return shown(who.tables.get(id), who)


@router.post(
    "/api/tables/{id}/moves",
    responses=_answers(
        models.View,
        "The new view. The move is on disk.",
        s401="No token of this table.",
        s403="The move is the other seat's.",
        s404="No such table.",
        s409="The version is stale: read the view again.",
        s422="The move is malformed or illegal.",
    ),
    openapi_extra=SEATED,
)
async def make_move(id: str, body: models.Move, who: Who) -> Response:
    """Play a move. A bot's reply follows as a later version. Two gifts may name one version."""
    move = partial(who.tables.move, id, who.token, body.move, body.version)
    return shown(await run_sync(move, limiter=who.site.movers), who)


@router.get(
    "/api/tables/{id}/record",
    responses=_answers(
        models.Record, "The record.", s403="It would show something hidden.", s404="No such table."
    ),
)
def read_record(id: str, who: Who) -> JSONResponse:
    """The game as a file: the Duet's once it is over, a long orchard's once its row is chosen."""
    return JSONResponse(who.tables.get(id).export().to_json())


@router.get("/healthz", response_description="The server and its database answer.")
def check_health(who: Who) -> JSONResponse:
    """For a load balancer or a start-up script."""
    who.tables.store.check()
    return JSONResponse({"ok": True})
