"""The Duet behind the game protocol. Whatever searches is imported on first use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from foxapple.core import state as shared
from foxapple.core.advice import MIDDLING, Comparison, Hint, Takeaway, Verdict
from foxapple.core.chance import Chance
from foxapple.core.game import BOTS, Bot, Game
from foxapple.core.parsing import Json, read_choice, read_field, refuse_near_misses, respell_fields
from foxapple.core.record import Record
from foxapple.core.seats import Seat, read_seat
from foxapple.duet.rules import dealing
from foxapple.duet.rules.board import level_board
from foxapple.duet.rules.options import LEVELS, OPTION_NAMES, SWITCHES, Options
from foxapple.duet.rules.outcome import Result
from foxapple.duet.rules.previews import previews
from foxapple.duet.rules.state import State
from foxapple.duet.rules.view import View
from foxapple.duet.rules.winnable import why_unwinnable
from foxapple.locales import Message


class Duet(Game):
    name = "duet"
    cooperative = True
    secret = True
    option_names = OPTION_NAMES

    def read_options(self, raw: object) -> Json:
        return Options.read(raw).to_json()

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        read_choice("deal", kind, self.deal_kinds(options))
        return dealing.shuffle(Options.read(options), first, chance)

    def read_start(self, record: Mapping[str, Any]) -> State:
        fields = ("options", "first", "deals")
        record = respell_fields(record, fields)
        refuse_near_misses(record, fields, OPTION_NAMES)
        options = Options.read(record.get("options"))
        first = read_seat(read_field(record, "first", str), "first")
        return State.begin(options, first, dealing.read_deals(read_field(record, "deals", list)))

    def read_result(self, data: Json) -> Result:
        return Result(**data)

    def make_bot(self, name: str, seed: int) -> Bot:
        from foxapple.duet.bots.levels import make_bot

        return make_bot(read_choice("bot", name, BOTS), seed)

    def overview(self, view: shared.View) -> Json:
        seen = dict(view.to_json())  # only the path: played cards would give the deal away
        return {name: seen[name] for name in ("board", "open", "gems", "marker", "round")}

    def warm_up(self) -> None:
        from foxapple.duet.bots.levels import warm_up

        warm_up()

    def hint(self, view: shared.View, seed: int) -> Hint:
        from foxapple.duet.coach.advice import hint

        return hint(shared.narrow(view, View))

    def compare(self, view: shared.View, move: str, seed: int) -> Comparison:
        from foxapple.duet.coach.advice import compare

        return compare(shared.narrow(view, View), move)

    def takeaway(self, record: Record, verdicts: Sequence[Verdict], seat: Seat) -> Takeaway | None:
        from foxapple.duet.coach.takeaway import takeaway

        return takeaway(verdicts, seat)

    def recap(
        self, record: Record, verdicts: Sequence[Verdict], seat: Seat | None
    ) -> list[Message]:
        from foxapple.duet.coach.recap import recap

        return recap(record, verdicts, seat)

    def previews(self, view: shared.View) -> dict[str, Json]:
        return previews(shared.narrow(view, View))

    def warnings(self, state: shared.State) -> list[Message]:
        assert isinstance(state, State)
        return [why] if (why := why_unwinnable(state.options)) else []

    def proposals(self, state: shared.State) -> dict[str, str]:
        """The players agree on the end that the forest takes between rounds."""
        assert isinstance(state, State)
        ends = state.legal() if state.phase == "forest" else ()
        return {f"forest-{move[-1]}": move for move in ends}

    def review(self, record: Record, seed: int, level: str = MIDDLING) -> list[Verdict]:
        from foxapple.duet.coach.advice import review

        return review(record, level)

    def rule_settings(self, state: shared.State) -> Json:
        assert isinstance(state, State)
        return state.options.switches

    def facts(self) -> Json:
        return {
            "options": self.read_options({}),
            "switches": SWITCHES,
            "boards": {str(level): level_board(level).to_json() for level in LEVELS},
        }
