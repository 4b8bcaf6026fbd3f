"""A bot of your own: a class with one method, from a view to a move. Try it with

foxapple match apples --bots examples/my_bot.py:Bot,easy --games 200 --duplicate
"""

import random

from foxapple.apples import State, View


class Bot:
    """Plays 22 Apples: wins if it can, and else leaves the opponent the fewest safe takes."""

    def move(self, view: View) -> str:
        state = view.state
        if state is None:  # the long orchard lies face down, so any row will do
            return random.choice(view.legal)
        return max(view.legal, key=lambda move: worth(state, move))


def worth(state: State, move: str) -> int:
    after = state.play(move)
    if after.result:
        return 100 if after.result.winner == state.turn else -100
    return -sum(not after.overflows(reply) for reply in after.legal())
