"""Making a game even: the rival for a player, or a head start for the weaker of two."""

from statistics import fmean

import sqlalchemy as sa

from foxapple.core import rating as ratings
from foxapple.core.advice import MIDDLING
from foxapple.core.game import Game
from foxapple.core.handicap import even_step
from foxapple.core.parsing import Json
from foxapple.core.rating import Rating
from foxapple.core.seats import Seat, other
from foxapple.players import identity, results
from foxapple.results import level
from foxapple.storage import schema
from foxapple.tables.table import HeadStart, Table


def player_rating(connection: sa.Connection, player: str, game: Game) -> Rating:
    own = results.read(connection, player, schema.results.c.game == game.name)
    return level.rating(own, bool(identity.chosen(connection, player)["settings"].get("child")))


def even_rival(connection: sa.Connection, player: str, game: Game, options: Json) -> str:
    """Return the bot who will give an even game. In a team, the best partner is the strongest."""
    if not (ladder := game.ladder(options)):
        return "expert"
    return ratings.even_rival(player_rating(connection, player, game), ladder)


def level_of(connection: sa.Connection, table: Table) -> str:
    """Return the bot whose strength is nearest to the mean of a table's two sides."""
    people = {each.player for each in table.holders if each.player}
    if not people or not (ladder := table.game.ladder(table.terms.options)):
        return MIDDLING
    points = [player_rating(connection, each, table.game).points for each in people]
    if bot := table.game.bot_rating(table.terms.partner, table.terms.options):
        points.append(bot)
    return ratings.even_rival(Rating(fmean(points), 0), ladder)


def head_start(
    connection: sa.Connection, game: Game, player: str, seat: Seat, second: str
) -> HeadStart | None:
    """Return what the weaker of two players should get, by their ratings and shared games."""
    first, last = sorted((player, second))  # so that both are offered the same
    gap = (
        player_rating(connection, first, game).points - player_rating(connection, last, game).points
    )
    together = (schema.results.c.game == game.name, schema.results.c.other == last)
    lead = level.lead(results.read(connection, first, *together), gap)
    step = game.handicaps[even_step(abs(lead), game.handicaps)]
    weaker = seat if (lead < 0) == (player == first) else other(seat)
    return HeadStart(weaker, *step) if step.points else None
