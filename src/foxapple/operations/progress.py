"""The operations about progress: reading it from results, adding those of study, and drills."""

import time
from contextlib import suppress
from typing import Annotated, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from foxapple.core import rating as ratings
from foxapple.core.errors import ForbiddenError, FoxappleError
from foxapple.core.game import Game
from foxapple.core.journey import EarnedJson
from foxapple.core.keys import new_id
from foxapple.core.parsing import Json
from foxapple.games import get_game
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import operation
from foxapple.operations.study import PuzzleJson, puzzle_json, puzzles_of
from foxapple.play import lists
from foxapple.players import identity, results
from foxapple.results import level, progress
from foxapple.results.result import Drilled, Learnt, Result, Reviewed, Withdrawn, learnt, solved
from foxapple.storage import schema
from foxapple.tables.setup import read_date
from foxapple.tables.views import BotName, Person

RECENT = 10


class RecentGame(TypedDict):
    table: str
    time: float
    mistakes: int | None
    """None until the game has been reviewed."""


class PlayerRating(TypedDict):
    points: int
    spread: int
    games: int
    rival: BotName
    """Who would give an even game, with the options that the player last chose."""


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
    typed_in: list[progress.TypedGame]
    recent: list[RecentGame]
    """The last games that were played out, newest first."""
    rating: PlayerRating | None
    """None in a game with no ladder."""
    puzzle_rating: int
    costliest: str | None
    """The idea that has lately cost the player the most."""
    due: list[str]
    """The ideas that were missed in drills, and have come round again."""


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
        ended = [
            each for each in progress.last_endings(own) if not (each.resigned or each.typed_in)
        ]
        last = {each.id: each for each in ended if each.other or each.partner != "local"}
        origins = [each.origin for each in list(last.values())[-RECENT:]]
        stored = lists.games(connection, [player], schema.tables.c.origin.in_(origins))
        rating = _rating(
            get_game(game), everything, identity.chosen(connection, player)["settings"]
        )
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
        "typed_in": progress.typed_games(own),
        "recent": recent[:RECENT],
        "rating": rating,
        "puzzle_rating": round(level.puzzle_rating(everything).points),
        "costliest": level.costliest_idea(everything),
        "due": level.due_ideas(everything, time.time()),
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


@operation("DELETE", "typed-results/{id}")
def withdraw_result(caller: Caller, id: str) -> Done:
    """Take a result that was typed in out of the history of both its players."""
    with caller.writing() as (connection, player):
        for each in progress.games(results.read(connection, player, schema.results.c.id == id)):
            if not each.typed_in:
                raise ForbiddenError("error.result.played")
            gone = Withdrawn(id=f"withdrawn/{id}", game=each.game, of=id, other=each.other)
            results.add(connection, player, [gone])
            if each.other and results.read(connection, each.other, schema.results.c.id == id):
                results.add(connection, each.other, [replace(gone, other=player)])
    return {}


@operation("GET", "games/{game}/next-drill", searches=True)
def choose_drill(caller: Caller, game: str, idea: str | None = None) -> PuzzleJson:
    """Return a new drill at the player's level: of this idea, of one that is due, or of any."""
    puzzles = puzzles_of(game)
    with caller.reading() as (connection, player):
        own = results.read(connection, player, schema.results.c.game == get_game(game).name)
    due = [each for each in level.due_ideas(own, time.time()) if each in puzzles.IDEAS]
    wanted = ratings.next_puzzle_rating(level.puzzle_rating(own))
    tried = {each.puzzle for each in own if isinstance(each, Drilled)}
    idea = idea or next(iter(due), None)
    return caller.tables.scheduler.run(lambda: puzzle_json(puzzles.find_drill(idea, wanted, tried)))


@operation("POST", "games/{game}/drilled", searches=True)
def note_drill(caller: Caller, game: str, puzzle: str, solved: bool) -> Done:
    """Keep how the first try at a drill went. A later try changes nothing."""
    name, puzzles = get_game(game).name, puzzles_of(game)
    found = caller.tables.scheduler.run(lambda: puzzles.open_drill(puzzle).to_json())
    facts = {"puzzle": found["id"], "idea": found["idea"], "rating": found["rating"]}
    id = new_id(f"drill {name} {found['id']}")
    with caller.writing() as (connection, player):
        tried = Drilled(id=id, game=name, time=time.time(), solved=solved, **facts)
        results.add(connection, player, [tried])
    return {}


def _rating(game: Game, own: list[Result], settings: Json) -> PlayerRating | None:
    options = game.read_options({})
    with suppress(FoxappleError, LookupError, TypeError):  # the page stores its choices unchecked
        options = game.read_options(settings[f"setup-{game.name}"]["options"])
    if not (ladder := game.ladder(options)):
        return None
    found = level.rating(own, bool(settings.get("child")))
    return {
        "points": round(found.points),
        "spread": round(found.spread),
        "games": found.games,
        "rival": ratings.even_rival(found, ladder),
    }
