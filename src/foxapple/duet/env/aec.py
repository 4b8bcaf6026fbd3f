"""The Duet's PettingZoo environment, which can also pay for each gem."""

from __future__ import annotations

from math import isfinite
from numbers import Real
from typing import SupportsIndex

from foxapple.core.parsing import Json
from foxapple.duet import State
from foxapple.duet.env.coding import make_coding
from foxapple.envs.aec import AGENTS, Env
from foxapple.games import get_game


class GemEnv(Env):
    """Pays both agents for each gem as it is gathered, besides the reward at the end."""

    def __init__(self, options: Json, first: str, render_mode: str | None, reward: float) -> None:
        super().__init__(get_game("duet"), options, make_coding(options), first, render_mode)
        self._gem_reward = reward

    def step(self, action: SupportsIndex | None) -> None:
        self._require_game()
        if self._over:
            super().step(action)
            return
        agent, owed = self.agent_selection, dict(self._cumulative_rewards)
        before = self._gathered()
        super().step(action)
        ending = self.rewards if self._over else dict.fromkeys(AGENTS, 0)
        pay = self._gem_reward * (self._gathered() - before)
        self.rewards = {name: ending[name] + pay for name in AGENTS}
        # `last` gives an agent all that it has earned since its own latest action.
        self._cumulative_rewards = owed | {agent: 0}
        self._accumulate_rewards()

    def _gathered(self) -> int:
        assert isinstance(self._state, State)
        return sum(event.kind == "gem" for event in self._state.events)


def make_env(first: str, render_mode: str | None, gem_reward: object = 0, **options: object) -> Env:
    """Return the environment; raises `OptionError`, or `ValueError` for a bad `gem_reward`."""
    if isinstance(gem_reward, bool) or not isinstance(gem_reward, Real) or not isfinite(gem_reward):
        raise ValueError(f"gem_reward is a number, such as 0.05, not {gem_reward!r}.")
    game = get_game("duet")
    checked = game.read_options(options)
    if gem_reward:
        return GemEnv(checked, first, render_mode, float(gem_reward))
    return Env(game, checked, make_coding(checked), first, render_mode)
