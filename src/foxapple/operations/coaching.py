"""The coach at a table: hints, the review, a game's lesson, and a bot partner's reasons."""

from __future__ import annotations

from contextlib import suppress
from typing import TypedDict

from foxapple.core.advice import ComparisonJson, HintJson, TakeawayJson, VerdictJson, mistakes
from foxapple.core.errors import ForbiddenError, StorageError
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat
from foxapple.core.state import ViewJson
from foxapple.locales import MessageJson
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation
from foxapple.operations.study import StepsJson, steps_json
from foxapple.players import results
from foxapple.results.result import reviewed


class ReviewJson(TypedDict):
    verdicts: list[VerdictJson]
    mistakes: list[int]
    """The numbers of the moves that are worth trying again."""


class TakeawaysJson(TypedDict):
    takeaways: dict[Seat, TakeawayJson | None]


class RecapJson(TypedDict):
    recap: list[MessageJson]


class PartnerPlayJson(TypedDict):
    view: ViewJson
    """The position before the move, with that round's hands face up."""
    seat: Seat
    move: str
    better: str | None
    """The move that the coach would rather have made, which the reason is then about."""
    reason: MessageJson


class PartnerPlaysJson(TypedDict):
    plays: list[PartnerPlayJson]


@operation("POST", "tables/{id}/hint", searches=True)
def give_hint(caller: Caller, id: str) -> HintJson:
    return caller.tables.advise(id, caller.who, lambda g, view, seed: g.hint(view, seed)).to_json()


@operation("POST", "tables/{id}/compare", searches=True)
def compare_at_table(caller: Caller, id: str, move: str) -> ComparisonJson:
    """Set one of the seat's legal moves against the coach's. It counts as a hint."""
    found = caller.tables.advise(id, caller.who, lambda g, view, seed: g.compare(view, move, seed))
    return found.to_json()


@operation("GET", "tables/{id}/review", searches=True)
def review_game(caller: Caller, id: str) -> ReviewJson:
    """Return the verdict on each move, and keep what it says of each player among their results."""
    table = caller.tables.get(id)
    verdicts = caller.tables.review(table)
    if table.seats_of(caller.who):
        with suppress(StorageError), caller.tables.database.write() as connection:
            for each in caller.tables.get(id).holders:
                if each.player and each.role == "owner":
                    results.add(connection, each.player, [reviewed(table, each.seat, verdicts)])
    return {
        "verdicts": [verdict.to_json() for verdict in verdicts],
        "mistakes": [verdict.number for verdict in mistakes(verdicts, table.game.cooperative)],
    }


@operation("GET", "tables/{id}/steps")
def list_steps(caller: Caller, id: str) -> StepsJson:
    return steps_json(caller.tables.get(id).finished_record())


@operation("GET", "tables/{id}/takeaways", searches=True)
def read_takeaways(caller: Caller, id: str) -> TakeawaysJson:
    table = caller.tables.get(id)
    record, verdicts = table.finished_record(), caller.tables.review(table)
    found = caller.tables.scheduler.run(
        lambda: {seat: table.game.takeaway(record, verdicts, seat) for seat in SEATS}
    )
    return {"takeaways": {seat: each.to_json() if each else None for seat, each in found.items()}}


@operation("GET", "tables/{id}/recap", searches=True)
def read_recap(caller: Caller, id: str) -> RecapJson:
    """Say how the caller's play compared with the expert's. At one screen, both seats count."""
    table = caller.tables.get(id)
    seat = None if table.one_screen else table.seat_of(caller.who)
    record, verdicts = table.finished_record(), caller.tables.review(table)
    said = caller.tables.scheduler.run(lambda: table.game.recap(record, verdicts, seat))
    return {"recap": [message.to_json() for message in said]}


@operation("GET", "tables/{id}/partner", searches=True)
def explain_partner(caller: Caller, id: str) -> PartnerPlaysJson:
    """Explain a bot's choices in the round that has just ended, each from the bot's own view."""
    table = caller.tables.get(id)
    table.seat_of(caller.who)
    if not table.paused and table.state.result is None:
        raise ForbiddenError("error.table.mid-round")
    record = _last_round(table.record)
    verdicts = caller.tables.scheduler.run(lambda: table.game.review(record, 0))
    # Each verdict goes with the state before its move, so the state with the new deal is left out.
    plays: list[PartnerPlayJson] = [
        {
            "view": state.open_view().to_json(),
            "seat": verdict.seat,
            "move": verdict.move,
            "better": verdict.better,
            "reason": verdict.reason.to_json(),
        }
        for state, verdict in zip(record.states, verdicts, strict=False)
        if verdict.seat in table.bots and verdict.move in state.view(verdict.seat).legal
    ]
    return {"plays": plays}


def _last_round(record: Record) -> Record:
    dealt = [at for at, state in enumerate(record.states[:-1]) if state.between_rounds]
    start = max(dealt, default=0)
    return Record(record.states[start], record.moves[start:])
