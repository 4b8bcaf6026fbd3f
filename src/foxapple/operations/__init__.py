"""All that the page can ask for, as plain functions on plain data.

A host finds one by its method and path, and performs it for a `Caller`. The HTTP server and the
offline app's worker are the two hosts. Nothing here knows either, or starts a thread. Importing a
module registers its operations.
"""

from foxapple.games import GAMES, game_part
from foxapple.operations import (  # noqa: F401
    coaching,
    journey,
    lessons,
    play,
    profiles,
    study,
    talk,
    visitors,
)
from foxapple.operations.caller import Caller
from foxapple.operations.refusals import refusal_json, status_of
from foxapple.operations.registry import OPERATIONS, Download, Operation, find

__all__ = ["OPERATIONS", "Caller", "Download", "Operation", "find", "refusal_json", "status_of"]

for _game in GAMES.values():
    game_part(_game, "operations")
