"""Base classes for the OpenSpiel games, which wrap immutable states and deal piece by piece."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import Any, Self

import numpy as np
import pyspiel

from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS
from foxapple.core.state import View
from foxapple.envs.coding import Coding, action_numbers

CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def game_type(name: str, title: str, parameters: Json, information: Any, utility: Any) -> Any:
    return pyspiel.GameType(
        short_name=f"foxapple_{name}",
        long_name=title,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=len(SEATS),
        min_num_players=len(SEATS),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


class Shared:
    """OpenSpiel clones a state by deep copy; what never changes need not be copied."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Setting(Shared):
    """What all states of one loaded game have in common."""

    options: Any
    coding: Coding
    actions: Mapping[str, int]
    recall_shape: tuple[int, ...]

    @classmethod
    def of(cls, options: Any, coding: Coding, recall_shape: tuple[int, ...]) -> Setting:
        return cls(options, coding, action_numbers(coding), recall_shape)


@dataclass(frozen=True)
class Node(Shared):
    """The rules' state. While pieces are being dealt, it is a stand-in that no player may see."""

    state: Any
    dealt: tuple[int, ...] | None = None
    """The outcomes of the deal in progress; none when a player is to act or the game is over."""


class Game(pyspiel.Game):  # type: ignore[misc]
    setting: Setting

    def make_py_observer(self, kind: Any = None, params: Json | None = None) -> Observer:
        if isinstance(kind, dict):  # OpenSpiel leaves the kind out for the default observer
            kind, params = None, kind
        if params:
            raise ValueError(f"The observer takes no parameters, but was given {params}.")
        return Observer(self.setting, kind or pyspiel.IIGObservationType(perfect_recall=False))

    def action_of(self, move: str) -> int:
        """Return the action for a move, spelt as `view.legal` spells it."""
        return self.setting.actions[move]


class State(pyspiel.State):  # type: ignore[misc]
    """Subclasses deal, play, and say what a player recalls."""

    def __init__(self, game: Game, node: Node) -> None:
        super().__init__(game)
        self.setting, self.node = game.setting, node

    def current_player(self) -> int:
        if self.node.dealt is not None:
            return CHANCE
        to_act = self.node.state.to_act
        return SEATS.index(to_act[0]) if to_act else TERMINAL

    def is_terminal(self) -> bool:
        return self.node.dealt is None and self.node.state.result is not None

    def returns(self) -> list[float]:
        if not self.is_terminal():
            return [0.0, 0.0]
        return [float(reward) for reward in self.setting.coding.rewards(self.node.state.result)]

    def view(self, player: int) -> View:
        """Return what `player` may know, in the form that Foxapple's own bots take."""
        raise NotImplementedError

    def recall(self, player: int) -> str:
        """Return all that `player` has seen and done, in order."""
        raise NotImplementedError

    def recall_tensor(self, player: int) -> bytearray:
        raise NotImplementedError

    def _outcome_name(self, outcome: int) -> str:
        raise NotImplementedError

    def _deal(self, dealt: tuple[int, ...]) -> Node:
        """Return the node after one more piece, the last of `dealt`."""
        raise NotImplementedError

    def _play(self, move: str) -> Node:
        raise NotImplementedError

    def _apply_action(self, action: int) -> None:
        if self.node.dealt is not None:
            self.node = self._deal((*self.node.dealt, action))
        else:
            self.node = self._play(self._action_to_string(self.current_player(), action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == CHANCE:
            return f"deal {self._outcome_name(action)}"
        moves = self.setting.coding.moves[SEATS[player]]
        if not 0 <= action < len(moves):
            raise ValueError(f"An action is a number from 0 to {len(moves) - 1}, not {action}.")
        return moves[action]


class Observer:
    """A player's view, or with perfect recall its whole memory, as text and as a tensor."""

    def __init__(self, setting: Setting, kind: Any) -> None:
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("The observer shows the open table with one player's own secrets.")
        self._coding, self._recall = setting.coding, kind.perfect_recall
        shape = setting.recall_shape if self._recall else setting.coding.shape
        self.tensor = np.zeros(prod(shape), np.float32)
        self.dict = {"info_state" if self._recall else "observation": self.tensor.reshape(shape)}

    def set_from(self, state: State, player: int) -> None:
        if self._recall:
            data = state.recall_tensor(player)
        else:
            data = self._coding.observe(state.view(player))
        self.tensor[:] = np.frombuffer(data, np.uint8)

    def string_from(self, state: State, player: int) -> str:
        dealt = state.node.dealt
        seen = state.recall(player) if self._recall or dealt is not None else state.view(player)
        return f"Seat {SEATS[player]}\n{seen}" + ("" if dealt is None else f"\nDealt: {len(dealt)}")
