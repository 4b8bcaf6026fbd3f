"""The Duet for OpenSpiel: sequential, with identical payoffs and hidden hands.

Before each round chance deals 23 cards, one at a time: A's hand, B's, then the decree. The players
pick them up when all are dealt. In a Gift, A chooses first and B does not see the choice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyspiel

from foxapple import duet
from foxapple.core.errors import OptionError
from foxapple.core.parsing import MAX_BYTES, Json, read_choice
from foxapple.core.seats import SEATS, other, read_seat
from foxapple.duet.env.coding import SIZE, STEPS, DuetCoding
from foxapple.duet.rules.board import MAX_TILES
from foxapple.duet.rules.cards import DECK, HAND, INDEX, ROUNDS
from foxapple.duet.rules.memory import remember
from foxapple.duet.rules.options import SWITCHES, Options
from foxapple.duet.rules.outcome import Event
from foxapple.envs.spiel_base import CHANCE, Game, Node, Setting, State, game_type

DEALT = 2 * HAND + 1
LONGEST = ROUNDS * (2 * HAND + 3 * 2 + 3 * 2 + 6 + 1)
"""A round's cards, three Foxes, three Gifts, three Musicians and Gazelles each, and the forest."""

KINDS = ("deal", "hand", "play", "foxes", "swap", "keep", "give", "gifts", "move", "off", "tile")
"""The events that a player recalls. The others follow from these."""
ROW = len(KINDS) + 2 * len(SEATS) + len(DECK) + len(STEPS)
ROWS = ROUNDS * (3 + 2 * HAND + 3 * 2 + 3 * 3 + HAND) + MAX_TILES

PARAMETERS = {"rules": "basic", "level": 1, "board": "", "first": "A"} | dict.fromkeys(SWITCHES, "")
TYPE = game_type(
    "duet",
    "The Fox in the Forest Duet",
    PARAMETERS,
    pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    pyspiel.GameType.Utility.IDENTICAL,
)


@dataclass(frozen=True)
class Dealing(Node):
    """Between rounds. The rules deal at once, so the last move is played again on the real deal."""

    before: duet.State | None = None
    move: str = ""


class DuetGame(Game):
    def __init__(self, params: Json | None = None) -> None:
        params = PARAMETERS | (params or {})
        options, coding = _read_options(params), DuetCoding()
        info = pyspiel.GameInfo(
            num_distinct_actions=len(coding.moves["A"]),
            max_chance_outcomes=len(DECK),
            num_players=len(SEATS),
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=LONGEST,
        )
        super().__init__(TYPE, info, params)
        self.setting = Setting.of(options, coding, (SIZE + ROWS * ROW,))
        first = read_seat(params["first"], "first")
        self._root = Dealing(duet.State.begin(options, first, (DECK,) * ROUNDS), ())

    def new_initial_state(self) -> DuetState:
        return DuetState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return ROUNDS * DEALT


class DuetState(State):
    def chance_outcomes(self) -> list[tuple[int, float]]:
        dealt = self.node.dealt or ()
        odds = 1 / (len(DECK) - len(dealt))
        return [(card, odds) for card in range(len(DECK)) if card not in dealt]

    def view(self, player: int) -> duet.View:
        view: duet.View = self.node.state.view(SEATS[player])
        return view if self.node.dealt is None else view.before_deal()

    def recall(self, player: int) -> str:
        return "; ".join([_words(e) for e in self.view(player).events if e.kind in KINDS])

    def recall_tensor(self, player: int) -> bytearray:
        """The observation, then a row for each event."""
        view = self.view(player)
        rows = b"".join([_row(event) for event in view.events if event.kind in KINDS])
        return self.setting.coding.observe(view) + rows.ljust(ROWS * ROW, b"\0")

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> DuetState:
        """A state drawn evenly from those that `player` cannot tell from this one.

        Finished rounds hide nothing: all of the partner's cards have been played.
        """
        history = self.history()
        if self.node.dealt is not None:
            count = len(self.node.dealt)
            history[len(history) - count :] = _draw(range(len(DECK)), count, sampler)
            return self._after(history)
        view = self.view(player)
        memory = remember(view)
        hand = _draw([*memory.shown, *_draw(memory.unseen, memory.hidden, sampler)], HAND, sampler)
        decree = max(n for n, step in enumerate(self.full_history()) if step.player == CHANCE)
        start = decree - (HAND if player == 0 else 2 * HAND)
        history[start : start + HAND] = [INDEX[card] for card in hand]
        if view.phase == "give" and other(SEATS[player]) not in view.to_act:
            state = self._after(history[:-1])
            state.apply_action(_draw(state.legal_actions(), 1, sampler)[0])
            return state
        return self._after(history)

    def __str__(self) -> str:
        if self.node.dealt is None:
            return str(self.node.state)
        return f"{self.view(0)}\nDealt: {' '.join(DECK[card] for card in self.node.dealt)}"

    def _after(self, history: list[int]) -> DuetState:
        state: DuetState = self.get_game().new_initial_state()
        for action in history:
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        actions, seat = self.setting.actions, SEATS[player]
        return sorted([actions[move] for move in self.node.state.legal() if move[0] == seat])

    def _outcome_name(self, outcome: int) -> str:
        return DECK[outcome]

    def _deal(self, dealt: tuple[int, ...]) -> Node:
        node = self.node
        assert isinstance(node, Dealing)
        if not 0 <= dealt[-1] < len(DECK) or dealt[-1] in dealt[:-1]:
            raise ValueError(f"Chance cannot deal outcome {dealt[-1]} now.")
        if len(dealt) < DEALT:
            return Dealing(node.state, dealt, node.before, node.move)
        unseen = (card for card in range(len(DECK)) if card not in dealt)
        deals = list(node.state.deals)
        deals[node.state.round - 1] = tuple(DECK[card] for card in (*dealt, *unseen))
        if node.before is None:
            return Node(duet.State.begin(node.state.options, node.state.first, tuple(deals)))
        return Node(replace(node.before, deals=tuple(deals)).play(node.move))

    def _play(self, move: str) -> Node:
        before = self.node.state
        after = before.play(move)
        return Dealing(after, (), before, move) if after.round > before.round else Node(after)


def _read_options(params: Json) -> Options:
    """A parameter has one type, so `abilities` is on or off, and the gentle level a `board`."""
    given = {name: value for name, value in params.items() if name != "first" and value != ""}
    if "abilities" in given:
        given["abilities"] = read_choice("abilities", given["abilities"], ("on", "off")) == "on"
    if given.get("board") == "gentle":
        given["level"] = given.pop("board")
    elif "board" in given:
        try:
            with Path(given["board"]).open("rb") as file:
                given["board"] = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise OptionError("error.at", place=given["board"], cause=str(error.strerror)) from None
    return Options.read(given)


def _draw(items: Sequence[Any], count: int, sampler: Callable[[], float]) -> list[Any]:
    left = list(items)
    return [left.pop(min(int(sampler() * len(left)), len(left) - 1)) for _ in range(count)]


@lru_cache(maxsize=4096)
def _words(event: Event) -> str:
    parts = (event.seat, event.kind, *event.cards, event.target, event.number)
    return " ".join(str(part) for part in parts if part is not None)


@lru_cache(maxsize=4096)
def _row(event: Event) -> bytes:
    return bytes(
        [event.kind == kind for kind in KINDS]
        + [named == seat for named in (event.seat, event.target) for seat in SEATS]
        + [card in event.cards for card in DECK]
        + [event.number == steps for steps in STEPS]
    )


pyspiel.register_game(TYPE, DuetGame)
