"""Stars, streaks, bests and totals. Each is a function of results, oldest first, and of no more."""

import datetime
import json
from collections.abc import Sequence
from itertools import count, zip_longest
from typing import NotRequired, TypedDict

from foxapple.core.journey import DAILY, EarnedJson
from foxapple.core.parsing import Json
from foxapple.results.result import Played, Result, Solved, Withdrawn
from foxapple.tables.table import PEOPLE
from foxapple.tables.views import Partner


class BestScore(TypedDict):
    game: str
    options: Json
    score: int
    typed_in: NotRequired[bool]
    """Games at a real table have best scores of their own."""


class TypedGame(TypedDict):
    """A game that was played at a real table."""

    id: str
    game: str
    time: float
    other: str | None
    options: Json
    won: bool
    points: int


class Tally(TypedDict):
    """The totals of some games."""

    played: int
    won: int
    other_won: int
    points: int
    other_points: int


class OpponentTally(Tally):
    partner: Partner
    other: str | None
    options: Json


class GradeProgress(TypedDict):
    solved: int
    next: int
    """The lowest number that is still to be solved."""


def games(results: Sequence[Result]) -> list[Played]:
    gone = {each.of for each in results if isinstance(each, Withdrawn)}
    return [each for each in results if isinstance(each, Played) and each.id not in gone]


def stars(results: Sequence[Result]) -> dict[str, list[bool]]:
    """Return which of each stage's goals have ever been met."""
    met: dict[str, list[bool]] = {}
    for each in games(results):
        if each.stage and each.stage != DAILY:
            met[each.stage] = list(map(any, zip_longest(met.get(each.stage, ()), each.goals)))
    return met


def dailies(results: Sequence[Result]) -> dict[str, EarnedJson]:
    """Return the first result of each day's game, by date."""
    return {
        each.date: {"goals": list(each.goals), "points": each.points, "moves": each.moves}
        for each in reversed(games(results))
        if each.stage == DAILY and each.date
    }


def days_played(results: Sequence[Result]) -> set[str]:
    """Return the dates that count for a streak. The daily was once a puzzle, and those count."""
    puzzles = (each.puzzle.partition("/") for each in results if isinstance(each, Solved))
    return {*dailies(results), *(date for grade, _, date in puzzles if grade == DAILY)}


def streak(days: set[str], today: datetime.date) -> int:
    """Return the length of the run of days that ends today or yesterday."""
    last = today.toordinal() - (today.isoformat() not in days)
    return next(n for n in count() if n >= last or _date(last - n) not in days)


def grades(results: Sequence[Result]) -> dict[str, GradeProgress]:
    numbers: dict[str, set[str]] = {}
    for each in results:
        if isinstance(each, Solved) and not each.puzzle.startswith(DAILY):
            grade, _, number = each.puzzle.partition("/")
            numbers.setdefault(grade, set()).add(number)
    return {
        grade: {"solved": len(done), "next": next(n for n in count(1) if str(n) not in done)}
        for grade, done in numbers.items()
    }


def best_scores(results: Sequence[Result]) -> list[BestScore]:
    """Return the best score for each game and set of options."""
    best: dict[str, BestScore] = {}
    for each in games(results):
        key = _key(each.game, each)
        if each.score is not None and (key not in best or each.score > best[key]["score"]):
            best[key] = {"game": each.game, "options": each.options, "score": each.score}
            if each.typed_in:
                best[key]["typed_in"] = True
    return [best[key] for key in sorted(best)]


def typed_games(results: Sequence[Result]) -> list[TypedGame]:
    """Return the games that were played at a real table, newest first."""
    return [
        {
            "id": each.id,
            "game": each.game,
            "time": each.time,
            "other": each.other,
            "options": each.options,
            "won": each.won,
            "points": each.points,
        }
        for each in reversed(games(results))
        if each.typed_in
    ]


def last_endings(results: Sequence[Result]) -> list[Played]:
    """Return each game once. One that was undone and ended again counts as it ended last."""
    return list({each.origin: each for each in games(results) if each.origin}.values())


def tally(played: Sequence[Played]) -> Tally:
    return {
        "played": len(played),
        "won": sum(each.won for each in played),
        "other_won": sum(each.other_won for each in played),
        "points": sum(each.points for each in played),
        "other_points": sum(each.other_points for each in played),
    }


def by_opponent(results: Sequence[Result]) -> list[OpponentTally]:
    """Return the totals for each opponent and options, with the most played first.

    With a bot, only games that were played out unhelped count. A nameless guest is nobody's record,
    and `typed_games` lists those at a real table.
    """
    with_bots = [
        each
        for each in games(results)
        if each.partner not in PEOPLE and each.unhelped and not each.resigned
    ]
    with_people = [
        each
        for each in last_endings(results)
        if (each.other or each.partner == "friend") and not each.typed_in
    ]
    groups: dict[str, list[Played]] = {}
    for each in (*last_endings(with_bots), *with_people):
        groups.setdefault(_key(each.other or each.partner, each), []).append(each)
    return [
        {
            **tally(group),
            "partner": (one := group[0]).partner,
            "other": one.other,
            "options": one.options,
        }
        for group in sorted(groups.values(), key=len, reverse=True)
    ]


def _key(name: str, game: Played) -> str:
    return json.dumps([name, game.options, game.typed_in], sort_keys=True)


def _date(ordinal: int) -> str:
    return datetime.date.fromordinal(ordinal).isoformat()
