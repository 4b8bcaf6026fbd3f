"""A game in numbers, the same for PettingZoo and OpenSpiel. Only views are ever encoded."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from foxapple.core.seats import Seat


class Coding(Protocol):
    shape: tuple[int, ...]
    high: int
    """No number in an observation is greater, and none is negative."""
    illegal: tuple[int, int]
    """What an illegal action pays its player and the other."""

    @property
    def moves(self) -> Mapping[Seat, tuple[str, ...]]:
        """Each seat's move for each action."""

    def observe(self, view: Any) -> bytearray:
        """The observation, row by row."""

    def rewards(self, result: Any) -> tuple[int, int]:
        """What a finished game pays A and B."""


def action_numbers(coding: Coding) -> dict[str, int]:
    """The action for each move, of either seat."""
    return {move: action for moves in coding.moves.values() for action, move in enumerate(moves)}
