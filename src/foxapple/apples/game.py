"""22 Apples behind the game protocol. Whatever searches is imported on first use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from foxapple.apples import dealing
from foxapple.apples.orchard import BROWN_FACES
from foxapple.apples.state import State
from foxapple.apples.view import View
from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.game import BOTS, Bot, Hint, Json, Seat, Verdict
from foxapple.core.reading import read_choice, read_field
from foxapple.core.record import Record


class Apples:
    name = "apples"
    cooperative = False
    secret = False

    def read_options(self, raw: object) -> Json:
        return dealing.read_options(raw)

    def deal_kinds(self, options: Json) -> tuple[str, ...]:
        from foxapple.apples.deals import deal_kinds

        return ("random", *deal_kinds(options))

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        options = self.read_options(options)
        if read_choice("deal", kind, ("random", "winnable", "drawn")) == "random":
            return dealing.shuffle(options, first, chance)
        from foxapple.apples.deals import chosen_deal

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

    def make_bot(self, name: str, seed: int) -> Bot:
        from foxapple.apples.bots import make_bot

        return make_bot(read_choice("bot", name, BOTS), seed)

    def warm_up(self) -> None:
        from foxapple.apples.bots import warm_up

        warm_up()

    def hint(self, view: View, seed: int) -> Hint:
        from foxapple.apples.coach import hint

        return hint(view, seed)

    def previews(self, view: View) -> dict[str, Json]:
        return {}

    def review(self, record: Record, seed: int) -> list[Verdict]:
        from foxapple.apples.coach import review

        return review(record, seed)

    def facts(self) -> Json:
        variants = [
            {"dog": bool(bits & 1), "long": bool(bits & 2), "rotten": bool(bits & 4)}
            for bits in range(8)
        ]
        drawn = [options for options in variants if "drawn" in self.deal_kinds(options)]
        return {"options": self.read_options({}), "faces": list(BROWN_FACES), "drawn": drawn}
