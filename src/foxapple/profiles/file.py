"""The profile file: a player's choices, results and solo games, to keep or to carry elsewhere."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

import msgspec
import sqlalchemy as sa

from foxapple.core.errors import FoxappleError
from foxapple.core.names import clean_name
from foxapple.core.parsing import Json, check_format, refuse_near_misses, respell_fields
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.play.service import Tables
from foxapple.players import identity, results
from foxapple.profiles import saved_games
from foxapple.profiles.entries import FilePlayer, checked, read_result
from foxapple.profiles.merging import fill_in
from foxapple.results import preferences
from foxapple.results.result import Result, played, seen
from foxapple.storage.schema import seats
from foxapple.tables.holders import Identity
from foxapple.tables.table import Table

FORMAT = "foxapple-profile"
VERSION = 2
_FIELDS = ("format", "version", "player", "results", "games", "preferences", "best", "dailies")


class Contents(NamedTuple):
    """A checked file, or a part of one."""

    player: FilePlayer
    results: list[Result]
    games: list[tuple[saved_games.FileGame, Table]]


class Imported(TypedDict):
    """How many of a file's games were new, newer than the player's copy, and known."""

    added: int
    updated: int
    known: int


def write(connection: sa.Connection, player: str) -> Json:
    """Return the file's JSON. It holds no secret that opens a player or a seat."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "player": identity.chosen(connection, player),
        "results": results.read(connection, player),
        "games": saved_games.write(connection, player, ~seats.c.hidden),
    }


def read(data: Mapping[str, Any]) -> Contents:
    """Check a file of any version whole, every move included; raises `FoxappleError`."""
    data = respell_fields(data, _FIELDS)
    check_format(data, FORMAT, VERSION)
    refuse_near_misses(data, _FIELDS)
    first = data["version"] == 1
    data = _from_version_1(data) if first else data
    earned = [read_result(each) for each in checked("results", data.get("results", []), list)]
    games = []
    for number, each in enumerate(checked("games", data.get("games", []), list), 1):
        try:
            games.append(saved_games.read(each))
        except FoxappleError as error:
            error.at(Message.of("place.game", number=number))
            raise
    if first:  # it has games, but no results
        earned += (played(t, t.terms.host, saved.updated) for saved, t in games if t.ending)
    return Contents(checked("player", data.get("player", {}), FilePlayer), earned, games)


def add(tables: Tables, who: Identity, contents: Contents) -> Imported:
    """Add a file to the asking player, in one transaction. Doing so again changes nothing."""
    counts: Imported = {"added": 0, "updated": 0, "known": 0}
    with tables.database.write("alone") as connection:
        player, given = identity.acting_player(connection, who), contents.player
        fill_in(connection, player, clean_name(given.name), given.face, given.settings)
        results.add(connection, player, contents.results)
        for game in contents.games:
            counts[saved_games.add(tables, connection, who.key, player, *game)[0]] += 1
        tables.database.news.inboxes.add(player)
    return counts


def _from_version_1(data: Mapping[str, Any]) -> Json:
    chosen = checked("preferences", data.get("preferences", {}), Json)
    name, face, settings, earned = preferences.convert(chosen)
    for best in checked("best", data.get("best", []), list[preferences.Best]):
        game = get_game(best.game)
        earned.append(
            preferences.best_score(game.name, game.read_options(best.options), best.score)
        )
    for day in checked("dailies", data.get("dailies", []), list[str]):
        earned.append(seen(*day.partition(" ")[::2]))
    games = [
        each | {"past": ["undo 0"] if each.get("undone") else [], "table": each.get("id")}
        for each in checked("games", data.get("games", []), list[Json])
    ]
    player = {"name": name, "face": face, "settings": settings}
    return {"player": player, "results": msgspec.to_builtins(earned), "games": games}
