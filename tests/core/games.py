"""Random games of every variant, for the tests of the rules and of the environments.

Each game describes itself in ``tests/NAME/random_play.py``:

- `KINDS`: fixed options, each set of which gets its own run of the suite;
- `OPTIONS`: a Hypothesis strategy for each option that may vary;
- `EVERY_MOVE`: well-formed moves, among them all that can ever be legal;
- `LONGEST`: the most moves that a game can have;
- `DRAWS_ITSELF`: whether its states and views have SVG for notebooks;
- `check_state(start, state)`: its own invariants.
"""

import random
from importlib import import_module

from hypothesis import strategies as st

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS
from foxapple.games import GAMES


def description(name):
    return import_module(f"tests.{name}.random_play")


def variants(name, **fixed):
    """Options for one game: those that are `fixed`, and any of the others."""
    chosen = st.fixed_dictionaries({}, optional=description(name).OPTIONS)
    return chosen.map(lambda options: options | fixed)


def play_out(name, options, seed, first="A"):
    """A whole game. Half of the players are careful, so that later rounds and wins are reached."""
    game, rng = GAMES[name], random.Random(seed)
    record = Record(game.deal(options, first, Chance(seed)))
    while not record.state.result:
        state = record.state
        move = rng.choice(state.legal())
        if seed % 2:
            move = game.make_bot("easy", seed).move(state.view(state.mover(move)))
        record = record.play(move)
        assert len(record.moves) <= description(name).LONGEST, "the game does not end"
    return record


def records(name, **fixed):
    seeds, seats = st.integers(0, 2**32), st.sampled_from(SEATS)
    return st.builds(play_out, st.just(name), variants(name, **fixed), seeds, seats)
