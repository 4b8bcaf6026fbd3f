"""The coach at a table: why not another move, a game's lesson, and a bot partner's reasons."""

from __future__ import annotations

from typing import TypedDict

from foxapple.core.advice import ComparisonJson, TakeawayJson
from foxapple.core.seats import SEATS, Seat
from foxapple.core.slicing import checkpoint
from foxapple.core.state import State, ViewJson
from foxapple.locales import MessageJson
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation
from foxapple.tables import Table
from foxapple.tables.errors import ForbiddenError


class TakeawaysJson(TypedDict):
    takeaways: dict[Seat, TakeawayJson | None]


class PartnerPlayJson(TypedDict):
    view: ViewJson
    """The position before the move, with that round's hands face up."""
    seat: Seat
    move: str
    reason: MessageJson


class PartnerPlaysJson(TypedDict):
    plays: list[PartnerPlayJson]


@operation("POST", "tables/{id}/compare", searches=True)
def compare_at_table(caller: Caller, id: str, move: str) -> ComparisonJson:
    return caller.tables.compare(id, caller.token, move).to_json()


@operation("GET", "tables/{id}/takeaways", searches=True)
def read_takeaways(caller: Caller, id: str) -> TakeawaysJson:
    table = caller.tables.get(id)
    record, verdicts = table.finished_record(), caller.tables.review(id)
    found = caller.tables.scheduler.run(
        lambda: {seat: table.game.takeaway(record, verdicts, seat) for seat in SEATS}
    )
    return {"takeaways": {seat: each.to_json() if each else None for seat, each in found.items()}}


@operation("GET", "tables/{id}/partner", searches=True)
def explain_partner(caller: Caller, id: str) -> PartnerPlaysJson:
    """Explain a bot's choices in the round that has just ended, each from the bot's own view."""
    table = caller.tables.get(id)
    table.seat_of(caller.token)
    if not table.paused and table.state.result is None:
        raise ForbiddenError("error.table.mid-round")

    def explain(state: State, move: str) -> PartnerPlayJson:
        checkpoint()
        seat = state.mover(move)
        reason = table.game.compare(state.view(seat), move, table.bot_seed).reason.to_json()
        return {"view": state.open_view().to_json(), "seat": seat, "move": move, "reason": reason}

    choices = _bot_moves_of_last_round(table)
    return {"plays": caller.tables.scheduler.run(lambda: [explain(*each) for each in choices])}


def _bot_moves_of_last_round(table: Table) -> list[tuple[State, str]]:
    """Return each move with the state before it. So the state that holds a new deal is left out."""
    made = list(zip(table.record.states, table.record.moves, strict=False))
    start = max((at for at, (state, _) in enumerate(made) if state.between_rounds), default=0)
    return [
        (state, move)
        for state, move in made[start:]
        if (seat := state.mover(move)) in table.bots and move in state.view(seat).legal
    ]
