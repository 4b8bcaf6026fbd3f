"""The Fox in the Forest Duet: cooperative trick-taking with hidden hands."""

from foxapple.duet.rules.dealing import deal
from foxapple.duet.rules.outcome import Result
from foxapple.duet.rules.state import State
from foxapple.duet.rules.view import View

__all__ = ["Result", "State", "View", "deal"]
