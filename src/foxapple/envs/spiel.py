"""Importing this registers each game with OpenSpiel, as ``foxapple_NAME``."""

from foxapple.envs.extras import needs
from foxapple.games import GAMES, game_part

with needs("openspiel"):
    for _game in GAMES.values():
        if game_part(_game, "env"):
            game_part(_game, "env.spiel")  # which registers itself, as OpenSpiel's own games do
