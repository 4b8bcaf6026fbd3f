"""Storing and reading a player's results."""

import time
from collections.abc import Iterable

import msgspec
import sqlalchemy as sa
from msgspec.structs import force_setattr, replace

from foxapple.results.result import Result
from foxapple.storage.database import insert
from foxapple.storage.schema import results

_DECODER: msgspec.json.Decoder[Result] = msgspec.json.Decoder(Result)


def add(
    connection: sa.Connection, player: str, new: Iterable[Result], stored: float | None = None
) -> None:
    """Add results to a player's. Adding them twice, or in another order, gives the same set.

    With a time for them to be `stored` at, they come from the server, which knows their `other`.
    """
    now = stored or time.time()
    if rows := [row(player, each, now) for each in new]:
        connection.execute(keeping_first(insert(connection, results), stored is not None), rows)


def keeping_first(statement: sa.Insert, or_equal: bool = False) -> sa.Insert:
    """Make an INSERT into results keep the earlier of two with one id."""
    new = statement.excluded  # type: ignore[attr-defined]
    one, two = sa.tuple_(new.time, new.body), sa.tuple_(results.c.time, results.c.body)
    earlier = one <= two if or_equal else one < two
    changes = {name: new[name] for name in ("other", "time", "stored", "body")}
    return statement.on_conflict_do_update(  # type: ignore[attr-defined, no-any-return]
        index_elements=results.primary_key, set_=changes, where=earlier
    )


def row(player: str, result: Result, now: float) -> dict[str, object]:
    """The second player stands in a column alone, where a merge or a deletion can reach them."""
    return {
        "player": player,
        "id": result.id,
        "game": result.game,
        "other": result.other,
        "time": result.time,
        "stored": now,
        "body": msgspec.json.encode(replace(result, other=None)).decode(),
    }


def read(connection: sa.Connection, player: str, *only: sa.ColumnElement[bool]) -> list[Result]:
    """Return a player's results, oldest first, in the same order on every device."""
    query = sa.select(results.c.body, results.c.other).where(results.c.player == player, *only)
    found = []
    for body, other in connection.execute(query).all():
        found.append(result := _DECODER.decode(body))
        force_setattr(result, "other", other)
    return sorted(found, key=lambda each: (each.time, each.id))
