"""How strong a player is, and what they should practise, from their results."""

import datetime
from collections import Counter
from collections.abc import Sequence

from foxapple.core import rating as ratings
from foxapple.core.parsing import Json
from foxapple.core.rating import Rating
from foxapple.results.progress import games, last_endings
from foxapple.results.result import Drilled, Played, Result, Reviewed
from foxapple.tables.table import Table

NEW_CHILD = Rating(500, 300)
RETURNS = (86_400, 7 * 86_400)
"""Seconds after a miss at which its idea comes back: a day, and then a week."""
_REMEMBERED = 200
"""Older games and drills than this many move a rating by less than a point."""
_LATELY = 20
_FIRST_GAMES = 3
_FIRST_ZONE = datetime.timezone(datetime.timedelta(hours=14))
_PAIR_DRIFT = 40.0
"""A child soon catches a parent up, so a pair's last games count for much."""
_BEGUN = 4
"""A game that is given up before this many moves was never really played."""


def challenge_of(table: Table) -> int | None:
    """Return the rating of a table's bot, less what the start and the deal give its opponent."""
    terms = table.terms
    points = table.game.bot_rating(terms.partner, terms.options)
    if points is None or terms.deal == "imported":
        return None
    return round(points - table.game.advantage(table.record.start, terms.host))


def rating(results: Sequence[Result], child: bool = False) -> Rating:
    """Return the rating from whole games with rated bots, played with no hint and no undo."""
    counted = [
        ratings.Played(each.challenge, 0, _score(each))
        for each in last_endings([each for each in games(results) if each.unhelped])
        if each.challenge is not None and not _given_up_early(each)
    ]
    found = ratings.rate(counted[-_REMEMBERED:], NEW_CHILD if child else ratings.NEWCOMER)
    return found._replace(games=len(counted))


def lead(together: Sequence[Result], gap: float) -> float:
    """Return a player's lead over another: their ratings' `gap`, mended by their games together."""
    counted = [
        ratings.Played(0, each.head_start or 0, _score(each))
        for each in last_endings(together)
        if (each.unhelped or each.head_start is not None) and not _given_up_early(each)
    ]
    return ratings.rate(counted[-_REMEMBERED:], Rating(gap, 300), _PAIR_DRIFT).points


def is_new_to(results: Sequence[Result], options: Json, day: datetime.date) -> bool:
    """Whether a day's game is too much for a newcomer. It is settled when the day begins.

    That is so for their first few games, and a while longer with options that they have not met.
    """
    begins = datetime.datetime.combine(day, datetime.time(), _FIRST_ZONE).timestamp()
    earlier = [each for each in games(results) if each.time < begins]
    met = all(any(g.options.get(k) == v for g in earlier) for k, v in options.items())
    return len(earlier) < (_FIRST_GAMES if met else _LATELY)


def puzzle_rating(results: Sequence[Result]) -> Rating:
    tries = [(each.rating, each.solved) for each in results if isinstance(each, Drilled)]
    return ratings.rate_solver(tries[-_REMEMBERED:])


def due_ideas(results: Sequence[Result], now: float) -> list[str]:
    """Return the missed ideas whose time has come, with the longest overdue first."""
    returns: dict[str, list[float]] = {}
    for each in results:
        if isinstance(each, Drilled) and each.idea:
            left = returns.get(each.idea, [])
            if not each.solved:
                returns[each.idea] = [each.time + wait for wait in RETURNS]
            elif left and left[0] <= each.time:
                returns[each.idea] = [max(later, each.time + RETURNS[0]) for later in left[1:]]
    due = {idea: times[0] for idea, times in returns.items() if times and times[0] <= now}
    return sorted(due, key=due.__getitem__)


def costliest_idea(results: Sequence[Result]) -> str | None:
    """Return the idea whose misses have lost the most chance in the last reviewed games."""
    reviews = {each.of: each for each in results if isinstance(each, Reviewed)}
    costs: Counter[str] = Counter()
    for review in [reviews[each.id] for each in games(results) if each.id in reviews][-_LATELY:]:
        costs.update(review.costs)
    return next((idea for idea, cost in costs.most_common(1) if cost > 0), None)


def _score(game: Played) -> float:
    return 1 if game.won else 0 if game.other_won else 0.5


def _given_up_early(game: Played) -> bool:
    return game.resigned and game.moves < _BEGUN
