"""What each handicap is worth to the weaker of two players of 22 Apples. About three minutes.

Usage: python benchmarks/apples_handicaps.py [alone | steps] [GAMES]

A player with hints asks for them from their third take on, whenever there is a choice. One with
take-backs uses them once the game is lost, to try another safe take at their last choice.
"""

import math
import sys
from functools import cache

from apples_players import PLAYERS
from apples_variants import header, row

from foxapple import hint, make_bot
from foxapple.apples import State
from foxapple.apples.bots.strategy import natural_move, safe_takes
from foxapple.core.chance import Chance
from foxapple.core.handicap import Handicap, even_step
from foxapple.core.rating import LOGIT
from foxapple.games import GAMES

APPLES = GAMES["apples"]
ALONE = {
    "None": Handicap(),
    "Taking second": Handicap(second=True),
    "A winnable deal": Handicap(winnable=True),
    "1 take-back": Handicap(take_backs=1),
    "3 take-backs": Handicap(take_backs=3),
    "1 hint": Handicap(hints=1),
    "3 hints": Handicap(hints=3),
}
PAIRS = (("frog", "hedgehog"), ("hare", "cat"), ("squirrel", "badger"), ("frog", "deer"))
STRANGERS = (
    ("Big first, then small", "Keeps most choice, sees 2"),
    ("Leaves no small token, sees 2", "Smallest, sees 5"),
    ("Smallest token", "Smallest, sees 5"),
)
"""Pairs that no step was measured on."""


@cache
def start(number: int, second: bool, winnable: bool) -> State:
    first, kind = "B" if second else "AB"[number % 2], "winnable" if winnable else "random"
    return APPLES.deal({}, first, Chance(number, "handicaps"), kind, "A")


@cache
def hinted(state: State) -> str:
    return hint(state.open_view()).move


def score(pair: tuple[str, str], handicap: Handicap, number: int) -> float:
    """Return the score of the first of the pair, who has seat A and the handicap."""
    weak, strong = (PLAYERS.get(name) or make_bot("apples", name, number) for name in pair)
    state = start(number, handicap.second, handicap.winnable)
    hints, take_backs, choices = handicap.hints, handicap.take_backs, []
    while not state.result or (state.result.winner == "B" and take_backs and choices):
        if state.result:
            take_backs, (state, untried) = take_backs - 1, choices.pop()
            move = natural_move(state, untried, Chance(number))
        elif state.turn == "B":
            state = state.play(strong.move(state.open_view()))
            continue
        elif len(untried := safe_takes(state)) > 1 and hints and len(state.events) >= 4:
            hints, move, untried = hints - 1, hinted(state), []
        else:
            move = weak.move(state.open_view())
        if untried := [take for take in untried if take != move]:
            choices.append((state, untried))
        state = state.play(move)
    return {"A": 1.0, "B": 0.0, None: 0.5}[state.result.winner]


@cache
def share(pair: tuple[str, str], handicap: Handicap, games: int) -> float:
    return (sum(score(pair, handicap, number) for number in range(games)) + 0.5) / (games + 1)


def lead(won: float) -> float:
    return LOGIT * math.log(won / (1 - won))


def table(handicaps: dict[str, Handicap], games: int) -> None:
    header("% won by the weaker", *("–".join(pair) for pair in PAIRS), "Mean points")
    for name, handicap in handicaps.items():
        won = [share(pair, handicap, games) for pair in PAIRS]
        gain = sum(map(lead, won)) - sum(lead(share(pair, Handicap(), games)) for pair in PAIRS)
        row(name, *(round(100 * each) for each in won), round(gain / len(PAIRS)))


def alone(games: int = 200) -> None:
    table(ALONE, games)


def steps(games: int = 200) -> None:
    table({str(each): each for each in APPLES.handicaps}, games)
    header("Weaker", "Stronger", "% won", "Step", "% won with it")
    for pair in STRANGERS:
        step = even_step(-lead(plain := share(pair, Handicap(), games)), APPLES.handicaps)
        row(
            *pair, round(100 * plain), step, round(100 * share(pair, APPLES.handicaps[step], games))
        )


if __name__ == "__main__":
    parts = {"alone": alone, "steps": steps}
    for part in sys.argv[1:2] or parts:
        parts[part](*map(int, sys.argv[2:]))
