"""The operations around a journey's stages and the daily. Playing one is making a table."""

from __future__ import annotations

import datetime
from typing import TypedDict

from cachetools import LRUCache

from foxapple.core.errors import NotFoundError
from foxapple.core.journey import DAILY, PLAYER, EarnedJson, Stage, StageJson
from foxapple.core.parsing import Json
from foxapple.core.record import FORMAT, VERSION, GameRecord
from foxapple.games import game_journey, game_part, get_game, read_record
from foxapple.locales import MessageJson
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation
from foxapple.players import results
from foxapple.results import level
from foxapple.storage import schema
from foxapple.tables.actions import with_automatic_moves
from foxapple.tables.setup import Setup, lay_table, read_date
from foxapple.tables.views import BotName

_EXPERTS: LRUCache[object, EarnedJson] = LRUCache(32)


class PlayableStageJson(StageJson):
    options: Json
    bot: BotName


class DailyJson(PlayableStageJson):
    gentle: bool


class JourneyStageJson(PlayableStageJson):
    story: MessageJson
    idea: MessageJson
    lesson: str | None


class RiddleJson(TypedDict):
    """A position that is solved like a puzzle."""

    record: GameRecord
    line: list[str]
    conditions: Json


def journey_json(game: str) -> list[JourneyStageJson]:
    return [
        {
            **_table_json(stage),
            "story": stage.words("story").to_json(),
            "idea": stage.words("idea").to_json(),
            "lesson": stage.lesson,
        }
        for stage in game_journey(game).stages
    ]


@operation("GET", "games/{game}/stages/{stage}/idea")
def read_idea(caller: Caller, game: str, stage: str) -> RiddleJson:
    found = _stage(game, stage, datetime.date.min)
    if not found.idea:
        raise NotFoundError("error.http.missing")
    fields = {name: value for name, value in found.idea.items() if name != "line"}
    record = read_record({"format": FORMAT, "version": VERSION, "game": found.game} | fields)
    conditions = getattr(game_part(get_game(game), "puzzles"), "conditions", None)
    return {
        "record": record.to_json(),
        "line": list(found.idea["line"]),
        "conditions": conditions(record.state) if conditions else {},
    }


@operation("GET", "games/{game}/daily")
def read_daily(caller: Caller, game: str, date: str | None = None) -> DailyJson:
    """Return the day's game, or a gentle one while the day's is beyond a newcomer."""
    day = read_date(date)
    usual = _table_json(stage := _stage(game, DAILY, day))
    with caller.reading() as (connection, player):
        own = results.read(connection, player, schema.results.c.game == stage.game)
    gentle = day.weekday() > 0 and level.is_new_to(own, usual["options"], day)
    return {**_table_json(_stage(game, DAILY, day, gentle)), "gentle": gentle}


@operation("GET", "games/{game}/daily/expert", searches=True)
def read_experts_daily(
    caller: Caller, game: str, date: str | None = None, gentle: bool = False
) -> EarnedJson:
    """Return how the expert does in the player's seat, on the same deal and with the same bot."""
    day = read_date(date)
    key = (_stage(game, DAILY, day).game, day, gentle)
    return caller.tables.scheduler.once(_EXPERTS, key, lambda: _experts_daily(*key))


def _experts_daily(name: str, day: datetime.date, gentle: bool) -> EarnedJson:
    setup = Setup(name, stage=DAILY, date=day.isoformat(), gentle=gentle)
    table = lay_table("", setup, lambda game, *how: game.deal(*how))
    expert, partner, record = table.game.make_bot("expert", 0), table.make_bot(), table.record
    while record.state.to_act:
        seat = record.state.to_act[0]
        move = (expert if seat == PLAYER else partner).move(record.state.view(seat))
        record = with_automatic_moves(record.play(move))
    earned = _stage(name, DAILY, day, gentle).earned(record, undone=False)
    assert earned is not None
    return earned


def _stage(game: str, id: str, day: datetime.date, gentle: bool = False) -> Stage:
    return game_journey(get_game(game).name).stage(id, day, gentle)


def _table_json(stage: Stage) -> PlayableStageJson:
    options = get_game(stage.game).read_options(stage.options)
    return {**stage.to_json(), "options": options, "bot": stage.bot}
