"""The solver's time and nodes for each variant, beside easyAI. About two minutes.

Usage: python benchmarks/apples_solver.py

Times are for `solve` called from Python with the kernels already loaded.
"""

import time
from statistics import mean

from apples_variants import VARIANTS, header, openings, row
from easyAI import Negamax, TwoPlayerGame

from foxapple.apples import State
from foxapple.apples.bots import strategy
from foxapple.apples.bots.levels import warm_up
from foxapple.apples.rules.orchard import in_line
from foxapple.apples.solver import solve, solve_many
from foxapple.core.chance import Chance

RIVAL_SECONDS = 45
"""easyAI starts no position, and finishes none, after this long on one row of the table."""


class EasyApples(TwoPlayerGame):
    """The base game for easyAI, made quick: lists, moves unmade, small safe tokens tried first."""

    def __init__(self, state: State, deadline: float) -> None:
        self.tokens = [cell and (cell[0] == "r", int(cell[1])) for cell in state.cells]
        self.lines = [in_line(5, 5, square, None) for square in range(25)]
        self.baskets = [None, *map(list, state.baskets)]
        self.current_player = 1 if state.turn == "A" else 2
        self.path = [(state.picker, None)]
        self.nodes, self.deadline = 0, deadline

    def possible_moves(self):
        tokens, basket = self.tokens, self.baskets[self.current_player]
        moves = [square for square in self.lines[self.path[-1][0]] if tokens[square]]
        return sorted(moves, key=lambda s: (basket[tokens[s][0]] + tokens[s][1] > 11, tokens[s][1]))

    def make_move(self, square):
        colour, apples = token = self.tokens[square]
        self.tokens[square] = None
        self.baskets[self.current_player][colour] += apples
        self.path.append((square, token))
        self.nodes += 1
        if self.nodes % 4096 == 0 and time.perf_counter() > self.deadline:
            raise TimeoutError

    def unmake_move(self, square):
        colour, apples = self.tokens[square] = self.path.pop()[1]
        self.baskets[self.current_player][colour] -= apples

    def is_over(self):
        last = self.baskets[self.opponent_index]
        stranded = not any(self.tokens[square] for square in self.lines[self.path[-1][0]])
        return max(last) > 11 or last == [11, 11] or stranded

    def scoring(self):
        last, mine = self.baskets[self.opponent_index], self.baskets[self.current_player]
        if max(last) > 11:
            return 1
        return -2 if last == [11, 11] else (sum(mine) > sum(last)) - (sum(mine) < sum(last))


class Plain(float):
    """A score that ignores easyAI's bonus for quick wins, which `solve` does not look for."""

    def __mul__(self, _bonus):
        return float(self)


def timed(state: State):
    start = time.process_time()
    return solve(state), time.process_time() - start


def variants() -> None:
    header("Opening", "Deals", "Mean ms", "Worst ms", "Mean nodes", "Worst nodes")
    for name, options in VARIANTS.items():
        runs = [timed(s) for s in openings(name, 100 if options["dog"] else 1000, "solver")]
        times, nodes = [1000 * run[1] for run in runs], [run[0].nodes for run in runs]
        spans = f"{mean(times):.1f}", f"{max(times):.1f}", f"{mean(nodes):,.0f}", f"{max(nodes):,}"
        row(name, len(runs), *spans)


def played_on(state: State, takes: int) -> State:
    chance = Chance(str(state))
    for _ in range(takes):
        state = state.play(strategy.natural_move(state, strategy.safe_takes(state), chance))
    return state


def rival() -> None:
    header("Base game", "Positions", "Our ms", "Our nodes", "easyAI ms", "easyAI nodes", "Ratio")
    for name, takes in (("after 4 takes", 4), ("opening", 0)):
        deadline, runs = time.perf_counter() + RIVAL_SECONDS, []
        for opening in openings("base", 20, "rival"):
            state = played_on(opening, takes)
            ours, our_time = timed(state)
            game, start = EasyApples(state, deadline), time.perf_counter()
            player = Negamax(25, lambda game: Plain(game.scoring()), win_score=2)
            try:
                player(game)
            except TimeoutError:
                break
            assert player.alpha == ours.value, state
            runs.append(
                (1e3 * our_time, ours.nodes, 1e3 * (time.perf_counter() - start), game.nodes)
            )
        if not runs:
            row(name, 0, "", "", f"over {1000 * RIVAL_SECONDS:,}", "", "")
            continue
        our_ms, *others = map(mean, zip(*runs, strict=True))
        rest = (f"{figure:,.0f}" for figure in (*others, others[1] / our_ms))
        row(name, len(runs), f"{our_ms:.2f}", *rest)


def cores() -> None:
    header("solve_many", "Deals", "1 job, s", "2 jobs, s")
    for name, count in (("base", 2000), ("dog", 60)):
        states, seconds = openings(name, count, "jobs"), []
        for jobs in (1, 2):
            start = time.perf_counter()
            list(solve_many(states, jobs=jobs))
            seconds.append(f"{time.perf_counter() - start:.2f}")
        row(name, count, *seconds)


if __name__ == "__main__":
    warm_up()
    variants()
    cores()
    rival()
