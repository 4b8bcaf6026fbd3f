"""Fit one of the Duet's networks by self-play, and write it beside the bots.

python tools/fit_duet.py basic
python tools/fit_duet.py any-basic --start basic
python tools/fit_duet.py basic-habits --start basic

`basic` and `full` serve levels 1 to 3, and took 3.8 and 1.0 million games. `any-basic` and
`any-full` go on from them, for 1.0 and 0.6 million on random boards, paws and switches, and serve
every other game. `NAME-habits` goes on from NAME, for 0.2 to 1.8 million beside partners of habit.
The value learns by TD(0.8) and the policy by policy gradient, in the same games.

Each takes one to six minutes of one core, and gives similar weights, not the same bytes. Refit all
eight after changing an input in value.py or policy.py, and the last four after changing styles.py.
Then renew the figures in docs/duet-bots.md.
"""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import Progress
from self_play import make_log, practise

from foxapple.core.chance import Chance
from foxapple.duet.rules.board import MAX_PAWS, MAX_SIDE, MAX_TILES, level_board
from foxapple.duet.rules.cards import PAWS
from foxapple.duet.rules.options import LEVELS, SWITCHES, Options
from foxapple.duet.rules.path import Path as ForestPath
from foxapple.duet.search import layout
from foxapple.duet.search.policy import BLANK, ROLES, TRUST
from foxapple.duet.search.position import CONSOLATION, WEIGHTS, read_board, read_rules
from foxapple.duet.search.styles import AT_RATE, HABITS, LEAD, PRIORS, REPLY
from foxapple.duet.search.value import HEADS

STEPS = {
    "basic": 30_000,
    "full": 8_000,
    "any-basic": 8_000,
    "any-full": 5_000,
    "basic-habits": 8_000,
    "full-habits": 3_000,
    "any-basic-habits": 3_000,
    "any-full-habits": 1_500,
}
TABLES = 4  # set-ups in one step
GAMES = 32  # at each of them
VALUE_RATE, POLICY_RATE = 0.002, 0.003
CURIOSITY = 0.01  # the reward for trying other moves, at first


def random_board(chance):
    """A board of any shape that a player may write, most often one that can be won."""
    longest = chance.choice((5, 6, MAX_SIDE))
    low, high = (max(1 + chance.below(longest) for _ in range(2)) for _ in range(2))
    spaces = range(-low, high + 1)
    gems = dict.fromkeys(spaces, 0)
    sites = chance.shuffled(spaces)[: chance.choice((3, 6, 19, 19, 19))]
    for _ in range(1 + chance.below(10) + chance.below(12)):
        gems[chance.choice(sites)] += 1
    growing = chance.shuffled(spaces)[: chance.below(8)]
    return {
        "score": 0,
        "tiles": 1 + chance.below(MAX_TILES) if chance.below(2) else 3 + chance.below(3),
        "spaces": {str(s): f"{min(gems[s], 9)}{'+' * (s in growing)}" for s in spaces},
    }


def random_options(chance, abilities):
    board = (
        random_board(chance) if chance.below(2) else level_board(chance.choice(LEVELS)).to_json()
    )
    most = chance.choice((2, 3, 3, MAX_PAWS))
    own_paws = chance.below(4) == 0
    board["paws"] = [chance.below(most + 1) for _ in PAWS] if own_paws else list(PAWS)
    switches = {
        name: settings[abilities ^ (chance.below(3) == 0)] for name, settings in SWITCHES.items()
    }
    return switches | {"abilities": abilities, "board": board}


def set_ups(name, chance):
    """The (board, rules) pairs that a network practises on, most often on the harder levels."""
    name = name.removesuffix("-habits")
    if name.startswith("any"):
        wanted = [random_options(chance, name == "any-full") for _ in range(1500)]
    else:
        levels = (1, 2, 3) if name == "basic" else (1, 2, 3, 3)
        wanted = [{"rules": name, "level": level} for level in levels]
    found = []
    for options in map(Options.read, wanted):
        for first in ("A", "B"):
            board = read_board(ForestPath.of(options.board), 1, first)
            board["phase"] = layout.DEAL
            found.append((board, read_rules(options, first).copy()))
    return found


def random_partner(chance):
    """A seat and its two lanes: the most exacting pair one time in three, or else any."""
    seat = chance.below(2)
    if chance.below(3) == 0:
        return seat, 0, 0
    lead = draw_lane(chance, PRIORS[LEAD])
    return seat, lead, draw_lane(chance, PRIORS[REPLY] * AT_RATE[lead // HABITS])


def draw_lane(chance, weights):
    running = np.cumsum(weights, dtype=float)
    return int(np.searchsorted(running, chance.random() * running[-1], side="right"))


def fit(name, steps, start=None, seed=0, report=lambda won: None, rate=1.0):
    """Adam on the gradient of self-play. `report` gets each step's share of games won."""
    chance, workspace, log = Chance(seed, "fit", name), layout.blank(layout.WORKSPACE), make_log()
    weights, tables = workspace["weights"], set_ups(name, chance)
    if start is None:
        weights[:] = np.random.default_rng(seed).normal(0, 0.05, weights.shape)
        weights[TRUST : TRUST + ROLES], weights[BLANK] = 0.3, 0
    else:
        weights[:] = start
    habits = name.endswith("-habits")
    if habits and not weights[layout.COMPANIES :].any():
        for first in range(layout.COMPANIES, layout.ROWS, 4):
            weights[first : first + 2] = weights[HEADS : HEADS + 2]
    rates = np.where(np.arange(layout.ROWS) < BLANK, VALUE_RATE, POLICY_RATE)[:, None] * rate
    rates[BLANK], rates[layout.COMPANIES :] = 0, VALUE_RATE
    slope, drift, spread = (np.zeros_like(weights) for _ in range(3))
    for step in range(1, steps + 1):
        left, won = 1 - step / steps, 0
        slope[:] = 1e-12  # keeps unused rows clear of slow, denormal numbers
        for _ in range(TABLES):
            board, rules = chance.choice(tables)
            # A fresh network wins nothing, so at first it learns from near misses.
            rules["consolation"] = max(CONSOLATION, 0.6 - step / 3000 if start is None else 0)
            rules["salt"] = chance.below(2**62)
            curiosity = CURIOSITY * (0.2 + 0.8 * left)
            partner = random_partner(chance) if habits else (layout.NONE,) * 3
            won += practise(
                board,
                rules,
                workspace,
                slope,
                *log,
                *partner,
                GAMES,
                curiosity,
                chance.below(2**32),
            )
        drift += 0.1 * (slope - drift)
        spread += 0.002 * (slope * slope - spread)
        pace = (left + 0.01) * (1 - 0.998**step) ** 0.5
        weights += (rates * pace).astype(np.float32) * drift / (np.sqrt(spread) + 1e-3)
        report(won / (TABLES * GAMES))
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", choices=STEPS)
    parser.add_argument("--start", choices=STEPS, help="the network to go on from")
    parser.add_argument("--steps", type=int, help=f"of {TABLES * GAMES} games each")
    parser.add_argument("--rate", type=float, default=1.0, help="scales the learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=WEIGHTS, help="where the networks are")
    args = parser.parse_args()
    steps, recent = args.steps or STEPS[args.name], []
    start = np.load(args.folder / f"{args.start}.npy") if args.start else None
    with Progress() as progress:
        task = progress.add_task(args.name, total=steps)

        def report(won):
            recent.append(won)
            progress.advance(task)
            if len(recent) >= steps / 10:
                print(f"won {np.mean(recent):.1%} of the last games", flush=True)
                recent.clear()

        weights = fit(args.name, steps, start, args.seed, report, args.rate)
    np.save(args.folder / f"{args.name}.npy", weights.astype("<f2"))


if __name__ == "__main__":
    main()
