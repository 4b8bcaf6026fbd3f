"""How often pairs of Duet bots win, on deals that played no part in fitting or tuning them.

python benchmarks/duet_strength.py                 every table; over an hour of one core
python benchmarks/duet_strength.py --games 20      a quick look
"""

import argparse
import json
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from foxapple.core.game import BOTS
from foxapple.duet.rules.options import RULES
from foxapple.matches import Match

SEED = 120_001
LEVELS = ("gentle", 1, 2, 3)
THUMB_SEED = 140_001
PAIR_GAMES = (("basic", 1), ("basic", 2), ("basic", 3), ("full", 3))
THUMBS = Path(__file__).with_name("duet_partners.py")


def own_board(cells, low, tiles, **more):
    spaces = {str(space): cell for space, cell in enumerate(cells.split(), low)}
    return {"board": {"score": 0, "tiles": tiles, "spaces": spaces, **more}}


LONG = own_board("1 0 1 1+ 1 1 1+ 0 1+ 1 1 1+ 1 0 1", -7, 5)
HOUSE_RULES = {
    "Basic 2, both cards' paws": {"level": 2, "paws": "both"},
    "Basic 3 with abilities": {"level": 3, "abilities": True},
    "Full 3 without abilities": {"rules": "full", "level": 3, "abilities": False},
    "Basic, own board of 15 spaces": LONG,
    "Full, own board of 7 spaces, own paws": {"rules": "full"}
    | own_board("3+ 3+ 2+ 0+ 2+ 3+ 3+", -3, 2, paws=[1, 1, 0, 2, 1, 0, 1, 2, 0, 4]),
}


class Bench:
    def __init__(self, games, jobs):
        self.games, self.jobs = games, jobs
        self._records = cache(self._records)

    def _records(self, bots, options, seed):
        return list(Match("duet", bots, self.games, json.loads(options), seed).records(self.jobs))

    def records(self, bots, seed=SEED, **options):
        return self._records(bots, json.dumps(options), seed)

    def tally(self, bots, **options):
        tally = Match("duet", bots).tally()
        for record in self.records(bots, **options):
            tally.add(record)
        return tally

    def cell(self, bots, **options):
        tally = self.tally(bots, **options)
        low, high = (100 * end for end in tally.interval)
        return f"{100 * tally.rate:.1f} ({low:.0f}–{high:.0f})"


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    line(*cells)
    line(*["---"] * len(cells))


def levels(bench):
    header("Game", *(f"Two `{name}`" for name in BOTS[1:]))
    for rules in RULES:
        for level in LEVELS:
            cells = (bench.cell((name, name), rules=rules, level=level) for name in BOTS[1:])
            line(f"{rules.title()} {level}", *cells)


def pairs(bench):
    header("Pair", *(f"{rules.title()} {level}" for rules, level in PAIR_GAMES))
    for bots in combinations_with_replacement(BOTS[::-1], 2):
        cells = (bench.cell(bots, rules=rules, level=level) for rules, level in PAIR_GAMES)
        line("`{}` + `{}`".format(*bots), *cells)


def thumbs(bench):
    header("Partner of `expert`", "Basic 1")
    for name in ("Saver", "Steerer", "Watcher", "Dreamer"):
        line(name, bench.cell(("expert", f"{THUMBS}:{name}"), seed=THUMB_SEED, level=1))


def house(bench):
    header("Game", *(f"Two `{name}`" for name in BOTS[1:]))
    for title, options in HOUSE_RULES.items():
        line(title, *(bench.cell((name, name), **options) for name in BOTS[1:]))


def main():
    tables = {
        "levels": levels,
        "pairs": pairs,
        "thumbs": thumbs,
        "house": house,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; all by default")
    parser.add_argument("--games", type=int, default=600, help="for each cell")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.tables) - set(tables):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    bench = Bench(args.games, args.jobs)
    print(f"Percent won of {args.games} games a cell, with 95% intervals.")
    for name in args.tables or tables:
        tables[name](bench)


if __name__ == "__main__":
    main()
