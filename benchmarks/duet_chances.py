"""The coach's chances beside how often two experts really win, in each fifth of the range.

python benchmarks/duet_chances.py [--games N]

These are games that experts take over from two `easy` bots, at a random move.
`duet_strength.py chances` adds whole games between two experts.
"""

import argparse
from itertools import cycle, islice

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS
from foxapple.duet import deal
from foxapple.duet.bots.levels import make_bot
from foxapple.duet.coach.advice import hint, standing
from foxapple.duet.search.analysis import Search, playing_budget

SEED = 60_001
KINDS = ({"level": 1}, {"level": 2}, {"level": 3}, {"rules": "full", "level": 3})
ASKED = 5  # moments in each game


def take_over(seed, options):
    """Return a game that `easy` bots began, and the numbers of the moves that experts made."""
    chance, easy = Chance(seed, "take over"), make_bot("easy", seed)
    record = Record(deal(seed, first=SEATS[seed // len(KINDS) % 2], **options))
    while record.state.to_act:
        record = record.play(easy.move(record.state.view(record.state.to_act[0])))
    record = record.undo(1 + chance.below(len(record.moves)))
    handed = len(record.moves)
    while record.state.to_act:
        view = record.state.view(record.state.to_act[0])
        moves = view.legal
        if len(moves) > 1:
            # The experts know that the seats have changed hands.
            moves = list(Search(view, chance, playing_budget(view), trusting=True).race())
        record = record.play(moves[0])
    return record, range(handed, len(record.moves))


def taken_over(games):
    for number, options in enumerate(islice(cycle(KINDS), games)):
        yield take_over(SEED + number, options)


def forecasts(record, moments):
    """Return the chances that hints and the review give at a few moments, and the game's end."""
    hints, standings = [], []
    for at in Chance(len(record.moves), *record.moves).shuffled(moments)[:ASKED]:
        state, move = record.states[at], record.moves[at]
        hints.append(hint(state.view(state.mover(move)), 0).moves[move]["chance"])
        standings.append(standing(state, move, hints[-1], 0))
    return hints, standings, record.state.result.won


def report(games):
    """Print the table for a list of `forecasts`. A game's moments share one outcome."""
    print("\n| Chance given | Hints say | Won | Reviews say | Won |\n|---|---|---|---|---|")
    for fifth in range(5):
        cells = []
        for source in range(2):
            said = [[p for p in game[source] if min(int(5 * p), 4) == fifth] for game in games]
            counts, sums = np.array([(len(some), sum(some)) for some in said]).T
            wins, whole = counts * [game[2] for game in games], max(counts.sum(), 1)
            error = np.sqrt(((wins - sums) ** 2).sum()) / whole
            cells += [
                f"{100 * sums.sum() / whole:.1f}",
                f"{100 * wins.sum() / whole:.1f} ± {100 * error:.1f}",
            ]
        print(f"| {20 * fifth}–{20 * fifth + 20}% |", " | ".join(cells), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=300)
    report([forecasts(*game) for game in taken_over(parser.parse_args().games)])


if __name__ == "__main__":
    main()
