"""A third game that lives in the tests alone, to prove that shared code knows no game by name."""

from contextlib import contextmanager

from foxapple import locales
from foxapple.games import GAMES, game_folder, register
from tests.toy.game import Toy


@contextmanager
def registered():
    """Put the toy in the registry for a block, and leave no trace of it afterwards."""
    game = Toy()
    register(game)
    try:
        yield game
    finally:
        del GAMES[game.name]
        locales.FOLDERS.remove(game_folder(game) / "locales")
        locales.catalogue.cache_clear()
