"""The coach's chances beside how often two experts really win, in each fifth of the range.

python benchmarks/duet_chances.py        on games that experts take over from two `easy` bots
python benchmarks/duet_chances.py --fit  prints `GAINS` for duet/coach/chances.py, on other deals

`duet_strength.py chances` adds whole games between two experts.
"""

import argparse
from itertools import cycle, islice

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, other
from foxapple.duet import deal
from foxapple.duet.bots.levels import make_bot
from foxapple.duet.coach.advice import hint, standing
from foxapple.duet.coach.chances import terms, tricks_left
from foxapple.duet.search.analysis import Search, hindsight, playing_budget

SEED, FITTING_SEED = 60_001, 70_001
BASIC = [{"level": level} for level in (1, 2, 3)]
FULL = [{"rules": "full", "level": level} for level in (2, 3, 3)]
HINTS, STANDINGS = 4, 10  # asked for in each game
TRACE = 0.95  # the lambda of the returns that the gains are fitted to


def take_over(seed, options):
    """Return a game that `easy` bots began, and the value of each move that experts then made."""
    chance, easy = Chance(seed, "take over"), make_bot("easy", seed)
    record, values = Record(deal(seed, first=SEATS[seed % 2], **options)), {}
    while record.state.to_act:
        record = record.play(easy.move(record.state.view(record.state.to_act[0])))
    record = record.undo(1 + chance.below(len(record.moves)))
    while record.state.to_act:
        view = record.state.view(record.state.to_act[0])
        move = view.legal[0]
        if len(view.legal) > 1:
            # The experts know that the seats have changed hands.
            move, value = next(
                iter(Search(view, chance, playing_budget(view), trusting=True).race().items())
            )
            values[len(record.moves)] = value
        record = record.play(move)
    return record, values


def taken_over(games, seed=SEED, kinds=(*BASIC, *BASIC, *FULL)):
    for number, options in enumerate(islice(cycle(kinds), games)):
        yield take_over(seed + number, options)


def forecasts(record, moments):
    """Return the chances that hints and the review give at a few moments, and the game's end."""
    moments, hints = Chance(*record.moves).shuffled(moments), []
    for at in moments[:HINTS]:
        state, move = record.states[at], record.moves[at]
        hints.append(hint(state.view(state.mover(move)), 0).moves[move]["chance"])
    standings = [standing(record.states[at], record.moves[at], 0) for at in moments[:STANDINGS]]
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


def sample(record, values):
    """Return, for each of the experts' moves: its value, that with hindsight, and tricks left."""
    rows = []
    for at, value in values.items():
        state, move = record.states[at], record.moves[at]
        view = state.view(state.mover(move))
        known = hindsight(view, move, state.hand(other(view.seat)), Chance(0))
        rows.append((value, known, tricks_left(view)))
    return rows, record.state.result.won


def fit(games):
    """Logistic regression on lambda-returns, which are far less noisy than wins alone."""
    rows = [row for game, _ in games for row in game]
    odds = [np.array([row[k] for row in rows]).clip(1e-4, 1 - 1e-4) for k in range(2)]
    odds = [np.log(value / (1 - value)) for value in odds]
    inputs = [np.array([terms(row[k], row[2]) for row in rows]) for k in range(2)]
    gains = np.zeros((2, 3))
    for _ in range(100):
        said = [1 / (1 + np.exp(-odds[k] - inputs[k] @ gains[k])) for k in range(2)]
        targets, at = np.empty(len(rows)), len(rows)
        for game, target in reversed(games):
            for _ in game:
                at -= 1
                targets[at] = target
                target = said[1][at] + TRACE * (target - said[1][at])
        for k, (x, p) in enumerate(zip(inputs, said, strict=True)):
            curve = x.T @ (x * (p * (1 - p))[:, None]) + np.eye(3)
            gains[k] += 0.5 * np.linalg.solve(curve, x.T @ (targets - p) - 0.2 * gains[k])
    return [tuple(row) for row in gains.round(2).tolist()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=450)
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    if not args.fit:
        report([forecasts(*game) for game in taken_over(args.games)])
        return
    for abilities, kinds in ((False, BASIC), (True, FULL)):
        games = taken_over(args.games // (1 + 2 * abilities), FITTING_SEED, kinds)
        for known, gains in enumerate(fit([sample(*game) for game in games])):
            print(f"({abilities}, {bool(known)}): {gains},", flush=True)


if __name__ == "__main__":
    main()
