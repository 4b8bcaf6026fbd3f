"""The Duet behind the game protocol. Whatever searches is imported on first use."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from foxapple.core.chance import Chance
from foxapple.core.game import BOTS, Bot, Hint, Json, Seat, Verdict, read_seat
from foxapple.core.reading import read_choice, read_field
from foxapple.core.record import Record
from foxapple.duet import dealing
from foxapple.duet.board import FOLDER, level_board
from foxapple.duet.options import LEVELS, SWITCHES, Options
from foxapple.duet.state import State
from foxapple.duet.view import View


class Duet:
    name = "duet"
    cooperative = True
    secret = True

    def read_options(self, raw: object) -> Json:
        return Options.read(raw).to_json()

    def deal_kinds(self, options: Json) -> tuple[str, ...]:
        return ("random",)

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        read_choice("deal", kind, self.deal_kinds(options))
        return dealing.shuffle(Options.read(options), first, chance)

    def read_start(self, record: Mapping[str, Any]) -> State:
        options = Options.read(record.get("options"))
        first = read_seat(read_field(record, "first", str), "first")
        return State.begin(options, first, dealing.read_deals(read_field(record, "deals", list)))

    def make_bot(self, name: str, seed: int) -> Bot:
        from foxapple.duet.bots import make_bot

        return make_bot(read_choice("bot", name, BOTS), seed)

    def warm_up(self) -> None:
        from foxapple.duet.bots import warm_up

        warm_up()

    def hint(self, view: View, seed: int) -> Hint:
        from foxapple.duet.coach import hint

        return hint(view, seed)

    def previews(self, view: View) -> dict[str, Json]:
        from foxapple.duet.coach import previews

        return previews(view)

    def review(self, record: Record, seed: int) -> list[Verdict]:
        from foxapple.duet.coach import review

        return review(record, seed)

    def facts(self) -> Json:
        return {
            "options": self.read_options({}),
            "switches": SWITCHES,
            "boards": {str(level): level_board(level).to_json() for level in LEVELS},
            "rates": json.loads((FOLDER / "rates.json").read_bytes()),
        }
