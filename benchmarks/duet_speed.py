"""The Duet expert's time for a decision, its memory, and its rollouts beside plain Python.

python benchmarks/duet_speed.py [--games N]

Times are one core's CPU time. Moves with no choice are left out, since they take none.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from statistics import mean

import psutil

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.duet import deal
from foxapple.duet.bots.levels import make_bot, warm_up
from foxapple.duet.coach.advice import hint, review
from foxapple.duet.search.analysis import Budget, Search

SEED = 30_001


def timed(work, *args):
    start = time.process_time()
    result = work(*args)
    return result, time.process_time() - start


def decisions(games, **options):
    """The seconds that each decision took, the most memory seen, and the last game."""
    bot, seconds, memory, process = make_bot("expert", SEED), [], 0, psutil.Process()
    for number in range(games):
        record = Record(deal(SEED + number, **options))
        while not record.state.result:
            view = record.state.view(record.state.to_act[0])
            move, spent = timed(bot.move, view)
            seconds += [spent] * (len(view.legal) > 1)
            memory = max(memory, process.memory_info().rss)
            record = record.play(move)
    return seconds, memory, record


def kernel_rollouts(rules, count=1000, deals=20):
    """Whole rounds a second by the policy, each over another guessed hand."""
    spent = 0
    for number in range(deals):
        view = deal(SEED + number, rules=rules).view("A")
        search = Search(view, Chance(SEED), Budget(2 * count, 1, 1), trusting=True)
        spent += timed(search.worth, view.legal[0], count)[1]
    return count * deals / spent


def python_rollouts(rules, choose, count=200):
    """Whole rounds a second by the plain rules."""

    def finish(state):
        while state.round == 1 and not state.result:
            state = state.play(choose(state))

    starts = [deal(SEED + number, rules=rules) for number in range(count)]
    return count / timed(lambda: list(map(finish, starts)))[1]


def start_up():
    """Seconds to a first move in a new process: with an empty cache, and then with a full one."""
    code = "import time, foxapple.duet.bots.levels as b; b.warm_up(); print(time.process_time())"
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"NUMBA_CACHE_DIR": folder}
        return [float(subprocess.check_output([sys.executable, "-c", code], env=env)) for _ in "12"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10, help="for each row")
    games = parser.parse_args().games
    warm_up()
    print("| Game | Decisions | Mean | Worst | Memory | Hint | Review |")
    print("|---|---|---|---|---|---|---|")
    for rules in ("basic", "full"):
        for level in (1, 2, 3):
            seconds, memory, record = decisions(games, rules=rules, level=level)
            hinting, reviewing = (
                timed(hint, record.start.view("A"))[1],
                timed(review, record)[1],
            )
            print(
                f"| {rules.title()} {level} | {len(seconds)} | {1e3 * mean(seconds):.1f} ms "
                f"| {1e3 * max(seconds):.0f} ms | {memory / 1e6:.0f} MB "
                f"| {1e3 * hinting:.0f} ms | {reviewing:.1f} s |",
                flush=True,
            )
    print("\n| Rounds rolled out a second | Kernel, policy | Python, `easy` | Python, random |")
    print("|---|---|---|---|")
    easy, chance = make_bot("easy", SEED), Chance(SEED)
    for rules in ("basic", "full"):
        fast = kernel_rollouts(rules)
        greedy = python_rollouts(rules, lambda state: easy.move(state.view(state.to_act[0])))
        blind = python_rollouts(rules, lambda state: chance.choice(state.legal()))
        print(f"| {rules.title()} | {fast:,.0f} | {greedy:,.0f} | {blind:,.0f} |")
    print(
        "\nFirst move: {:.1f} s on a first run, which compiles; {:.1f} s later.".format(*start_up())
    )


if __name__ == "__main__":
    main()
