"""Steps a second of our PettingZoo environments, beside PettingZoo's own tic-tac-toe.

Every environment plays random games through the same loop: `last`, a draw from the action mask,
`step`, and `reset` between games. Only moves count as steps. The environments take turns, and each
gets the median of its runs, in processor time.

    python benchmarks/env_speed.py [SECONDS A RUN]
"""

import os
import random
import statistics
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from pettingzoo.classic.tictactoe import tictactoe

from foxapple.envs import apples_v0, duet_v0

RUNS = 7
BASELINE = "Tic-tac-toe, `env()`"


def steps_a_second(env, seconds, seed):
    choose = random.Random(seed).choice
    steps, start = 0, time.process_time()
    env.reset(seed=seed)
    while (spent := time.process_time() - start) < seconds:
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choose(observation["action_mask"].nonzero()[0]))
                steps += 1
        env.reset()
    return steps / spent


def main(seconds=1.0):
    envs = {
        BASELINE: tictactoe.env(),
        "Tic-tac-toe, `raw_env()`, without its checks": tictactoe.raw_env(),
        "22 Apples": apples_v0.env(),
        "22 Apples, dog": apples_v0.env(dog=True),
        "22 Apples, dog, long, rotten": apples_v0.env(dog=True, long=True, rotten=True),
        "Duet, Basic 1": duet_v0.env(),
        "Duet, Full 1": duet_v0.env(rules="full"),
        "Duet, Full 3": duet_v0.env(rules="full", level=3),
    }
    runs = [
        {name: steps_a_second(env, seconds, seed) for name, env in envs.items()}
        for seed in range(RUNS)
    ]
    rates = {name: statistics.median(run[name] for run in runs) for name in envs}
    print("| Environment | Steps a second | Against tic-tac-toe |\n|---|--:|--:|")
    for name, rate in rates.items():
        print(f"| {name} | {round(rate, -2):,.0f} | {rate / rates[BASELINE]:.1f}× |")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
