"""What the coach of 22 Apples gives as reasons, and what its hardest hints cost.

Usage: python benchmarks/apples_reasons.py [reasons [GAMES] | hints [DEALS] | reviews [GAMES]]

With no argument it prints all, in about three minutes.
"""

import sys
import time
from collections import Counter
from statistics import mean

from apples_variants import VARIANTS, header, openings, row

from foxapple import Record, hint, make_bot, review
from foxapple.apples.bots.levels import warm_up
from foxapple.apples.chosen_deals import chosen_deal
from foxapple.apples.coach.words import first_key
from foxapple.core.chance import Chance

PAIRS = (("easy", "easy"), ("medium", "easy"), ("easy", "medium"), ("medium", "medium"))
DISTANT = ("fault.runs-out", "fault.ends-stranded", "fault.opens-eleven", "fault.escape")
"""These name a square at the end of the refutation, which may be many takes away."""
GENERAL = ("fault.general", "instead.win", "instead.draw", "instead.loss", "room", "dog-guards")


def games(variant: str, count: int, purpose: str) -> list[Record]:
    """Games between the lower bots, who err as people do."""
    records = []
    for number, start in enumerate(openings(variant, count, purpose)):
        levels = PAIRS[number % len(PAIRS)]
        record = Record(start)
        while not record.state.result:
            seat = record.state.to_act[0]
            bot = make_bot("apples", levels[seat == "B"], number)
            record = record.play(bot.move(record.state.view(seat)))
        records.append(record)
    return records


def share(keys: Counter[str], some: tuple[str, ...]) -> str:
    return f"{100 * sum(keys[key] for key in some) / keys.total():.1f}"


def reasons(count: int = 40, purpose: str = "reasons") -> None:
    """Review `count` games of each variant, or a quarter as many with the dog."""
    header("Games", "Turning moves", "% distant cause", "% general", "Hints", "% general")
    for dog in (False, True):
        flagged, hinted, played = Counter(), Counter(), 0
        for variant in (name for name in VARIANTS if VARIANTS[name]["dog"] == dog):
            for number, record in enumerate(games(variant, count // 4 if dog else count, purpose)):
                played += 1
                flagged.update(first_key(found.reason) for found in review(record) if found.turning)
                for state in record.states[number % 3 : -1 : 3]:
                    hinted[first_key(hint(state.open_view()).reason)] += 1
        shares = share(flagged, DISTANT), share(flagged, GENERAL)
        name = f"{played} {'with' if dog else 'without'} the dog"
        row(name, flagged.total(), *shares, hinted.total(), share(hinted, GENERAL))


def hints(count: int = 10, purpose: str = "hints") -> None:
    """Time the first four hints of dog games. Half are the starter's to win: those cost most."""
    header("Hint, processor ms", "Hints", "Mean", "Worst")
    for variant in (name for name in VARIANTS if VARIANTS[name]["dog"]):
        states, seconds = openings(variant, count, purpose), []
        for start in states[:]:
            won = chosen_deal(VARIANTS[variant], "A", Chance(str(start)), "winnable")
            states.append(won.play("row 1") if won.face_down else won)
        for state in states:
            for _ in range(4):
                began = time.process_time()
                state = state.play(hint(state.open_view()).move)
                seconds.append(time.process_time() - began)
        row(variant, len(seconds), f"{1000 * mean(seconds):.0f}", f"{1000 * max(seconds):.0f}")


def reviews(count: int = 10, purpose: str = "reviews") -> None:
    header("Review, processor ms", "Games", "Mean", "Worst")
    for variant in ("base", "long", "dog", "dog + long"):
        seconds = []
        for record in games(variant, count, purpose):
            began = time.process_time()
            review(record)
            seconds.append(time.process_time() - began)
        row(variant, count, f"{1000 * mean(seconds):.0f}", f"{1000 * max(seconds):.0f}")


if __name__ == "__main__":
    warm_up()
    parts = {"reasons": reasons, "hints": hints, "reviews": reviews}
    for part in sys.argv[1:2] or parts:
        parts[part](*map(int, sys.argv[2:]))
