"""A search with both hands open, for the longest run of tricks that each gather a gem."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from foxapple.duet.rules.state import State


class Run(NamedTuple):
    """`line` ends with the last gem, or else with the first trick that gathers none."""

    gems: int
    line: tuple[str, ...]


def gems_left(state: State) -> int:
    return sum(state.path.gems)


class Runs:
    """The search, with a transposition table that lasts for one round."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Run] = {}

    def longest(self, state: State) -> Run:
        """Return the best run from an unfinished position. Of equals, the first move's."""
        cards = (state.hands, state.decree, state.trick, state.gifts)
        key = (cards, state.path, state.phase, state.leader, state.to_act)
        if key not in self._known:
            best = Run(-1, ())
            mover = state.to_act[0]  # the order of two gifts changes nothing
            for move in state.legal():
                if move[0] == mover and (run := self.after(state, move)).gems > best.gems:
                    best = run
                    if best.gems == gems_left(state):
                        break
            self._known[key] = best
        return self._known[key]

    def after(self, state: State, move: str) -> Run:
        """Return the best run that starts with `move`."""
        after = state.play(move)
        if after.trick and not after.result:
            gems, line = self.longest(after)
            return Run(gems, (move, *line))
        gathered = int(any(event.kind == "gem" for event in after.events[len(state.events) :]))
        if not gathered or after.phase != "play" or after.round != state.round:
            return Run(gathered, (move,))
        gems, line = self.longest(after)
        return Run(gems + 1, (move, *line))
