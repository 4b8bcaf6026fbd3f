"""The coach's chances beside how often the teams really win, in each fifth of the range.

python benchmarks/duet_chances.py [--games N] [--fit]

Whole games of two experts seldom come near a loss, least of all with magic cards. So most teams
here take over a game of two weak bots, at a moment picked to fill the fifths evenly. `--fit` prints
new curves for `coach/chances.py`, from other games than those that are checked.
"""

import argparse
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS
from foxapple.duet import View, deal
from foxapple.duet.bots.levels import make_bot
from foxapple.duet.coach.advice import open_hands, worth_in_hindsight
from foxapple.duet.coach.chances import CURVES, HINT, chance_to_win, terms
from foxapple.duet.coach.decision import Decision
from foxapple.duet.coach.words import Voice
from foxapple.duet.search.analysis import Search, playing_budget
from foxapple.kernel.intrinsics import logit

SEED, FITTING_SEED = 180_001, 170_001
ASKED = 4  # moments in each game
TRIED = 12  # moments at which a game might be taken over
LEVELS = ("expert", "medium", "easy")
HEADER = "| Said: won | Games | 0–20% | 20–40% | 40–60% | 60–80% | 80–100% |\n" + "|---" * 7 + "|"


class Moment(NamedTuple):
    """A move's worth as a hint has it, and as a review has it."""

    view: View
    foreseen: float
    reviewed: float

    def worth(self, curve):
        return self.foreseen if curve == HINT else self.reviewed


def ask(state, move):
    view = state.view(state.mover(move))
    decision = Decision(Voice(view, direct=True))
    reviewed = worth_in_hindsight(decision, open_hands(state, move), move)
    return Moment(view, decision.worth(move), reviewed)


def forecasts(record, numbers):
    """Return a few of the numbered moves' `Moment`s, and whether the game was won."""
    picked = Chance(len(record.moves), *record.moves).shuffled(numbers)[:ASKED]
    return [ask(record.states[at], record.moves[at]) for at in picked], record.state.result.won


def play_on(record, choose):
    while record.state.to_act:
        view = record.state.view(record.state.to_act[0])
        record = record.play(choose(view) if len(view.legal) > 1 else view.legal[0])
    return record


def take_over(seed, rules, level):
    """Return the `forecasts` of a game that two bots of `level` finish."""
    chance, easy = Chance(seed, "take over"), make_bot("easy", seed)

    def careless(view):
        return easy.move(view) if chance.below(8) else chance.choice(view.legal)

    def expert(view):  # it knows that the seats have changed hands
        return next(iter(Search(view, chance, playing_budget(view), trusting=True).race()))

    @cache
    def distance(at):
        decision = Decision(Voice(whole.states[at].view(whole.moves[at][0]), direct=True))
        return abs(chance_to_win(decision.view, decision.worth(decision.best), level) - wanted)

    start = deal(seed, first=SEATS[seed % 2], rules=rules, level=1 + chance.below(3))
    whole, wanted = play_on(Record(start), careless), chance.random()
    moments = chance.shuffled(range(len(whole.moves)))[:TRIED]
    handed = next((at for at in moments if distance(at) < 0.1), None)
    handed = min(moments, key=distance) if handed is None else handed
    record = Record(start, whole.moves[:handed])
    record = play_on(record, expert if level == "expert" else make_bot(level, seed).move)
    return forecasts(record, range(handed, min(handed + 12, len(record.moves))))


def whole_game(seed):
    """Return the `forecasts` of a game of two experts, with plain cards."""
    start = deal(seed, first=SEATS[seed % 2], rules="basic", level=1 + seed % 3)
    record = play_on(Record(start), make_bot("expert", seed).move)
    return forecasts(record, range(len(record.moves)))


def fit(games, curve):
    """Return a curve's weights, by logistic regression that leans toward the present ones."""
    rows = [
        (logit(worth), won, *terms(moment.view, worth))
        for moments, won in games
        for moment in moments
        if 0 < chance_to_win(moment.view, worth := moment.worth(curve), curve) < 1
    ]
    table = np.array(rows, float)
    base, won, inputs = table[:, 0], table[:, 1], table[:, 2:]
    weights, lean = np.array(CURVES[curve]), 10 * np.eye(inputs.shape[1])
    for _ in range(200):
        said = 1 / (1 + np.exp(-base - inputs @ weights))
        bend = inputs.T * (said * (1 - said) + 0.01) @ inputs + lean
        weights += (
            np.linalg.solve(bend, inputs.T @ (won - said) - lean @ (weights - CURVES[curve])) / 2
        )
    return tuple(weights.round(2).tolist())


def row(title, games, curve):
    """Print each fifth's mean chance and real wins. A game's moments share one outcome."""
    said = [[chance_to_win(m.view, m.worth(curve), curve) for m in game[0]] for game in games]
    cells = []
    for fifth in range(5):
        some = [[p for p in game if min(int(5 * p), 4) == fifth] for game in said]
        counts, sums = np.array([(len(each), sum(each)) for each in some]).T
        wins, whole = counts * [game[1] for game in games], max(counts.sum(), 1)
        error = np.sqrt(((wins - sums) ** 2).sum()) / whole
        shown, real = sums.sum() / whole, wins.sum() / whole
        cells.append(f"{100 * shown:.0f}: {100 * real:.0f} ± {100 * error:.0f}")
    print(f"| {title} | {len(games)} |", " | ".join(cells), "|", flush=True)


def curves(level):
    return (HINT, level) if level == "expert" else (level,)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1500, help="for each level and rule set")
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    first = FITTING_SEED if args.fit else SEED
    seeds = range(first, first + args.games)
    print(HEADER)
    for level in LEVELS:
        games = {rules: [take_over(s, rules, level) for s in seeds] for rules in ("basic", "full")}
        if level == "expert":
            games["whole games"] = [whole_game(seed) for seed in seeds[: args.games * 3 // 5]]
        for curve in curves(level):
            for rules, played in games.items():
                row(f"{curve}, {rules}", played, curve)
            if args.fit:
                print(f"{curve!r}: {fit(list(chain(*games.values())), curve)},")


if __name__ == "__main__":
    main()
