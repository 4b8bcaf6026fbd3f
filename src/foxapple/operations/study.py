"""The operations that need no table: analysis, puzzles, options, QR codes and paper."""

from __future__ import annotations

import re
from types import ModuleType
from typing import TypedDict

from foxapple.core.advice import HintJson
from foxapple.core.errors import IllegalMoveError, OptionError
from foxapple.core.parsing import Json, read_choice
from foxapple.core.record import Record
from foxapple.core.seats import read_seat
from foxapple.core.state import ViewJson
from foxapple.games import GAMES, game_part, get_game, read_record
from foxapple.operations.caller import Caller
from foxapple.operations.registry import Download, operation
from foxapple.tables.errors import NotFoundError
from foxapple.tables.setup import read_date

_QUIET_ZONE = 4


class StepsJson(TypedDict):
    record: Json
    steps: list[ViewJson]


class OptionsJson(TypedDict):
    options: Json


class QrJson(TypedDict):
    """The dark squares as a path to fill, in a box of `size` that includes the blank margin."""

    size: int
    path: str


def steps_json(record: Record) -> StepsJson:
    """Return a record with an open view of each of its states."""
    steps = [state.open_view().to_json() for state in record.states]
    return {"record": record.to_json(), "steps": steps}


@operation("POST", "study/steps", takes_file=True)
def study_steps(caller: Caller, record: Json | str) -> StepsJson:
    return steps_json(read_record(record))


@operation("POST", "study/hint", searches=True, takes_file=True)
def study_hint(caller: Caller, record: Json | str, seat: str | None = None) -> HintJson:
    state = read_record(record).state
    if state.result:
        raise IllegalMoveError("error.move.over")
    asker = read_seat(seat or state.to_act[0])
    if asker not in state.to_act:
        raise IllegalMoveError("error.move.turn")
    game, view = get_game(state.game), state.view(asker)
    return caller.tables.scheduler.run(lambda: game.hint(view, 0)).to_json()


@operation("GET", "games")
def list_games(caller: Caller) -> dict[str, Json]:
    return {
        name: game.facts() | {"cooperative": game.cooperative, "secret": game.secret}
        for name, game in GAMES.items()
    }


@operation("GET", "games/{game}/puzzles/daily", searches=True)
def read_daily_puzzle(caller: Caller, game: str, date: str | None = None) -> Json:
    puzzles, day = _puzzles(game), read_date(date)
    puzzle: Json = caller.tables.scheduler.run(lambda: puzzles.daily_puzzle(day)).to_json()
    return puzzle


@operation("GET", "games/{game}/puzzles/{grade}/{number}", searches=True)
def read_puzzle(caller: Caller, game: str, grade: int, number: int) -> Json:
    puzzles = _puzzles(game)
    puzzle: Json = caller.tables.scheduler.run(lambda: puzzles.make_puzzle(grade, number)).to_json()
    return puzzle


@operation("POST", "options", takes_file=True)
def check_options(caller: Caller, game: str, options: Json | None = None) -> OptionsJson:
    return {"options": get_game(game).read_options(options)}


@operation("POST", "qr")
def draw_qr_code(caller: Caller, text: str) -> QrJson:
    import segno

    if not re.fullmatch(r"[ -~]{1,500}", text):
        raise OptionError("error.http.field", name="text")
    rows = list(segno.make_qr(text, error="m").matrix_iter(border=_QUIET_ZONE))
    squares = [(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark]
    return {"size": len(rows), "path": "".join(f"M{x} {y}h1v1h-1z" for x, y in squares)}


@operation("GET", "print/{sheet}", searches=True)
def print_sheet(
    caller: Caller,
    sheet: str,
    lang: str = "en",
    paper: str = "a4",
    low_ink: bool = False,
    faces: str | None = None,
) -> Download:
    from foxapple.paper import SHEETS, render  # late: it loads the PDF library

    name = read_choice("sheet", sheet, SHEETS)
    pdf = caller.tables.scheduler.run(
        lambda: render(name, lang=lang, paper=paper, low_ink=low_ink, faces=faces or None)
    )
    return Download(f"foxapple-{name}.pdf", "application/pdf", pdf)


def _puzzles(game: str) -> ModuleType:
    if (puzzles := game_part(get_game(game), "puzzles")) is None:
        raise NotFoundError("error.http.missing")
    return puzzles
