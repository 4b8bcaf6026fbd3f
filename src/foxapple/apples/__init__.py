"""22 Apples: a duel of picking exactly 11 green and 11 red apples."""

from foxapple.apples.dealing import deal
from foxapple.apples.outcome import Result
from foxapple.apples.state import State
from foxapple.apples.view import View

__all__ = ["Result", "State", "View", "deal"]
