"""A game in numbers, the same for PettingZoo and OpenSpiel. Only views are ever encoded."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from foxapple.core.seats import Seat
from foxapple.core.state import Result, View


class Coding(Protocol):
    """Numbers a game's moves and views. Its ``env.coding`` module has a ``make_coding``."""

    shape: tuple[int, ...]
    high: int
    """No number in an observation is greater, and none is negative."""
    illegal: tuple[int, int]
    """What an illegal action pays its player and the other."""

    @property
    def moves(self) -> Mapping[Seat, tuple[str, ...]]:
        """Each seat's move for each action."""

    def observe(self, view: View) -> bytearray:
        """Return the observation, row by row."""

    def rewards(self, result: Result) -> tuple[int, int]:
        """Return what a finished game pays A and B."""


def action_numbers(coding: Coding) -> dict[str, int]:
    """Return the action for each move, of either seat."""
    return {move: action for moves in coding.moves.values() for action, move in enumerate(moves)}
