"""How often stand-in players win each stage of a journey, and how long a Duet puzzle takes to make.

python benchmarks/journeys.py apples duet puzzles [--games N]
"""

import argparse
import time
from itertools import product
from statistics import mean, median

from apples_players import PLAYERS

from foxapple.core.chance import Chance
from foxapple.duet.puzzles import make_puzzle
from foxapple.games import GAMES, game_journey
from foxapple.tables.actions import with_automatic_moves
from foxapple.tables.setup import Setup, lay_table

SEED = 70_001


class Careless:
    """`easy`, but any move at all one time in four."""

    def __init__(self, seed):
        self.chance, self.bot = Chance(seed, "careless"), GAMES["duet"].make_bot("easy", seed)

    def move(self, view):
        return self.bot.move(view) if self.chance.below(4) else self.chance.choice(view.legal)


def tables(stage, seeds):
    setups = (Setup(stage.game, stage=stage.id, seed=seed) for seed in seeds)
    return [lay_table("", setup, lambda game, *how: game.deal(*how)) for setup in setups]


def result(table, player, partner):
    record = table.record
    while record.state.to_act:
        seat = record.state.to_act[0]
        move = (player if seat == "A" else partner).move(record.state.view(seat))
        record = with_automatic_moves(record.play(move))
    return record.state.result


def rate(results):
    return round(100 * mean("A" in each.winners for each in results))


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def apples(seeds, _):
    line("Stage", *PLAYERS)
    for stage in game_journey("apples").stages:
        laid = tables(stage, seeds)
        rates = [rate(result(t, one, t.make_bot()) for t in laid) for one in PLAYERS.values()]
        line(stage.words().text(), *rates)


def duet(seeds, with_expert):
    def stand_in(name, seed):
        return Careless(seed) if name == "careless" else GAMES["duet"].make_bot(name, seed)

    names = ("careless", "easy", "medium")
    line("Stage", *(f"Two {name}" for name in names), "Mean", "Median score", "Easy and expert")
    for stage in game_journey("duet").stages:
        laid = list(zip(tables(stage, seeds), seeds, strict=True))
        results = [
            [result(t, stand_in(name, seed), stand_in(name, -seed)) for t, seed in laid]
            for name in names
        ]
        helped = [result(t, stand_in("easy", s), t.make_bot()) for t, s in laid[:with_expert]]
        rates, scores = list(map(rate, results)), [r.score for r in results[-1] if r.won]
        summary = round(mean(rates)), median(scores or [0]), rate(helped) if helped else ""
        line(stage.words().text(), *rates, *summary)


def puzzles(seeds, _):
    times = {grade: [] for grade in (1, 2, 3)}
    for grade, number in product(times, seeds):
        began = time.process_time()
        make_puzzle(grade, number)
        times[grade].append(1000 * (time.process_time() - began))
    line("Grade", "Mean ms", "Worst ms")
    for grade, each in times.items():
        line(grade, round(mean(each)), round(max(each)))


def main():
    parts = {"apples": apples, "duet": duet, "puzzles": puzzles}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--games", type=int, default=200, help="for each cell")
    parser.add_argument("--with-expert", type=int, default=50, help="of those, in the Duet")
    parser.add_argument("--seed", type=int, default=SEED, help="give another when tuning")
    given = parser.parse_args()
    for name in given.parts:
        parts[name](range(given.seed, given.seed + given.games), given.with_expert)


if __name__ == "__main__":
    main()
