"""All that the page can ask for, as plain functions on plain data.

A host finds one by its method and path, and performs it for a `Caller`. The HTTP server and the
offline app's worker are the two hosts. Nothing here knows either, or starts a thread. Importing a
module registers its operations.
"""

from foxapple.games import GAMES, game_part
from foxapple.operations import (  # noqa: F401
    coaching,
    friends,
    journey,
    lessons,
    links,
    play,
    players,
    progress,
    study,
)

for _game in GAMES.values():
    game_part(_game, "operations")
