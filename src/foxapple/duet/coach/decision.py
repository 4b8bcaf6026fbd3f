"""The coach's search of one decision. A hint, a comparison and a review all read the same one."""

from __future__ import annotations

from functools import cached_property

from foxapple.core.advice import MIDDLING
from foxapple.core.chance import Chance
from foxapple.duet.bots import easy
from foxapple.duet.coach.chances import HINT, chance_to_win
from foxapple.duet.coach.reasons import Reasons
from foxapple.duet.coach.words import Voice
from foxapple.duet.rules.memory import moment
from foxapple.duet.search.analysis import Search, coaching_budget
from foxapple.locales import Message

# What a move may give up and still be called best, good, or only a slip.
BEST, GOOD, SLIP = 0.005, 0.05, 0.12


class Decision:
    """The moves of one view, judged beside an expert or, unless `trusting`, beside this partner.

    Its guesses follow from the view alone, so that a move has one reason wherever it is explained.
    """

    def __init__(self, voice: Voice, trusting: bool = True) -> None:
        view = self.view = voice.view
        self._search = Search(view, Chance("coach", *moment(view)), coaching_budget(view), trusting)
        self._raced, self.reasons = self._search.race(), Reasons(voice, self._search)
        self.best = next(iter(self._raced))
        self._worths: dict[str, float] = {}

    def worth(self, move: str) -> float:
        if move not in self._worths:
            self._worths[move] = self._search.worth_beside(move, self.best)
        return self._worths[move]

    def loss(self, move: str, curve: str) -> float:
        """Return the chance to win that a move gives up, for the players of one curve."""
        best, played = (chance_to_win(self.view, self.worth(m), curve) for m in (self.best, move))
        return max(best - played, 0.0)

    def harm(self, move: str) -> float:
        """Return what a move is graded by. Experts can make up for a slip that others cannot."""
        return max(self.loss(move, HINT), self.loss(move, MIDDLING))

    def cost(self, move: str, curve: str = HINT) -> float:
        """Return the `loss` as it is shown: 0 for a move that is as good, and else never 0."""
        return max(round(self.loss(move, curve), 3), 0.001) if self.harm(move) >= BEST else 0.0

    def reason(self, move: str) -> Message:
        """Say why a move is worse than the best, or else why it is better than a tempting one."""
        if self.cost(move):
            return self.reasons.against(self.best, move)
        own = min(self._raced[move], self._raced[self.best])
        margin = 4 * BEST * own * (1 - own) + 1e-6
        worse = [other for other, worth in self._raced.items() if own - worth > margin]
        return self.reasons.for_move(move, sorted(worse, key=lambda m: m not in self._tempting))

    def is_hard(self, move: str) -> bool:
        """Whether every move that looks best for this trick alone would have been flagged."""
        return not self.cost(move) and all(self.harm(other) >= GOOD for other in self._tempting)

    @cached_property
    def _tempting(self) -> list[str]:
        return easy.best_moves(self.view)
