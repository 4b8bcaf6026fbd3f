"""The operations that need no table: analysis, puzzles, options, QR codes and paper."""

from __future__ import annotations

import re
from functools import partial
from types import ModuleType
from typing import Literal, Protocol, TypedDict, cast

from foxapple.core.advice import Comparison, ComparisonJson, HintJson
from foxapple.core.errors import IllegalMoveError, NotFoundError, OptionError
from foxapple.core.game import Game, require_legal
from foxapple.core.parsing import Json, read_choice, read_json
from foxapple.core.record import GameRecord, Record
from foxapple.core.seats import Seat, read_seat
from foxapple.core.state import ViewJson
from foxapple.games import GAMES, game_part, get_game, read_record
from foxapple.locales import MessageJson
from foxapple.operations.caller import Caller
from foxapple.operations.journey import JourneyStageJson, RiddleJson, journey_json
from foxapple.operations.registry import Download, operation
from foxapple.tables.setup import read_date

_QUIET_ZONE = 4


class Puzzle(Protocol):
    """What the page needs of a game's puzzle. Its JSON has `grade`, `number` and `line`."""

    @property
    def record(self) -> Record: ...

    @property
    def conditions(self) -> Json: ...

    def to_json(self) -> Json: ...


class PuzzleJson(RiddleJson):
    """A game may add fields of its own."""

    grade: Literal[1, 2, 3]
    number: int | None
    """A drill has none."""
    id: str
    idea: str | None


class GameFacts(TypedDict):
    """A game adds what its own set-up screen shows."""

    cooperative: bool
    secret: bool
    journey: list[JourneyStageJson]


class StepsJson(TypedDict):
    record: GameRecord
    steps: list[ViewJson]


class WarningsJson(TypedDict):
    warnings: list[MessageJson]


class OptionsJson(TypedDict):
    options: Json


class QrCode(TypedDict):
    """The dark squares as a path to fill, in a box of `size` that includes the blank margin."""

    size: int
    path: str


def steps_json(record: Record, seat: Seat | None = None) -> StepsJson:
    """Return a record with a view of each of its states: an open one, or else that of `seat`."""
    views = [state.view(seat) if seat else state.open_view() for state in record.states]
    return {"record": record.to_json(), "steps": [view.to_json() for view in views]}


@operation("POST", "study/json", takes_file=True)
def parse_file(caller: Caller, text: str) -> Json:
    """Return what a file holds, or refuse it with the line and the position of its fault."""
    data = read_json(text)
    return data if isinstance(data, dict) else read_record(text).to_json()  # which says why not


@operation("POST", "study/steps", takes_file=True)
def study_steps(caller: Caller, record: Json | str, seat: str | None = None) -> StepsJson:
    return steps_json(read_record(record), read_seat(seat) if seat else None)


@operation("POST", "study/warnings", takes_file=True)
def study_warnings(caller: Caller, record: Json | str) -> WarningsJson:
    """Say why no game can reach the position that a record starts from."""
    start = read_record(record).start
    return {"warnings": [reason.to_json() for reason in get_game(start.game).warnings(start)]}


@operation("POST", "study/compare", searches=True, takes_file=True)
def study_compare(caller: Caller, record: Json | str, move: str) -> ComparisonJson:
    """Set a move at the end of a record against the best, from its player's view."""
    state = read_record(record).state
    state.play(move)  # so that the rules explain an illegal move
    game, view, move = get_game(state.game), state.view(state.mover(move)), state.normalise(move)
    return caller.tables.scheduler.run(lambda: game.compare(view, move, 0)).to_json()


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
def list_games(caller: Caller) -> dict[str, GameFacts]:
    def facts(game: Game) -> GameFacts:
        shared = {"cooperative": game.cooperative, "secret": game.secret}
        return cast(GameFacts, game.facts() | shared | {"journey": journey_json(game.name)})

    return {name: facts(game) for name, game in GAMES.items()}


@operation("GET", "games/{game}/puzzles/daily", searches=True)
def read_daily_puzzle(caller: Caller, game: str, date: str | None = None) -> PuzzleJson:
    puzzles, day = puzzles_of(game), read_date(date)
    if not hasattr(puzzles, "daily_puzzle"):
        raise NotFoundError("error.http.missing")
    return puzzle_json(caller.tables.scheduler.run(lambda: puzzles.daily_puzzle(day)))


@operation("GET", "games/{game}/puzzles/{grade}/{number}", searches=True)
def read_puzzle(caller: Caller, game: str, grade: int, number: int) -> PuzzleJson:
    puzzles = puzzles_of(game)
    return puzzle_json(caller.tables.scheduler.run(lambda: puzzles.make_puzzle(grade, number)))


@operation("POST", "study/puzzle", searches=True, takes_file=True)
def compare_in_puzzle(caller: Caller, record: Json | str, move: str) -> ComparisonJson:
    """Set a move at the end of a record against the solution. One that costs nothing solves it too.

    A game's puzzles may have a ``compare(state, move)`` of their own, as they must if the solver
    knows more than a seat does. Otherwise the game's coach answers.
    """
    state = read_record(record).state
    puzzles = puzzles_of(state.game)
    if not hasattr(puzzles, "compare"):
        return study_compare(caller, record, move)
    state.play(move)  # so that the rules explain an illegal move
    move = require_legal(state.open_view(), state.normalise(move))
    found: Comparison = caller.tables.scheduler.run(lambda: puzzles.compare(state, move))
    return found.to_json()


@operation("POST", "options", takes_file=True)
def check_options(caller: Caller, game: str, options: Json | None = None) -> OptionsJson:
    return {"options": get_game(game).read_options(options)}


@operation("POST", "qr")
def draw_qr_code(caller: Caller, text: str) -> QrCode:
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
    pairs: int | None = None,
    idea: str | None = None,
    grade: int | None = None,
    public_url: str | None = None,
) -> Download:
    from foxapple.paper import SHEETS, render  # late: it loads the PDF library

    name = read_choice("sheet", sheet, SHEETS)
    draw = partial(render, name, lang=lang, paper=paper, low_ink=low_ink, public_url=public_url)
    pdf = caller.tables.scheduler.run(
        lambda: draw(faces=faces or None, pairs=pairs, idea=idea, grade=grade)
    )
    return Download(f"foxapple-{name}.pdf", "application/pdf", pdf)


@operation("GET", "games/{game}/printed/{id}", searches=True)
def read_printed_puzzle(caller: Caller, game: str, id: str) -> PuzzleJson:
    """Return the puzzle that a worksheet's square code names."""
    puzzles = puzzles_of(game)
    return caller.tables.scheduler.run(lambda: puzzle_json(puzzles.open_drill(id)))


def puzzle_json(puzzle: Puzzle) -> PuzzleJson:
    position = {"record": puzzle.record.to_json(), "conditions": puzzle.conditions}
    return cast(PuzzleJson, puzzle.to_json() | position)


def puzzles_of(game: str) -> ModuleType:
    if (puzzles := game_part(get_game(game), "puzzles")) is None:
        raise NotFoundError("error.http.missing")
    return puzzles
