"""The games as PettingZoo environments, in which agents act one at a time.

Importing this registers each with PettingZoo, as ``foxapple/NAME-v0``.
"""

from __future__ import annotations

import operator
import warnings
from functools import partial
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError
from foxapple.core.game import Game
from foxapple.core.parsing import Json, read_choice
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, read_seat
from foxapple.core.state import State, View
from foxapple.envs.coding import Coding, action_numbers
from foxapple.envs.extras import needs
from foxapple.games import GAMES, game_part, get_game

with needs("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv, register

Observation: TypeAlias = dict[str, NDArray[np.int8]]

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human")
_SEAT = dict(zip(AGENTS, SEATS, strict=True))
_AGENT = dict(zip(SEATS, AGENTS, strict=True))


class Env(AECEnv):  # type: ignore[misc]
    """``player_0`` has seat A. It checks its own actions and calls, so it needs no wrappers."""

    def __init__(
        self, game: Game, options: Json, coding: Coding, first: str, render_mode: str | None
    ) -> None:
        super().__init__()
        self.metadata = {
            "name": f"{game.name}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
            "render_fps": 1,
        }
        self.render_mode = render_mode and read_choice("render_mode", render_mode, RENDER_MODES)
        self.options = options
        self._game, self._coding, self._first = game, coding, read_seat(first, "first")
        self._actions, self._size = action_numbers(coding), len(coding.moves["A"])
        self._chance = Chance()
        self._start: State | None = None
        self.possible_agents = list(AGENTS)
        self.action_spaces: dict[str, Any] = {a: spaces.Discrete(self._size) for a in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, coding.high, coding.shape, np.int8),
                action_mask=spaces.Box(0, 1, (self._size,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Deal a game. A seed fixes this deal and those of later resets without one."""
        if options and not self.options.keys().isdisjoint(options):
            warnings.warn("reset() keeps the game's options; pass them to env().", stacklevel=2)
        if seed is not None:
            self._chance = Chance(seed)
        self._start = self._state = self._game.deal(self.options, self._first, self._chance)
        self._moves: list[str] = []
        self._over = False
        self.agents = list(AGENTS)
        self.rewards: dict[str, float] = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards: dict[str, float] = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, Json] = {agent: {} for agent in AGENTS}
        self.agent_selection = _AGENT[self._state.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. One outside its mask ends the game, at a cost."""
        self._require_game()
        agent = self.agent_selection
        if self._over:
            if not self.agents:
                raise RuntimeError("The episode is over: call reset().")
            self._was_dead_step(action)
            return
        move = self.move_of(action)
        try:
            self._state = self._state.play(move)
        except IllegalMoveError as error:
            self.infos[agent] = {"illegal": f"{move}: {error}"}
            self._finish(self._coding.illegal[:: 1 if agent == AGENTS[0] else -1])
            return
        self._moves.append(move)
        if result := self._state.result:
            self.infos = {agent: {"result": result.to_json()} for agent in AGENTS}
            self._finish(self._coding.rewards(result))
        else:
            self.agent_selection = _AGENT[self._state.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seen = self.observation_of(self.view(agent))
        if agent != self.agent_selection or self._over:
            seen["action_mask"][:] = 0
        return seen

    def observation_of(self, view: View) -> Observation:
        """Return what an agent observes of a view, so that a trained one can play as a bot."""
        mask = bytearray(self._size)
        for move in view.legal:
            mask[self._actions[move]] = 1
        return {
            "observation": np.ndarray(self._coding.shape, np.int8, self._coding.observe(view)),
            "action_mask": np.ndarray(self._size, np.int8, mask),
        }

    def render(self) -> str | None:
        """Return the selected agent's view as text for "ansi", or print it for "human"."""
        self._require_game()
        if self.render_mode is None:
            warnings.warn('render() needs env(render_mode="ansi") or "human".', stacklevel=2)
            return None
        text = str(self.view(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def view(self, agent: str) -> View:
        """Return what `agent` may know, in the form that Foxapple's own bots take."""
        self._require_game()
        return self._state.view(_SEAT[agent])

    def action_of(self, move: str) -> int:
        """Return the action for a move in the game's notation."""
        self._require_game()
        spelt = self._state.normalise(move)
        if spelt not in self._actions:
            raise ValueError(f"No action of this environment is the move {spelt!r}.")
        return self._actions[spelt]

    def move_of(self, action: SupportsIndex | None) -> str:
        """Return the selected agent's move for an action."""
        self._require_game()
        if action is None or not 0 <= (number := operator.index(action)) < self._size:
            raise ValueError(f"An action is a number from 0 to {self._size - 1}, not {action}.")
        return self._coding.moves[_SEAT[self.agent_selection]][number]

    def record(self) -> Record:
        """Return the game so far, with its secrets: for replay and review, never for an agent."""
        return Record(self._require_game(), tuple(self._moves))

    def _require_game(self) -> State:
        if self._start is None:
            raise RuntimeError("There is no game yet: call reset() first.")
        return self._start

    def _finish(self, rewards: tuple[int, ...]) -> None:
        self._over = True
        self.rewards = dict(zip(AGENTS, rewards, strict=True))
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(AGENTS, True)


def make_env(
    name: str, /, *, first: str = "A", render_mode: str | None = None, **options: object
) -> Env:
    """Return the game `name` as an environment, with the ``make_coding`` of its ``env.coding``.

    A game whose environment has options of its own has a ``make_env`` in ``env.aec``.
    """
    game = get_game(name)
    if own := game_part(game, "env.aec"):
        made: Env = own.make_env(first, render_mode, **options)
        return made
    checked, part = game.read_options(options), game_part(game, "env.coding")
    assert part is not None
    return Env(game, checked, part.make_coding(checked), first, render_mode)


for _game in GAMES.values():
    if game_part(_game, "env"):
        register("aec", f"foxapple/{_game.name}-v0", partial(make_env, _game.name))
