"""What a search expects of one move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from foxapple.core.parsing import Json


@dataclass(frozen=True, slots=True)
class Forecast:
    """The chance to win after a move, and how the trick in play may end."""

    chance: float
    lands: Mapping[int, float]
    """The chance of each space. Empty between rounds."""
    risk: float
    """The chance that the marker leaves the path."""

    def to_json(self) -> Json:
        lands = {str(space): round(share, 3) for space, share in self.lands.items()}
        return {"chance": round(self.chance, 3), "risk": round(self.risk, 3), "lands": lands}
