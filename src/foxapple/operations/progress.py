"""The operations about progress: reading it from results, and adding those of study."""

import time
from typing import Annotated, TypedDict

from msgspec import Meta

from foxapple.core.journey import EarnedJson
from foxapple.games import get_game
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import operation
from foxapple.play import lists
from foxapple.players import identity, results
from foxapple.results import progress
from foxapple.results.result import Learnt, Reviewed, learnt, solved
from foxapple.storage import schema
from foxapple.tables.setup import read_date
from foxapple.tables.views import Person

RECENT = 10


class RecentGame(TypedDict):
    table: str
    time: float
    mistakes: int | None
    """None until the game has been reviewed."""


class ProgressJson(TypedDict):
    stars: dict[str, list[bool]]
    lessons: list[str]
    dailies: dict[str, EarnedJson]
    days: list[str]
    """The dates that count for a streak."""
    streak: int
    puzzles: dict[str, progress.GradeProgress]
    opponents: list[progress.OpponentTally]
    people: dict[str, Person]
    """The friends among the opponents."""
    best: list[progress.BestScore]
    recent: list[RecentGame]
    """The last games that were played out, newest first."""


@operation("GET", "games/{game}/progress")
def read_progress(
    caller: Caller, game: str, today: str | None = None, other: str | None = None
) -> ProgressJson:
    """Return how far the player has come: in all their games, or in those with one `other`."""
    of_game = schema.results.c.game == get_game(game).name
    with caller.reading() as (connection, player):
        everything = results.read(connection, player, of_game)
        own = [each for each in everything if other in (None, each.other)]
        terminal = identity.players_of(connection, caller.who.borrows if other is None else None)
        borrowed = [each for id in terminal for each in results.read(connection, id, of_game)]
        mistakes = {each.of: each.mistakes for each in everything if isinstance(each, Reviewed)}
        ended = [each for each in progress.last_endings(own) if not each.resigned]
        last = {each.id: each for each in ended if each.other or each.partner != "local"}
        origins = [each.origin for each in list(last.values())[-RECENT:]]
        stored = lists.games(connection, [player], schema.tables.c.origin.in_(origins))
        known = schema.friends.select().where(schema.friends.c.player == player)
        people = identity.people(connection, [row.other for row in connection.execute(known)])
    recent: list[RecentGame] = [
        {"table": each["id"], "time": last[ending].time, "mistakes": mistakes.get(ending)}
        for each in stored
        if (ending := each["ending"] or "") in last
    ]
    days = progress.days_played(own)
    return {
        "stars": progress.stars(own),
        "lessons": [each.topic for each in everything if isinstance(each, Learnt)],
        "dailies": progress.dailies(own),
        "days": sorted(days),
        "streak": progress.streak(days, read_date(today)),
        "puzzles": progress.grades(own),
        "opponents": progress.by_opponent(own),
        "people": people,
        "best": progress.best_scores([*own, *borrowed]),
        "recent": recent[:RECENT],
    }


@operation("POST", "games/{game}/solved")
def note_solved(
    caller: Caller, game: str, puzzle: Annotated[str, Meta(pattern=r"\A[0-9]/[0-9]{1,16}\Z")]
) -> Done:
    with caller.writing() as (connection, player):
        results.add(connection, player, [solved(get_game(game).name, puzzle, time.time())])
    return {}


@operation("POST", "games/{game}/learnt")
def note_learnt(
    caller: Caller, game: str, topic: Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,40}\Z")]
) -> Done:
    with caller.writing() as (connection, player):
        results.add(connection, player, [learnt(get_game(game).name, topic, time.time())])
    return {}
