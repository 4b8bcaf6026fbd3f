"""The operations at a table: sitting down, moving, consent, talk, and the coach."""

from __future__ import annotations

import json
from typing import TypedDict, Unpack, cast

from foxapple.core.advice import HintJson, VerdictJson
from foxapple.core.game import BOTS
from foxapple.core.journey import DAILY
from foxapple.core.parsing import Json
from foxapple.games import get_game
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation
from foxapple.operations.study import StepsJson, steps_json
from foxapple.tables import Seating, Setup, Table
from foxapple.tables.setup import read_date
from foxapple.tables.views import shared_view
from foxapple.tables.wire import SeatingJson, TableView

_MISTAKEN = {
    "points": "series",
    "games": "series",
    "bot": "partner",
    "opts": "options",
    "data": None,
}


class NewTable(TypedDict, total=False):
    """The fields of a `Setup`, as JSON."""

    game: str | None
    options: Json | None
    partner: str
    seat: str | None
    first: str | None
    names: dict[str, str | None] | None
    seed: int | None
    pause: bool
    open_tricks: bool
    series: Json | None
    duplicate: bool
    deal: str | None
    deal_for: str | None
    date: str | None
    hints_for: list[str] | None
    record: Json | str | None
    at: int | None
    stage: str | None


class InviteJson(TypedDict):
    invite: str | None


class ReviewJson(TypedDict):
    verdicts: list[VerdictJson]


def read_setup(choices: NewTable) -> Setup:
    """Only for the starter does null mean something else than the default."""
    given = {name: v for name, v in choices.items() if v is not None or name == "first"}
    return Setup(**cast(Json, given))


def retry_key(key: str | None, *request: object) -> str | None:
    """Return what names one request, so that the same `key` with other choices is a new one."""
    return key and json.dumps([key, *request], sort_keys=True)


@operation("POST", "tables", searches=True, takes_file=True, mistaken=_MISTAKEN)
def create_table(
    caller: Caller, key: str | None = None, resume: bool = False, **choices: Unpack[NewTable]
) -> SeatingJson:
    """Start a game. A repeated `key` gives the same table; `resume`, an open daily or stage."""
    caller.spend("tables")
    setup = read_setup(choices)
    resumed = _unfinished(caller, setup) if resume else None
    return (
        resumed or caller.tables.create(setup, caller.visitor, retry_key(key, choices))
    ).to_json()


@operation("POST", "tables/{id}/join")
def join_table(caller: Caller, id: str, invite: str, name: str | None = None) -> SeatingJson:
    return caller.tables.join(id, invite, name, caller.visitor).to_json()


@operation("GET", "tables/{id}")
def read_view(caller: Caller, id: str) -> TableView:
    """Return what the token's seat may know; without a token, what a spectator may."""
    table = caller.tables.get(id)
    caller.looked_at(table)
    return _shown(table, caller)


@operation("POST", "tables/{id}/moves")
def make_move(
    caller: Caller, id: str, move: str, version: int, spectate: bool = False
) -> TableView:
    return _shown(caller.tables.move(id, caller.token, move, version), caller, spectate)


@operation("GET", "tables/{id}/record")
def export_record(caller: Caller, id: str) -> Json:
    return caller.tables.get(id).export().to_json()


@operation("GET", "tables/{id}/invite")
def read_invite(caller: Caller, id: str) -> InviteJson:
    return {"invite": caller.tables.invite(id, caller.token)}


@operation("POST", "tables/{id}/invite")
def replace_invite(caller: Caller, id: str) -> InviteJson:
    return {"invite": caller.tables.reinvite(id, caller.token)}


@operation("POST", "tables/{id}/invite-back")
def invite_back(caller: Caller, id: str) -> InviteJson:
    """Return an invite into the other seat, for a partner who has lost it."""
    return {"invite": caller.tables.invite_back(id, caller.token)}


@operation("POST", "tables/{id}/claim")
def claim_seat(caller: Caller, id: str) -> TableView:
    """Put a seat that was carried from another device into the visitor's list."""
    return _shown(caller.tables.claim(id, caller.token or "", caller.known_visitor()), caller)


@operation("POST", "tables/{id}/ready")
def get_ready(
    caller: Caller, id: str, version: int | None = None, spectate: bool = False
) -> TableView:
    return _shown(caller.tables.ready(id, caller.token, version), caller, spectate)


@operation("POST", "tables/{id}/undo")
def undo(caller: Caller, id: str, version: int | None = None, spectate: bool = False) -> TableView:
    return _shown(caller.tables.undo(id, caller.token, version), caller, spectate)


@operation("POST", "tables/{id}/resign")
def resign(
    caller: Caller, id: str, version: int | None = None, spectate: bool = False
) -> TableView:
    return _shown(caller.tables.resign(id, caller.token, version), caller, spectate)


@operation("POST", "tables/{id}/rematch", searches=True)
def rematch(
    caller: Caller,
    id: str,
    same_deal: bool = False,
    version: int | None = None,
    spectate: bool = False,
) -> TableView:
    caller.spend("tables")
    return _shown(caller.tables.rematch(id, caller.token, same_deal, version), caller, spectate)


@operation("POST", "tables/{id}/coach")
def choose_coaching(
    caller: Caller, id: str, seats: list[str], version: int | None = None, spectate: bool = False
) -> TableView:
    return _shown(caller.tables.coach(id, caller.token, seats, version), caller, spectate)


@operation("POST", "tables/{id}/answer", searches=True)
def answer_request(caller: Caller, id: str, accept: bool, request: int | None = None) -> TableView:
    return _shown(caller.tables.answer(id, caller.token, accept, request), caller)


@operation("POST", "tables/{id}/hint", searches=True)
def give_hint(caller: Caller, id: str) -> HintJson:
    return caller.tables.hint(id, caller.token).to_json()


@operation("GET", "tables/{id}/review", searches=True)
def review_game(caller: Caller, id: str) -> ReviewJson:
    return {"verdicts": [verdict.to_json() for verdict in caller.tables.review(id)]}


@operation("GET", "tables/{id}/steps")
def list_steps(caller: Caller, id: str) -> StepsJson:
    return steps_json(caller.tables.get(id).finished_record())


def _shown(table: Table, caller: Caller, spectate: bool = False) -> TableView:
    """Return the caller's view. A screen that two share asks to `spectate`, and gets no hand."""
    unseated = spectate or caller.token is None
    return shared_view(table, None if unseated else table.seat_of(caller.token))


def _unfinished(caller: Caller, setup: Setup) -> Seating | None:
    """Return the visitor's seat in the same daily or stage, if they have left one unfinished."""
    daily = DAILY in (setup.deal, setup.stage)
    if caller.visitor is None or not (daily or setup.stage):
        return None
    game, date = get_game(setup.game), read_date(setup.date).isoformat() if daily else None
    for saved in caller.tables.games(caller.visitor):
        if (saved["game"], saved["date"]) != (game.name, date) or saved["outcome"]:
            continue
        if setup.stage:
            partners = {saved["partner"], setup.partner}
            same = bool(saved["stage"] and saved["stage"]["id"] == setup.stage)
            same &= len(partners) == 1 or partners <= set(BOTS)
        else:
            same = saved["options"] == game.read_options(setup.options)
        if same and not saved["cancelled"]:
            return caller.tables.seating(saved["id"], caller.visitor)
    return None
