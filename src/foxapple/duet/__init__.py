"""The Fox in the Forest Duet: cooperative trick-taking with hidden hands."""

from foxapple.duet.dealing import deal
from foxapple.duet.outcome import Result
from foxapple.duet.state import State
from foxapple.duet.view import View

__all__ = ["Result", "State", "View", "deal"]
