"""22 Apples for OpenSpiel: zero-sum, with perfect information.

Chance lays one piece at a time, square by square. The long orchard's row is chosen before that,
which is the same as choosing it while the tokens lie face down.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from math import prod

import pyspiel

from foxapple.apples import View
from foxapple.apples.env.coding import ApplesCoding
from foxapple.apples.rules.dealing import lay_out, read_options
from foxapple.apples.rules.orchard import BOX, BROWN_FACES, COLOURS, ROTTEN_OUT
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, read_seat
from foxapple.envs.spiel_base import Game, Node, Setting, State, game_type

TOKENS = tuple(f"{colour}{count}" for colour in COLOURS for count in range(1, 10))
PIECES = (*TOKENS, None, *TOKENS)
"""Chance's outcomes: the box's tokens, the picker, then the brown tokens."""
PICKER = PIECES.index(None)
LONGEST = 2 + 2 * len(BOX)
"""The row, the dog's first place, and every take with the dog's move."""

PARAMETERS = {"dog": False, "long": False, "rotten": False, "faces": "", "first": "A"}
TYPE = game_type(
    "apples",
    "22 Apples",
    PARAMETERS,
    pyspiel.GameType.Information.PERFECT_INFORMATION,
    pyspiel.GameType.Utility.ZERO_SUM,
)


class ApplesGame(Game):
    def __init__(self, params: Json | None = None) -> None:
        params = PARAMETERS | (params or {})
        given = {name: value for name, value in params.items() if name != "first" and value != ""}
        options, first = read_options(given), read_seat(params["first"], "first")
        coding = ApplesCoding(options)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(coding.moves["A"]),
            max_chance_outcomes=len(PIECES),
            num_players=len(SEATS),
            min_utility=-2.0,
            max_utility=2.0,
            utility_sum=0.0,
            max_game_length=LONGEST,
        )
        # A comma would end the parameter in the game's own string.
        super().__init__(TYPE, info, params | {"faces": "".join(options.get("faces", ()))})
        recall = (
            prod(coding.shape) + (len(BOX) + 1) * len(PIECES) + LONGEST * len(coding.moves["A"])
        )
        self.setting = Setting.of(options, coding, (recall,))
        stand_in = lay_out(BOX if options["long"] else (*BOX, None), options["dog"], first)
        self._root = Node(replace(stand_in, face_down="blind"), None if options["long"] else ())

    def new_initial_state(self) -> ApplesState:
        return ApplesState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return len(BOX) + 1


class ApplesState(State):
    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._odds(self.node.dealt or ())

    def view(self, player: int) -> View:
        view: View = self.node.state.view(SEATS[player])
        return view if self.node.dealt is None else replace(view, legal=())

    def recall(self, player: int) -> str:
        return " ".join(self._action_to_string(a.player, a.action) for a in self.full_history())

    def recall_tensor(self, player: int) -> bytearray:
        """The observation, then a row for each piece dealt, then a row for each move."""
        actions = len(self.setting.actions)
        pieces, moves = bytearray((len(BOX) + 1) * len(PIECES)), bytearray(LONGEST * actions)
        history = self.full_history()
        for row, outcome in enumerate(step.action for step in history if step.player < 0):
            pieces[row * len(PIECES) + outcome] = 1
        for row, action in enumerate(step.action for step in history if step.player >= 0):
            moves[row * actions + action] = 1
        return self.setting.coding.observe(self.view(player)) + pieces + moves

    def resample_from_infostate(self, player: int, sampler: object) -> ApplesState:
        """Nothing is hidden, so there is only one state to draw."""
        state: ApplesState = self.clone()
        return state

    def __str__(self) -> str:
        return self.recall(0) if self.node.state.face_down else str(self.node.state)

    def _legal_actions(self, player: int) -> list[int]:
        return [self.setting.actions[move] for move in self.node.state.legal()]

    def _outcome_name(self, outcome: int) -> str:
        return f"{'brown ' * (outcome > PICKER)}{PIECES[outcome] or 'P'}"

    def _odds(self, dealt: tuple[int, ...]) -> list[tuple[int, float]]:
        options = self.setting.options
        left = Counter(map(TOKENS.index, BOX)) + Counter([PICKER] * (not options["long"]))
        squares = left.total() - len(dealt)
        weights: dict[int, float] = {}
        if options["rotten"]:
            left -= Counter(map(TOKENS.index, ROTTEN_OUT))
            brown = Counter(PIECES.index(f, PICKER) for f in options.get("faces", BROWN_FACES))
            brown -= Counter(dealt)
            to_come = len(ROTTEN_OUT) - sum(outcome > PICKER for outcome in dealt)
            weights = {face: to_come * count / brown.total() for face, count in brown.items()}
        weights.update(left - Counter(dealt))
        return sorted((outcome, weight / squares) for outcome, weight in weights.items() if weight)

    def _deal(self, dealt: tuple[int, ...]) -> Node:
        if dealt[-1] not in dict(self._odds(dealt[:-1])):
            raise ValueError(f"Chance cannot deal outcome {dealt[-1]} now.")
        stand_in = self.node.state
        if len(dealt) < len(stand_in.cells):
            return Node(stand_in, dealt)
        cells = tuple(PIECES[outcome] for outcome in dealt)
        state = lay_out(cells, self.setting.options["dog"], stand_in.first)
        return Node(state.play(f"row {stand_in.beside + 1}") if state.face_down else state)

    def _play(self, move: str) -> Node:
        before = self.node.state
        after = before.play(move)
        return Node(replace(before, beside=after.beside), ()) if before.face_down else Node(after)


pyspiel.register_game(TYPE, ApplesGame)
