"""Bots against bots, or with them: many games from one seed, and what they show.

>>> from foxapple.games import GAMES
>>> match = Match(min(GAMES), ("random", "random"), games=10, seed=1, duplicate=True)
>>> tally = match.run()
>>> tally.games, tally.wins + tally.losses + tally.draws
(10, 10)
"""

from foxapple.matches.match import Match
from foxapple.matches.players import BotError
from foxapple.matches.tally import Tally, wilson

__all__ = ["BotError", "Match", "Tally", "wilson"]
