"""``foxapple rate``: a game's ladder of rivals, and the place of any bot on it."""

from contextlib import closing
from statistics import median

from foxapple.cli import output
from foxapple.cli.command import Command, Option
from foxapple.cli.flags import (
    DEFAULT_TIME_LIMIT,
    GAME,
    JOBS,
    JSON,
    SEED,
    TIME_LIMIT,
    read_game,
    read_jobs,
    read_seed,
    read_time_limit,
)
from foxapple.cli.match import with_record
from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError
from foxapple.core.rating import Played, Rating, even_rival, rate
from foxapple.core.record import Record
from foxapple.locales import Message
from foxapple.matches import BotError, Match
from foxapple.matches.entrants import label, printable

ROUNDS = (12, 20, 40, 80)
"""The games of each match. Each is against the rival nearest to the bot's rating so far."""
_UNKNOWN = 500
"""The spread of a rating before any game."""


def rate_bot(
    name: str,
    bot: str | None = None,
    ladder: bool = False,
    time_limit: str = DEFAULT_TIME_LIMIT,
    seed: str | None = None,
    jobs: str = "1",
    as_json: bool = False,
    **flags: object,
) -> None:
    game, options = read_game(name, flags)
    workers, limit, seeds = read_jobs(jobs), read_time_limit(time_limit), Chance(read_seed(seed))
    if not (rivals := game.ladder(options)):
        raise OptionError("cli.rate.none", game=Message.of(f"game.{game.name}"))
    if ladder == (bot is not None):
        raise OptionError("cli.rate.which")
    if bot is None:
        _show_ladder(rivals, as_json)
        return
    rating = Rating(median(rivals.values()), _UNKNOWN)
    with output.diverted(), output.progress("cli.match.busy", sum(ROUNDS)) as step:
        for planned in ROUNDS:
            rival = even_rival(rating, rivals)
            games = planned // 2 if rival in list(rivals)[-2:] else planned  # those two are slow
            # Each deal is played from both seats, so the start and the deal favour neither.
            plan = Match(
                game.name, (bot, rival), games, options, seeds.below(10**9), True, "A", limit
            )
            try:
                with closing(plan.records(workers)) as records:
                    for record in records:
                        rating = rate([Played(rivals[rival], 0, _score(record))], rating, drift=0)
                        step()
            except BotError as fault:
                raise with_record(fault, plan, time_limit) from None
    _show_rating(printable(label(bot)), rating, even_rival(rating, rivals), as_json)


RATE = Command(
    "rate",
    rate_bot,
    [
        GAME,
        Option("--bot", "NAME", key="rate.bot"),
        Option("--ladder"),
        TIME_LIMIT,
        SEED,
        JOBS,
        JSON,
    ],
    game_flags=lambda cli: cli.flags,
)


def _score(record: Record) -> float:
    result = record.state.result
    assert result is not None
    return float("A" in result.winners) if result.winners else 0.5


def _show_ladder(rivals: dict[str, int], as_json: bool) -> None:
    for name, points in rivals.items():
        if as_json:
            output.show_json({"bot": name, "rating": points})
        else:
            output.show(f"{points:5}  {name}")


def _show_rating(bot: str, rating: Rating, rival: str, as_json: bool) -> None:
    points, (low, high) = round(rating.points), rating.interval
    if as_json:
        output.show_json({"rating": points, "interval": [low, high], "games": rating.games})
    else:
        figures = {"rating": points, "low": low, "high": high, "games": rating.games}
        output.show(Message.of("cli.rate.found", bot=bot, rival=rival, **figures))
