"""22 Apples behind the game protocol. Whatever searches is imported on first use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from foxapple.apples.rules import dealing
from foxapple.apples.rules.orchard import BROWN_FACES
from foxapple.apples.rules.outcome import Result
from foxapple.apples.rules.state import State, View
from foxapple.core import state as shared
from foxapple.core.advice import Hint, Verdict
from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.game import BOTS, Bot, Game
from foxapple.core.parsing import Json, read_choice, read_field
from foxapple.core.record import Record
from foxapple.core.seats import Seat


class Apples(Game):
    name = "apples"
    cooperative = False
    secret = False

    def read_options(self, raw: object) -> Json:
        return dealing.read_options(raw)

    def deal_kinds(self, options: Json) -> tuple[str, ...]:
        from foxapple.apples.chosen_deals import deal_kinds

        return ("random", *deal_kinds(options))

    def fair_deal(self, options: Json, bot: str) -> str:
        """Most random deals are lost from the start against perfect play."""
        return "winnable" if bot == "expert" else "random"

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        options = self.read_options(options)
        if read_choice("deal", kind, ("random", "winnable", "drawn")) == "random":
            return dealing.shuffle(options, first, chance)
        from foxapple.apples.chosen_deals import chosen_deal

        return chosen_deal(options, first, chance, kind, seat)

    def read_start(self, record: Mapping[str, Any]) -> State:
        self.read_options(record.get("options"))
        text = read_field(record, "start", str)
        try:
            state = State.parse(text)
        except FoxappleError as error:
            error.at("start")
            raise
        if record.get("face_down") is None:
            return state
        if state.beside is None or not all(state.cells) or state.dog is not None or state.result:
            raise RecordError("error.apples.face-down")
        blind = read_choice("face_down", record["face_down"], ("blind", "prepared")) == "blind"
        return replace(state, face_down="blind" if blind else "prepared")

    def read_result(self, data: Json) -> Result:
        return Result(**data)

    def make_bot(self, name: str, seed: int) -> Bot:
        from foxapple.apples.bots.levels import make_bot

        return make_bot(read_choice("bot", name, BOTS), seed)

    def warm_up(self) -> None:
        from foxapple.apples.bots.levels import warm_up

        warm_up()

    def hint(self, view: shared.View, seed: int) -> Hint:
        from foxapple.apples.coach.advice import hint

        return hint(shared.narrow(view, View), seed)

    def review(self, record: Record, seed: int) -> list[Verdict]:
        from foxapple.apples.coach.advice import review

        return review(record, seed)

    def facts(self) -> Json:
        variants = [
            {"dog": bool(bits & 1), "long": bool(bits & 2), "rotten": bool(bits & 4)}
            for bits in range(8)
        ]
        drawn = [options for options in variants if "drawn" in self.deal_kinds(options)]
        return {"options": self.read_options({}), "faces": list(BROWN_FACES), "drawn": drawn}
