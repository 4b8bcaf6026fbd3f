"""Finds drills of 22 Apples for each idea and level, and writes apples/drills.json.

Usage: python tools/stock_drills.py

It takes about a minute. A drill's id holds its position, so the stock may change freely.
"""

import json
from collections import defaultdict

from foxapple.apples import puzzles
from foxapple.apples.rules import dealing
from foxapple.apples.solver import open_search
from foxapple.core.chance import Chance

GAMES = {False: 6000, True: 1000}
"""By whether there is a dog."""
EACH = 6
"""The most drills of one idea within a hundred points."""


def main() -> None:
    found: dict[tuple[str, int], list[puzzles.Puzzle]] = defaultdict(list)
    for dog, games in GAMES.items():
        for number in range(games):
            chance = Chance(number, "drills", dog)
            start = dealing.shuffle(dealing.read_options({"dog": dog}), "A", chance)
            search = open_search(start)
            for state in puzzles.plausible_game(start, chance):
                ripe = sum(map(sum, state.baskets)) >= (20 if dog else 12)
                drill = ripe and puzzles.drill_at(search, state)
                if drill and drill.idea:
                    found[drill.idea, drill.rating // 100].append(drill)
                    if len(found[drill.idea, drill.rating // 100]) <= EACH:
                        break  # its next position would be the same drill, half solved
    stock: dict[str, dict[str, int]] = {idea: {} for idea in puzzles.IDEAS}
    for (idea, _), drills in sorted(found.items()):
        stock[idea] |= {drill.id: drill.rating for drill in drills[:EACH]}
    puzzles.STOCK.write_text(json.dumps(stock, indent=2) + "\n")
    for idea, ratings in stock.items():
        print(idea, len(ratings), min(ratings.values()), max(ratings.values()))


if __name__ == "__main__":
    main()
