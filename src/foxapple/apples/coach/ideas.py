"""The journey's ideas, each as a fact about a position and the one line that wins it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from foxapple.apples.bots.strategy import appeal, safe_takes
from foxapple.apples.coach.board import finishing_token, size, smallest_take, token_on
from foxapple.apples.rules.orchard import GOAL
from foxapple.apples.rules.state import State
from foxapple.core.seats import other


class Win:
    """A winning `line` from `start`, with the takes that fit but are not its first move."""

    def __init__(self, start: State, line: Sequence[str]) -> None:
        states = [start]
        for move in line:
            states.append(states[-1].play(move))
        assert states[-1].result
        self.start, self.after, self.move = start, states[1], line[0]
        self.steps = list(zip(states, line, strict=False))
        self.takes = sum(not state.dog_to_move for state, _ in self.steps)
        self.ending = states[-1].result.reason
        self.others = [take for take in safe_takes(start) if take != line[0]]


def _counts(win: Win) -> bool:
    return not win.others and len(win.start.legal()) > 2


def _guards_the_only_fit(win: Win) -> bool:
    """Whether the winner's last move puts the dog on the only token in line that fits."""
    if not win.steps[1:] or win.ending != "overflow":
        return False
    (placing, place), (cornered, _) = win.steps[-2:]
    return placing.dog_to_move and not safe_takes(cornered) and not cornered.overflows(place[1:])


def _takes_what_they_need(win: Win) -> bool:
    return token_on(win.start, win.move) == finishing_token(win.start, other(win.start.turn))


def _hands_over_no_one(win: Win) -> bool:
    def hands_over_a_one(take: str) -> bool:
        return smallest_take(win.start.play(take)) == 1

    return all(map(hands_over_a_one, win.others)) and not hands_over_a_one(win.move)


def _keeps_room_in_both(win: Win) -> bool:
    def fills(take: str) -> bool:
        return GOAL in win.start.basket_after(win.start.squares.index(take))

    return not fills(win.move) and any(map(fills, win.others))


def _leaves_one_take(win: Win) -> bool:
    freer = (len(safe_takes(win.start.play(take))) > 1 for take in win.others)
    return len(safe_takes(win.after)) == 1 and any(freer)


def _takes_the_smallest(win: Win) -> bool:
    return all(size(win.start, win.move) < size(win.start, take) for take in win.others)


_Fact = Callable[[Win], bool]
_WITH_DOG: dict[str, _Fact] = {
    "dog": lambda win: len(win.steps) == 2 and _guards_the_only_fit(win),
    "fox": lambda win: not win.start.dog_to_move and bool(win.others) and _guards_the_only_fit(win),
}
_WITH_A_CHOICE: dict[str, _Fact] = {
    "hedgehog": lambda win: win.ending == "stranded",
    "frog": lambda win: win.takes == 2 and not safe_takes(win.after),
    "bear": _takes_what_they_need,
    "hare": lambda win: win.ending == "exact" and win.takes > 1,
    "cat": _hands_over_no_one,
    "badger": _keeps_room_in_both,
    "deer": _leaves_one_take,
    "squirrel": _takes_the_smallest,
    "owl": lambda win: win.ending == "overflow" and win.takes >= 6,
}


def ideas_in(win: Win) -> list[str]:
    """Return the ideas that a win shows, the most telling first."""
    if win.start.has_dog:
        return [idea for idea, holds in _WITH_DOG.items() if holds(win)]
    if not win.others:
        return ["mouse"] * _counts(win)
    return [idea for idea, holds in _WITH_A_CHOICE.items() if holds(win)]


def difficulty(win: Win) -> int:
    """Return a puzzle rating, from how far off the win is and how unlikely its moves look."""
    doubt = 0.0
    for state, move in win.steps:
        if state.turn == win.start.turn:
            share = appeal(state, move) / sum(appeal(state, each) for each in safe_takes(state))
            doubt -= math.log2(share) * (1 if state is win.start else 0.5)
    return 10 * round((400 + 120 * win.takes + 80 * doubt) / 10)
