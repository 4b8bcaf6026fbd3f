"""Train an agent in the PettingZoo environment, with NumPy alone, and then rate it:

python examples/train_agent.py [GAMES]
foxapple rate apples --bot examples/train_agent.py:Bot

It learns by REINFORCE to score each take, and saves its weights as ./agent.npy.
"""

import sys

import numpy as np

from foxapple import make_bot
from foxapple.envs import apples_v0

WEIGHTS = "agent.npy"
OPPONENTS = ("hare", "squirrel", "deer")
ROWS, COLUMNS = np.divmod(np.arange(25), 5)
IN_LINE = (ROWS[:, None] == ROWS) != (COLUMNS[:, None] == COLUMNS)


def describe(seen):
    """Return the legal actions, and for each a row of yes-or-no features from the observation."""
    planes = seen["observation"].reshape(25, -1).astype(int)
    tokens, mine, theirs = planes[:, :2], planes[0, 5:7], planes[0, 7:9]
    takes, apples = np.flatnonzero(seen["action_mask"]), tokens.sum(1)
    room = 11 - mine - tokens[takes]
    replies = IN_LINE[takes] & (apples > 0) & (theirs + tokens <= 11).all(1)
    counts = (
        apples[takes],
        room.min(1) + 1,  # 0 is an overflow
        np.abs(room).sum(1),  # 0 is 11 and 11
        replies.sum(1),
        np.where(replies, apples, 7).min(1),  # the smallest token that is handed over
        (replies & (theirs + tokens == 11).all(1)).any(1),
    )
    return takes, np.hstack([np.eye(8)[np.clip(count, 0, 7)] for count in counts])


def train(games, rng):
    env, weights, baseline = apples_v0.env(), np.zeros(48), 0.0
    for game in range(games):
        env.reset(seed=game)
        me, opponent = env.agents[game % 2], make_bot("apples", OPPONENTS[game % 3], game)
        gradient = np.zeros_like(weights)
        while not env.terminations[me]:
            if env.agent_selection != me:
                env.step(env.action_of(opponent.move(env.view(env.agent_selection))))
                continue
            takes, features = describe(env.observe(me))
            odds = np.exp(features @ weights)
            odds /= odds.sum()
            chosen = rng.choice(len(takes), p=odds)
            gradient += features[chosen] - odds @ features
            env.step(takes[chosen])
        reward = np.sign(env.rewards[me])
        weights += 0.05 * (reward - baseline) * gradient
        baseline += 0.01 * (reward - baseline)
    return weights


class Bot:
    """Plays the base game with the trained weights."""

    def __init__(self):
        self.env, self.weights = apples_v0.env(), np.load(WEIGHTS)

    def move(self, view):
        takes, features = describe(self.env.observation_of(view))
        return view.state.squares[takes[np.argmax(features @ self.weights)]]


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if sys.argv[1:] else 10_000, np.random.default_rng(0)))
