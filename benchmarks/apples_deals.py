"""How often the starter wins under best play in each variant, and what a chosen deal costs.

Usage: python benchmarks/apples_deals.py [DEALS [DOG_DEALS]]   (about two minutes as it is)
"""

import sys
import time
from collections import Counter
from statistics import mean

from apples_variants import VARIANTS, header, openings, row

from foxapple.apples.bots.levels import warm_up
from foxapple.apples.chosen_deals import chosen_deal, deal_kinds
from foxapple.apples.solver import solve_many
from foxapple.core.chance import Chance
from foxapple.matches import wilson


def fairness(deals: int = 2000, dog_deals: int = 200) -> None:
    header("Variant", "Deals", "Starter wins", "Draws", "Starter loses", "Wins, 95% interval")
    for name, options in VARIANTS.items():
        states = openings(name, dog_deals if options["dog"] else deals, "fairness")
        side = -1 if options["dog"] else 1  # The second player acts first, placing the dog.
        signs = Counter(max(-1, min(1, side * found.value)) for found in solve_many(states))
        low, high = wilson(signs[1] / len(states), len(states))
        counts = (f"{count:,}" for count in (len(states), signs[1], signs[0], signs[-1]))
        row(name, *counts, f"{100 * low:.1f}–{100 * high:.1f}%")


def choosing(deals: int = 8) -> None:
    header("Mean (worst) seconds", "Winnable, starter", "Winnable, second", "Drawn")
    for name, options in VARIANTS.items():
        cells = []
        for kind, seat in (("winnable", "A"), ("winnable", "B"), ("drawn", "A")):
            seconds = []
            for number in range(deals if kind in deal_kinds(options) else 0):
                start = time.perf_counter()
                chosen_deal(options, "A", Chance(number, "benchmark", name), kind, seat)
                seconds.append(time.perf_counter() - start)
            cells.append(f"{mean(seconds):.2f} ({max(seconds):.2f})" if seconds else "not offered")
        row(name, *cells)


if __name__ == "__main__":
    warm_up()
    fairness(*map(int, sys.argv[1:]))
    choosing()
