"""The forest path during a game: the marker, the gems, and the ends closing in."""

from __future__ import annotations

from typing import NamedTuple, TypedDict

from foxapple.core.seats import SEATS, Seat
from foxapple.duet.rules.board import Board


class PathJson(TypedDict):
    marker: int
    open: list[int]
    tiles: int
    gems: dict[str, int]


class Path(NamedTuple):
    """The path now. `low` and `high` are the outermost open spaces, at A's and B's ends."""

    marker: int
    low: int
    high: int
    tiles: int
    """Forest tiles not yet placed."""
    gems: tuple[int, ...]
    """For each open space, from `low` to `high`."""

    @classmethod
    def of(cls, board: Board) -> Path:
        return cls(0, board.low, board.high, board.tiles, board.gems)

    def is_open(self, space: int) -> bool:
        return self.low <= space <= self.high

    def gems_at(self, space: int) -> int:
        return self.gems[space - self.low] if self.is_open(space) else 0

    def outermost(self, end: Seat) -> int:
        return self.low if end == "A" else self.high

    def with_gem(self, space: int, change: int = 1) -> Path:
        """Add or take a gem. One for a covered space goes to its end's outermost open space."""
        gems = list(self.gems)
        gems[min(max(space, self.low), self.high) - self.low] += change
        return Path(self.marker, self.low, self.high, self.tiles, tuple(gems))

    def covered(self, end: Seat) -> Path:
        """Spend a tile on `end`, pushing its gems one space in. The start is never covered."""
        spent, gems = self._replace(tiles=self.tiles - 1), self.gems
        if self.outermost(end) == 0:
            return spent
        if end == "A":
            return spent._replace(low=self.low + 1, gems=(gems[0] + gems[1], *gems[2:]))
        return spent._replace(high=self.high - 1, gems=(*gems[:-2], gems[-2] + gems[-1]))

    def coverable(self, cover: str) -> tuple[Seat, ...]:
        """Return the ends that may take the tile after a round."""
        ends: tuple[Seat, ...] = SEATS if self.tiles else ()
        if cover == "opposite" and self.marker:
            ends = ends[:1] if self.marker > 0 else ends[1:]
        return tuple(end for end in ends if self.outermost(end) not in (0, self.marker))

    def to_json(self) -> PathJson:
        gems = {str(space): count for space, count in enumerate(self.gems, self.low) if count}
        ends = [self.low, self.high]
        return {"marker": self.marker, "open": ends, "tiles": self.tiles, "gems": gems}
