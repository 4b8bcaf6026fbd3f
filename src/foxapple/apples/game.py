"""22 Apples behind the game protocol. Whatever searches is imported on first use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from foxapple.apples.bots import ladder
from foxapple.apples.rules import dealing
from foxapple.apples.rules.orchard import BROWN_FACES
from foxapple.apples.rules.outcome import Result
from foxapple.apples.rules.reachability import why_unreachable
from foxapple.apples.rules.state import State, View
from foxapple.core import state as shared
from foxapple.core.advice import MIDDLING, Comparison, Hint, Takeaway, Verdict
from foxapple.core.chance import Chance
from foxapple.core.game import Bot, Game, require_legal
from foxapple.core.parsing import Json, read_choice
from foxapple.core.record import Record
from foxapple.core.seats import Seat
from foxapple.locales import Message


class Apples(Game):
    name = "apples"
    cooperative = False
    secret = False
    bots = ladder.NAMES
    handicaps = ladder.HANDICAPS
    option_names = dealing.OPTION_NAMES

    def read_options(self, raw: object) -> Json:
        return dealing.read_options(raw)

    def deal_kinds(self, options: Json) -> tuple[str, ...]:
        from foxapple.apples.chosen_deals import deal_kinds

        return ("random", *deal_kinds(options))

    def fair_deal(self, options: Json, bot: str) -> str:
        """Most random deals are lost from the start against perfect play."""
        return "winnable" if bot in ("expert", "owl") else "random"

    def deal(
        self, options: Json, first: Seat, chance: Chance, kind: str = "random", seat: Seat = "A"
    ) -> State:
        options = self.read_options(options)
        if read_choice("deal", kind, ("random", "winnable", "drawn")) == "random":
            return dealing.shuffle(options, first, chance)
        from foxapple.apples.chosen_deals import chosen_deal

        return chosen_deal(options, first, chance, kind, seat)

    def read_start(self, record: Mapping[str, Any]) -> State:
        return dealing.read_start(record)

    def read_result(self, data: Json) -> Result:
        return Result(**data)

    def make_bot(self, name: str, seed: int) -> Bot:
        from foxapple.apples.bots.levels import make_bot

        return make_bot(name, seed)

    def ladder(self, options: Json) -> dict[str, int]:
        ratings = ladder.ladder_for(self.read_options(options))["ratings"]
        return dict(zip(ladder.RIVALS, ratings, strict=True))

    def bot_rating(self, name: str, options: Json) -> int | None:
        return None if name == "random" else self.ladder(options).get(ladder.LEVELS.get(name, name))

    def advantage(self, start: shared.State, seat: Seat) -> float:
        assert isinstance(start, State)
        return ladder.advantage(start, seat)

    def warm_up(self) -> None:
        from foxapple.apples.bots.levels import warm_up

        warm_up()

    def hint(self, view: shared.View, seed: int) -> Hint:
        from foxapple.apples.coach.advice import hint

        return hint(shared.narrow(view, View), seed)

    def review(self, record: Record, seed: int, level: str = MIDDLING) -> list[Verdict]:
        from foxapple.apples.coach.review import review

        return review(record, read_choice("level", level, self.bots))

    def compare(self, view: shared.View, move: str, seed: int) -> Comparison:
        from foxapple.apples.coach.advice import compare

        return compare(shared.narrow(view, View), require_legal(view, move), seed)

    def takeaway(self, record: Record, verdicts: Sequence[Verdict], seat: Seat) -> Takeaway | None:
        from foxapple.apples.coach.habits import takeaway

        return takeaway(record, verdicts, seat)

    def warnings(self, state: shared.State) -> list[Message]:
        assert isinstance(state, State)
        return why_unreachable(state)

    def facts(self) -> Json:
        variants = [
            {"dog": bool(bits & 1), "long": bool(bits & 2), "rotten": bool(bits & 4)}
            for bits in range(8)
        ]
        drawn = [options for options in variants if "drawn" in self.deal_kinds(options)]
        return {"options": self.read_options({}), "faces": list(BROWN_FACES), "drawn": drawn}
