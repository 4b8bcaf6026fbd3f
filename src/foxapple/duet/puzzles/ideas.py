"""What solves a puzzle, and how hard that is. Both are worked out from the position alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log10

from foxapple.duet.puzzles.runs import Runs, gems_left
from foxapple.duet.rules.cards import GAZELLE, MUSICIAN, rank
from foxapple.duet.rules.outcome import Event
from foxapple.duet.rules.state import State
from foxapple.duet.rules.tricks import follower_wins

IDEAS = (
    *("edge", "brook", "clearing", "stars", "song", "gazelle"),
    *("den", "gift", "spell", "marsh", "thicket", "cage"),
)
"""The journey's stages, each of which teaches one idea."""
_RAREST_FIRST = (
    *("gift", "den", "gazelle", "song", "stars", "spell"),
    *("marsh", "cage", "clearing", "thicket", "brook", "edge"),
)
_NEWCOMER = 1000
_SEES_A_GEM = 0.85  # how often a newcomer keeps to the moves that gather a gem in this trick


def idea_of(state: State, lead: str) -> str | None:
    """Return the most particular idea that every winning way to play the first trick uses."""
    runs = Runs()
    ends = _first_tricks(runs, state, state.play(lead))
    shared = set.intersection(*(_ideas(runs, state, lead, end) for end in ends))
    return next((idea for idea in _RAREST_FIRST if idea in shared), None)


def difficulty(state: State, line: Sequence[str]) -> int:
    """Return a puzzle's rating, from how often a newcomer who only grabs gems would solve it."""
    runs, solved = Runs(), 1.0
    for move in line:
        hauls = [runs.after(state, each).gems for each in state.view(state.mover(move)).legal]
        wins, tempting = hauls.count(gems_left(state)), sum(haul > 0 for haul in hauls)
        solved *= wins * (_SEES_A_GEM / tempting + (1 - _SEES_A_GEM) / len(hauls))
        state = state.play(move)
    return _NEWCOMER + 10 * round(40 * log10((1 - solved) / solved))


def _first_tricks(runs: Runs, start: State, state: State) -> Iterator[State]:
    """Yield the position after each way to finish the first trick that still wins in time."""
    if state.result or not state.trick:
        yield state
        return
    for move in state.view(state.to_act[0]).legal:
        if runs.after(state, move).gems == gems_left(start):
            yield from _first_tricks(runs, start, state.play(move))


def _ideas(runs: Runs, start: State, lead: str, end: State) -> set[str]:
    told = {event.kind: event for event in reversed(end.events[len(start.events) :])}
    (led, reply), walk = told["trick"].cards, told["move"]
    steps, leads, trump = walk.number or 0, walk.seat == start.leader, end.decree[0]
    paws = [start.options.board.paws[rank(card) - 1] for card in (led, reply)]
    magic = (rank(led), rank(reply)) if start.options.abilities else ()
    gems = [space for space, count in enumerate(end.path.gems, end.path.low) if count]
    found = {
        "edge": leads and abs(steps) == paws[0] > 0,
        "brook": not leads and steps != 0,
        "clearing": steps == 0 and paws[not leads] == 0,
        "stars": all(paws) and abs(steps) == sum(paws) >= 4,
        "song": MUSICIAN in magic and steps * (1 if walk.seat == "A" else -1) > 0,
        "gazelle": GAZELLE in magic and abs(steps) < sum(paws),
        "den": follower_wins(led, reply, start.decree) == leads,
        "gift": "gifts" in told and told["gifts"].cards[start.leader == "B"] == reply,
        "spell": led[0] != reply[0] == trump,
        "marsh": trump != reply[0] != led[0],
        "thicket": _another_lead_reaches(runs, start, lead, told["gem"]),
        "cage": len(gems) > 0 and all(abs(steps) > abs(at - start.path.marker) for at in gems),
    }
    return {idea for idea, used in found.items() if used}


def _another_lead_reaches(runs: Runs, start: State, lead: str, gem: Event) -> bool:
    """Whether some other lead gathers the same gem, and only then fails."""
    for other in start.legal():
        state, run = start, runs.after(start, other)
        for move in run.line if run.gems and other != lead else ():
            state = state.play(move)
            if not state.trick:
                if state.path.marker == gem.space:
                    return True
                break
    return False
