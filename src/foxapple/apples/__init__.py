"""22 Apples: a duel of picking exactly 11 green and 11 red apples."""

from foxapple.apples.rules.dealing import deal
from foxapple.apples.rules.outcome import Result
from foxapple.apples.rules.state import State, View

__all__ = ["Result", "State", "View", "deal"]
