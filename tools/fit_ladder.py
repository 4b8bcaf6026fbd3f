"""Spaces the rivals of 22 Apples evenly, rates them, and writes apples/bots/ladder.json.

Usage: python tools/fit_ladder.py [GAMES.json]

It takes about twenty minutes. The games' results are kept in the file, if one is named, and not
played again. benchmarks/apples_bots.py judges the result with other players and other deals.
"""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.apples_players import FITTED
from foxapple.apples.bots import ladder, levels, strategy
from foxapple.apples.bots.people import Board, Style
from foxapple.apples.rules import dealing
from foxapple.apples.rules.state import State
from foxapple.apples.solver import open_search
from foxapple.core.chance import Chance

Player = Callable[[State, Chance], str]

POINTS = 400 / np.log(10)
"""Rating points in one unit of log odds."""
MIDDLE = 1200
"""The mean rating of the pool, which makes the variants' ratings comparable."""
GAMES = {False: (800,) * 8 + (400, 240, 200, 100), True: (400,) * 8 + (160, 80, 50, 30)}
"""By whether there is a dog: the games of each way against each player. Strong ways are slow."""
BEATEN = 0.07
"""A player who wins less than this plays none of the slower ways."""


def styled(state: State, chance: Chance, style: Style) -> str:
    return Board(state).move(style, chance.below(2**32))


def sighted(state: State, chance: Chance, sight: int) -> str:
    return strategy.natural_move(state, strategy.in_sight(open_search(state), state, sight), chance)


POOL: list[Player] = [
    partial(styled, style=Style(1.5, 0)),
    partial(styled, style=Style(3, 0)),
    partial(styled, style=Style(1, 3)),
    partial(sighted, sight=2),
    partial(sighted, sight=5),
    partial(styled, style=Style(4, 1.5)),
    *(thumb.choose for thumb in FITTED),
    partial(styled, style=Style(6, 5)),
    partial(levels.choose, strength=8.5),
]
STRONG = 2
"""So many, at the pool's end, only help to rate the top rivals."""


def games_by_cell(options: Any) -> Any:
    """Return the games of each way against each player of the pool, whose last is slow too."""
    games = np.tile(GAMES[options["dog"]], (len(POOL), 1)).T
    games[:, -1] = np.minimum(games[:, -1], 50 if options["dog"] else 160)
    games[:4, -1] = 10
    return games


def opening(options: Any, *labels: int | str) -> State:
    state = dealing.shuffle(options, "A", Chance("fit", *labels))
    return state.play("row 1") if state.face_down else state


def score(state: State, first: Player, second: Player, chance: Chance) -> float:
    """Return the score of `first`, who has seat A."""
    while not state.result:
        state = state.play((first if state.turn == "A" else second)(state, chance))
    return {"A": 1.0, "B": 0.0, None: 0.5}[state.result.winner]


def share(options: Any, one: Player, two: Player, games: int) -> float:
    """Return the share that `one` wins, with each deal played from both sides."""
    total = 0.0
    for number in range(games // 2):
        state, chance = opening(options | {"rotten": number % 2}, number), Chance(number)
        total += score(state, one, two, chance) + 1 - score(state, two, one, chance)
    return total / games


def measure(options: Any) -> dict[str, Any]:
    """Play the pool against each way, and equals against each other on solved deals."""
    ways = [partial(levels.choose, strength=strength) for strength in range(len(levels.WAYS))]
    games = games_by_cell(options)
    shares = np.zeros(games.shape)
    for at, who in np.ndindex(games.shape):
        if at >= len(levels.STYLES) and shares[at - 1, who] < BEATEN:
            games[at, who] = 0
        else:
            shares[at, who] = share(options, POOL[who], ways[at], games[at, who])
    equals = []
    for number in range(200 if options["dog"] else 600):
        state, chance = opening(options | {"rotten": number % 2}, "equals", number), Chance(number)
        value = int(np.sign(open_search(state).value(state, "A")))
        equals.append((value, np.mean([score(state, way, way, chance) for way in ways[2:8]])))
    return {"shares": shares.tolist(), "games": games.tolist(), "equals": equals}


def smoothed(shares: Any, games: Any) -> tuple[Any, Any]:
    """Fit log odds of slope × (player − way); return each way's place, and the fitted shares."""
    ways, players, slopes = np.linspace(-3, 3, len(games)), np.zeros(len(POOL)), np.ones(len(POOL))
    for _ in range(20_000):
        gaps = players - ways[:, None]
        fitted = 1 / (1 + np.exp(-slopes * gaps))
        errors = (shares - fitted) * games / games.max()
        bends = np.convolve(
            np.diff(ways, 2), [1, -2, 1]
        )  # few games at the top: lean on smoothness
        ways -= 0.2 * ((errors * slopes).sum(1) + 0.02 * bends)
        players += 0.2 * (errors * slopes).sum(0)
        slopes += 0.05 * (errors * gaps).sum(0)
        slopes /= slopes.mean()
    return ways - players.mean(), fitted


def spaced(costs: Any) -> Any:
    """Return the rivals' strengths with which the largest step in any column is least."""
    strengths = np.linspace(0, len(costs) - 1, 100 * len(costs) - 99)
    fine = np.array([np.interp(strengths, range(len(costs)), column) for column in costs.T]).T
    for most in np.arange(0.05, 1, 0.001):
        rungs = [0]
        while len(rungs) < len(ladder.RIVALS):
            rungs.append(np.flatnonzero((fine[rungs[-1]] - fine).max(1) <= most)[-1])
        if rungs[-1] == len(fine) - 1:
            break
    return strengths[rungs]


def fit(played: dict[str, Any], deal: int | None) -> ladder.Ladder:
    """Space the rivals so that no step costs an ordinary player much, nor is long in rating."""
    places, shares = smoothed(np.array(played["shares"]), np.array(played["games"]))
    shares[:9] = (shares[:9] + 3 * np.array(played["shares"][:9])) / 4  # enough games to trust
    strengths = spaced(np.column_stack([shares[:, :-STRONG], -0.15 * places]))
    strengths[1] = max(strengths[1], 1)  # only the first rival forgets to count
    ways = range(len(places))
    values, scores = np.array(played["equals"]).T

    def worth(value: int) -> Any:
        return POINTS * np.log(1 / (1 - scores[values == value].mean()) - 1)

    deal = round((worth(1) - worth(-1)) / 2) if deal is None else deal
    return {
        "strengths": strengths.round(2).tolist(),
        "ratings": [round(MIDDLE + POINTS * at) for at in np.interp(strengths, ways, places)],
        "start": round(worth(-1) + deal),
        "deal": deal,
    }


def main() -> None:
    kept = Path(sys.argv[1]) if sys.argv[1:] else None
    played = json.loads(kept.read_bytes()) if kept and kept.exists() else {}
    ladders: dict[str, ladder.Ladder] = {}
    for dog, long in ((False, False), (False, True), (True, False), (True, True)):
        options = {"dog": dog, "long": long}
        name = ladder.ladder_name(options)
        if name not in played:
            played[name] = measure(options)
            if kept:
                kept.write_text(json.dumps(played))
        # With the dog the starter wins too few deals to measure what a won one is worth.
        plain = ladders.get(ladder.ladder_name(options | {"dog": False}))
        ladders[name] = fit(played[name], plain["deal"] if plain else None)
        print(name, ladders[name], flush=True)
    ladder.FILE.write_text(json.dumps(ladders, indent=2) + "\n")


if __name__ == "__main__":
    main()
