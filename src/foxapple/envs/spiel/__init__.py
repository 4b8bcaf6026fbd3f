"""Importing this registers ``foxapple_apples`` and ``foxapple_duet`` with OpenSpiel."""

from foxapple.envs.extras import needs

with needs("openspiel"):
    import pyspiel

from foxapple.apples.env import spiel as apples
from foxapple.duet.env import spiel as duet

pyspiel.register_game(apples.TYPE, apples.ApplesGame)
pyspiel.register_game(duet.TYPE, duet.DuetGame)
