"""Our experts beside OpenSpiel's general searches, given the same processor time a move.

In 22 Apples the expert plays against MCTS, on each deal from both sides. In the Duet a pair of
experts and a pair of information-set MCTS bots play the same deals. The searches use random
rollouts, and as many simulations as fit in the expert's mean time for a move that is not forced.
They run through our Python rules, which is slow, so FACTOR can give them that many times as long.

    python benchmarks/against_openspiel.py [--scale N] [--factor N]
"""

import argparse
import random
import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import foxapple
import foxapple.envs.spiel
from foxapple.games import get_game
from foxapple.matches import wilson

FIRST_SEED = 7_000_000
APPLES = {"base": ("", 100), "dog": ("dog=true", 20)}
DUET = {"Basic 1": ("rules=basic,level=1", 40), "Full 2": ("rules=full,level=2", 40)}
"""Each row's parameters and number of deals."""


class Clocked:
    """A player whose time is counted."""

    seconds = moves = 0

    def step(self, state):
        if len(state.legal_actions()) == 1:
            return state.legal_actions()[0]
        start = time.process_time()
        action = self.choose(state)
        self.seconds += time.process_time() - start
        self.moves += 1
        return action

    @property
    def pace(self):
        return self.seconds / self.moves


class Expert(Clocked):
    def __init__(self, name):
        get_game(name).warm_up()
        self.bot = foxapple.make_bot(name, "expert", seed=1)

    def choose(self, state):
        return state.get_game().action_of(self.bot.move(state.view(state.current_player())))


class Search(Clocked):
    """Plans each move's simulations so that its mean time follows the expert's."""

    simulations = 0

    def __init__(self, kind, expert, factor, uct_c):
        self.kind, self.expert, self.factor, self.uct_c = kind, expert, factor, uct_c
        self.rng = np.random.RandomState(1)

    def choose(self, state):
        allowed = self.factor * self.expert.pace
        owed = allowed * self.moves - self.seconds
        each = self.seconds / self.simulations if self.simulations else 1e-3
        count = max(2, round((allowed + owed / 20) / each))
        self.simulations += count
        bot = self.kind(
            state.get_game(),
            evaluator=mcts.RandomRolloutEvaluator(1, self.rng),
            uct_c=self.uct_c,
            max_simulations=count,
            random_state=self.rng,
        )
        return bot.step(state)


def play(game, players, deal):
    """Seat A's return. Chance has a stream of its own, so a deal is the same whoever plays it."""
    chance, state = random.Random(FIRST_SEED + deal), game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(chance.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(players[state.current_player()].step(state))
    return state.returns()[0]


def rate(returns):
    wins = sum(value > 0 for value in returns)
    low, high = wilson(wins / len(returns), len(returns))
    return f"{wins} ({low:.1%}–{high:.1%})"


def row(name, ours, theirs, expert, search):
    cells = [name, len(ours), rate(ours), rate(theirs)]
    cells += [f"{player.pace * 1000:.1f}" for player in (expert, search)]
    print("|", *(f"{cell} |" for cell in cells), f"{search.simulations / search.moves:.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of deals")
    parser.add_argument("--factor", type=float, default=1, help="times the expert's time a move")
    args = parser.parse_args()
    print(
        "| Game | Games | Expert wins (95% interval) | OpenSpiel wins | Expert, ms a move"
        " | OpenSpiel, ms a move | Simulations a move |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for name, (parameters, deals) in APPLES.items():
        game, expert = pyspiel.load_game(f"foxapple_apples({parameters})"), Expert("apples")
        search = Search(mcts.MCTSBot, expert, args.factor, uct_c=2)
        play(game, (expert, expert), -1)  # a first measure of the expert's pace
        ours = []
        for deal in range(max(1, round(deals * args.scale))):
            ours += [play(game, (expert, search), deal), -play(game, (search, expert), deal)]
        row(f"22 Apples, {name}: against MCTS", ours, [-value for value in ours], expert, search)
    for name, (parameters, deals) in DUET.items():
        game, expert = pyspiel.load_game(f"foxapple_duet({parameters})"), Expert("duet")
        search = Search(ismcts.ISMCTSBot, expert, args.factor, uct_c=1)
        numbers = range(max(1, round(deals * args.scale)))
        ours, theirs = ([play(game, (bot, bot), n) for n in numbers] for bot in (expert, search))
        row(f"Duet, {name}: beside IS-MCTS", ours, theirs, expert, search)


if __name__ == "__main__":
    main()
