"""The page's routes that need no table: analysis, puzzles, options, QR codes and paper."""

from __future__ import annotations

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from foxapple.core.errors import IllegalMoveError
from foxapple.core.parsing import Json, read_choice
from foxapple.core.record import Record
from foxapple.core.seats import read_seat
from foxapple.games import GAMES, get_game, read_record
from foxapple.tables.setup import read_date
from foxapple.web import models
from foxapple.web.caller import Who

router = APIRouter(prefix="/api")

_QUIET_ZONE = 4


def steps_json(record: Record) -> Json:
    steps = [state.open_view().to_json() for state in record.states]
    return {"record": record.to_json(), "steps": steps}


@router.post("/study/steps")
def study_steps(body: models.Study, who: Who) -> JSONResponse:
    return JSONResponse(steps_json(read_record(body.record)))


@router.post("/study/hint")
def study_hint(body: models.Study, who: Who) -> JSONResponse:
    state = read_record(body.record).state
    if state.result:
        raise IllegalMoveError("error.move.over")
    seat = read_seat(body.seat or state.to_act[0])
    if seat not in state.to_act:
        raise IllegalMoveError("error.move.turn")
    hint = who.tables.hints.run(lambda: get_game(state.game).hint(state.view(seat), 0), who.address)
    return JSONResponse(hint.to_json())


@router.get("/puzzles/daily")
def read_daily_puzzle(who: Who, date: str | None = None) -> JSONResponse:
    from foxapple.apples.puzzles import daily_puzzle

    day = read_date(date)
    return JSONResponse(who.tables.chores.run(lambda: daily_puzzle(day), who.address).to_json())


@router.get("/puzzles/{grade}/{number}")
def read_puzzle(grade: int, number: int, who: Who) -> JSONResponse:
    from foxapple.apples.puzzles import make_puzzle

    puzzle = who.tables.chores.run(lambda: make_puzzle(grade, number), who.address)
    return JSONResponse(puzzle.to_json())


@router.post("/options")
def check_options(body: models.Options, who: Who) -> JSONResponse:
    return JSONResponse({"options": get_game(body.game).read_options(body.options)})


@router.get("/games")
def list_games() -> JSONResponse:
    return JSONResponse({name: game.facts() for name, game in GAMES.items()})


@router.post("/qr")
def draw_qr_code(body: models.Text, who: Who) -> JSONResponse:
    """The dark squares as a path to fill, in a box of `size` that includes the blank margin."""
    import segno

    rows = list(segno.make_qr(body.text, error="m").matrix_iter(border=_QUIET_ZONE))
    squares = [(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark]
    return JSONResponse(
        {"size": len(rows), "path": "".join(f"M{x} {y}h1v1h-1z" for x, y in squares)}
    )


@router.get(
    "/print/{sheet}", response_class=Response, responses={200: {"content": {"application/pdf": {}}}}
)
def print_sheet(
    sheet: str,
    who: Who,
    lang: str = "en",
    paper: str = "a4",
    low_ink: bool = False,
    faces: str | None = None,
) -> Response:
    from foxapple.paper import SHEETS, render

    sheet = read_choice("sheet", sheet, SHEETS)
    draw = partial(render, sheet, lang=lang, paper=paper, low_ink=low_ink, faces=faces or None)
    pdf = who.tables.chores.run(draw, who.address)
    headers = {"Content-Disposition": f'attachment; filename="foxapple-{sheet}.pdf"'}
    return Response(pdf, media_type="application/pdf", headers=headers)
