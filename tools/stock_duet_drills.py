"""Sorts the Duet's first puzzles by idea, and writes duet/puzzles/drills.json.

Usage: python tools/stock_duet_drills.py   (under a minute)

A puzzle follows from its id alone, so the stock may change freely.
"""

import json

from foxapple.duet.puzzles import IDEAS, STOCK, open_drill

TRIED = {"1": 300, "2": 250, "3": 300, "m": 700}
EACH = 8
"""The most drills of one idea within a hundred points."""


def main():
    stock = {idea: {} for idea in IDEAS}
    for kind, count in TRIED.items():
        for drill in (open_drill(f"{kind}-{number}") for number in range(1000, 1000 + count)):
            kept = stock.get(drill.idea, {})
            if sum(rating // 100 == drill.rating // 100 for rating in kept.values()) < EACH:
                kept[drill.id] = drill.rating
    lines = (f"  {json.dumps(idea)}: {json.dumps(drills)}" for idea, drills in stock.items())
    STOCK.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
