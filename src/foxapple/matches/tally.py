"""Counting a match's results, and how sure its win rate is."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat

Z = 1.959964
"""Standard deviations that hold 95% of a normal distribution."""


def wilson(rate: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval for a rate seen in so many independent trials.

    >>> [round(end, 3) for end in wilson(0.8, 100)]
    [0.711, 0.867]
    """
    pull = Z * Z / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))


@dataclass
class Tally:
    """Results as seat A sees them, which in a cooperative game is as the team does.

    With `paired`, each two records in a row share a deal.
    """

    cooperative: bool
    paired: bool = False
    games: int = 0
    wins: int = 0
    losses: int = 0
    starter_wins: int = 0
    points: Counter[Seat] = field(default_factory=Counter)
    """Series points, or the team's scores, added up."""
    reasons: Counter[str] = field(default_factory=Counter)
    _pairs: Counter[int] = field(default_factory=Counter, repr=False)
    """How many pairs of games had 0, 1 and 2 wins."""
    _won_last: bool = field(default=False, repr=False)

    def add(self, record: Record) -> None:
        result = record.state.result
        assert result is not None
        won = "A" in result.winners
        self.games += 1
        self.wins += won
        self.losses += not won and (self.cooperative or "B" in result.winners)
        self.starter_wins += record.start.first in result.winners
        self.points.update({seat: result.points_for(seat) for seat in SEATS})
        self.reasons[result.reason] += 1
        if self.games % 2 == 0:
            self._pairs[won + self._won_last] += 1
        self._won_last = won

    @property
    def draws(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `rate`."""
        return wilson(self.rate, self._trials())

    def to_json(self) -> Json:
        data: Json = {"games": self.games, "wins": self.wins, "losses": self.losses}
        if self.cooperative:
            data["mean_score"] = round(self.points["A"] / self.games, 2)
        else:
            points = {seat: self.points[seat] for seat in SEATS}
            data |= {"draws": self.draws, "starter_wins": self.starter_wins, "points": points}
        rates = {"rate": round(self.rate, 4), "interval": [round(end, 4) for end in self.interval]}
        return data | rates | {"reasons": dict(sorted(self.reasons.items()))}

    def _trials(self) -> float:
        """How many independent games would say as much as these.

        Two games on one deal are not independent, so the spread is measured between pairs. One
        imagined pair lost and one won keep a run of identical pairs from looking like certainty.
        """
        if not self.paired:
            return self.games
        pairs = self._pairs + Counter((0, 2))
        mean = sum(wins / 2 * count for wins, count in pairs.items()) / pairs.total()
        spread = sum((wins / 2 - mean) ** 2 * count for wins, count in pairs.items())
        return max(1.0, self._pairs.total() * mean * (1 - mean) * pairs.total() / spread)
