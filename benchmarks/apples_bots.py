"""The ladder of 22 Apples' bots, and how long they take to answer.

Usage: python benchmarks/apples_bots.py [ladder [GAMES [DOG_GAMES]] | traps [GAMES] | times]

With no argument it prints a short ladder and the times, in about five minutes.
"""

import sys
import time
from statistics import mean

from apples_variants import VARIANTS, header, openings, row

from foxapple.apples import State
from foxapple.apples.bots import strategy
from foxapple.apples.bots.levels import make_bot, warm_up
from foxapple.apples.chosen_deals import chosen_deal
from foxapple.apples.solver import open_search, solve
from foxapple.core.chance import Chance
from foxapple.matches import Match, wilson

SEED = 220_022
SIGHTS = (4, 7, 10)
STEPS = (("easy", "random"), ("medium", "easy"), ("expert", "medium"))


class Learner:
    """A stand-in for a person: likes small tokens, and by default sees its take and the reply."""

    def __init__(self, sight: int = 2) -> None:
        self.sight = sight

    def move(self, view):
        if view.state is None:
            return view.legal[0]
        moves = strategy.in_sight(open_search(view.state), view.state, self.sight)
        return strategy.natural_move(view.state, moves, Chance(str(view.state)))


class Stubborn:
    """Perfect play that sets no traps: in a lost position it only holds out longest."""

    def move(self, view):
        return strategy.best_line(open_search(view.state), view.state)[0]


def percent(wins: int, games: int) -> str:
    low, high = wilson(wins / games, games)
    return f"{100 * wins / games:.0f} ({100 * low:.0f}–{100 * high:.0f})"


def ladder(games: int = 50, dog_games: int = 0) -> None:
    """Fresh deals, starts alternating. Only the expert's games are slow, so it plays fewer."""
    names = (f"{upper}–{lower}" for upper, lower in STEPS)
    header("% won (95% interval)", *names, "Expert's games", "learner–easy")
    for name, options in VARIANTS.items():
        if expert_games := dog_games if options["dog"] else games:
            cells = []
            for pair in (*STEPS, (Learner, "easy")):
                count = expert_games if pair[0] == "expert" else 1000
                cells.append(percent(Match("apples", pair, count, options, SEED).run().wins, count))
            row(name, *cells[:3], expert_games, cells[3])


def traps(games: int = 300, purpose: str = "traps") -> None:
    """From openings that are lost for the starter, who still wins against short sight?"""
    lost = [state for state in openings("base", 2 * games, purpose) if solve(state).value < 0]
    header("% won from a lost deal", *(f"Other sees {sight} takes" for sight in SIGHTS))
    for name, bot in (("expert", make_bot("expert", SEED)), ("longest defence", Stubborn())):
        cells = []
        for sight in SIGHTS:
            players, wins = {"A": bot, "B": Learner(sight)}, 0
            for state in lost[:games]:
                while not state.result:
                    state = state.play(players[state.turn].move(state.view(state.turn)))
                wins += "A" in state.result.winners
            cells.append(percent(wins, len(lost[:games])))
        row(name, *cells)


def answers(state: State, level: str) -> list[float]:
    """Seconds for each move of a game that one level plays against itself."""
    bot, seconds = make_bot(level, SEED), []
    while not state.result:
        start = time.perf_counter()
        move = bot.move(state.view(state.to_act[0]))
        seconds.append(time.perf_counter() - start)
        state = state.play(move)
    return seconds


def times() -> None:
    """Half of the deals are the starter's to win: those are the closest, and take longest."""
    header("Answer, ms", "Games", "medium mean", "medium worst", "expert mean", "expert worst")
    for name, options in VARIANTS.items():
        states = openings(name, 10, "answers")
        states += [chosen_deal(options, "A", Chance(str(state)), "winnable") for state in states]
        cells = []
        for level in ("medium", "expert"):
            seconds = [taken for state in states for taken in answers(state, level)]
            cells += f"{1000 * mean(seconds):.1f}", f"{1000 * max(seconds):.0f}"
        row(name, len(states), *cells)


if __name__ == "__main__":
    warm_up()
    parts = {"ladder": ladder, "traps": traps, "times": times}
    for part in sys.argv[1:2] or ("ladder", "times"):
        parts[part](*map(int, sys.argv[2:]))
