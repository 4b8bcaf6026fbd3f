"""The page's routes at a table: consent, coaching, phrases and looking back."""

from __future__ import annotations

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from foxapple.tables.errors import ForbiddenError
from foxapple.web import models
from foxapple.web.caller import Who
from foxapple.web.public import SEATED, shown
from foxapple.web.study import steps_json

router = APIRouter(prefix="/api/tables/{id}")


@router.post("/invite", openapi_extra=SEATED)
def reissue_invite(id: str, who: Who) -> Response:
    return JSONResponse({"invite": who.tables.reinvite(id, who.token)})


@router.post("/claim", openapi_extra=SEATED)
def claim_seat(id: str, who: Who) -> Response:
    return shown(who.tables.claim(id, who.token or "", who.known_visitor()), who)


@router.post("/ready", openapi_extra=SEATED)
def get_ready(id: str, who: Who) -> Response:
    return shown(who.tables.ready(id, who.token), who)


@router.post("/undo", openapi_extra=SEATED)
def undo(id: str, who: Who) -> Response:
    return shown(who.tables.undo(id, who.token), who)


@router.post("/resign", openapi_extra=SEATED)
def resign(id: str, who: Who) -> Response:
    return shown(who.tables.resign(id, who.token), who)


@router.post("/rematch", openapi_extra=SEATED)
def rematch(id: str, who: Who, body: models.Rematch | None = None) -> Response:
    who.spend(who.site.new_tables)
    return shown(who.tables.rematch(id, who.token, bool(body and body.same_deal)), who)


@router.post("/coach", openapi_extra=SEATED)
def choose_coaching(id: str, body: models.Coach, who: Who) -> Response:
    return shown(who.tables.coach(id, who.token, body.seats), who)


@router.post("/answer", openapi_extra=SEATED)
def answer_offer(id: str, body: models.Answer, who: Who) -> Response:
    return shown(who.tables.answer(id, who.token, body.accept), who)


@router.post("/say", openapi_extra=SEATED)
def say_phrase(id: str, body: models.Phrase, who: Who) -> Response:
    table = who.tables.get(id)
    seat = table.seat_of(who.token)
    if body.phrase not in table.talk:
        raise ForbiddenError("error.table.phrase")
    who.site.phrases.spend(f"{id} {seat}")
    who.site.hub.say(id, seat, body.phrase)
    return JSONResponse({"seat": seat, "phrase": body.phrase})


@router.post("/hint", openapi_extra=SEATED)
def give_hint(id: str, who: Who) -> Response:
    return JSONResponse(who.tables.hint(id, who.token).to_json())


@router.get("/review")
def review_game(id: str, who: Who) -> Response:
    return JSONResponse({"verdicts": [verdict.to_json() for verdict in who.tables.review(id)]})


@router.get("/steps")
def list_steps(id: str, who: Who) -> Response:
    return JSONResponse(steps_json(who.tables.get(id).finished_record()))
