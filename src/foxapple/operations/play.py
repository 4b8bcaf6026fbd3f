"""The operations at a table: sitting down, moving, asking and answering, and the list of games."""

from typing import Annotated, TypedDict

from msgspec import Meta

from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.games import get_game
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import operation
from foxapple.play import lists, matching, seating
from foxapple.play.seating import Seating
from foxapple.players.identity import players_of
from foxapple.tables import actions
from foxapple.tables.actions import Change
from foxapple.tables.requests import Request, RequestKind
from foxapple.tables.setup import Setup, read_seats
from foxapple.tables.table import HeadStart, Table
from foxapple.tables.views import TableView, table_view

_MISTAKEN = {
    "points": "series",
    "games": "series",
    "bot": "partner",
    "opts": "options",
    "data": None,
}

Spectate = Annotated[bool, Meta(description="Answer with a spectator's view, for a shared screen.")]


class Invite(TypedDict):
    invite: str


class HeldSeats(TypedDict):
    seats: list[Seat]


class Offer(TypedDict):
    head_start: HeadStart | None


class SavedGames(TypedDict):
    tables: list[lists.SavedGame]


@operation("POST", "tables", searches=True, takes_file=True, mistaken=_MISTAKEN, public=True)
def create_table(caller: Caller, body: Setup) -> Seating:
    """Start a game. Its creator sits at A."""
    caller.spend("tables")
    return seating.create(caller.tables, caller.who, body)


@operation("POST", "tables/{id}/join", public=True)
def join_table(
    caller: Caller,
    id: str,
    invite: Annotated[str, Meta(description="The last part of an invite's link.")],
    name: Annotated[str | None, Meta(description="Up to 40 characters.")] = None,
) -> Seating:
    """Take the free seat. An invite works once."""
    return seating.join(caller.tables, id, caller.who, invite, name)


@operation("GET", "tables/{id}", public=True)
def read_view(caller: Caller, id: str, spectate: bool = False) -> TableView:
    """Read what the token's seat may know; without a token, what a spectator may.

    A view also has its game's own fields: `position` in 22 Apples, `hand` and `decree` in the Duet.
    """
    table = caller.tables.get(id)
    caller.looked_at(table)
    return table_view(table, None if spectate else table.viewer(caller.who))


@operation("POST", "tables/{id}/moves", public=True)
def make_move(
    caller: Caller,
    id: str,
    move: Annotated[str, Meta(description="One of the view's legal moves.")],
    version: Annotated[int, Meta(description="That of the view in which the move was chosen.")],
    spectate: Spectate = False,
) -> TableView:
    """Play a move, and get the new view once it is on disk. A bot's reply is a later version."""
    return _shown(caller.tables.move(id, caller.who, move, version), caller, spectate)


@operation("GET", "tables/{id}/record", public=True)
def export_record(caller: Caller, id: str) -> Json:
    """Read the record: the Duet's once it is over, a long orchard's once its row is chosen."""
    table = caller.tables.get(id)
    source = {"id": table.origin, "partner": table.terms.partner, "seat": table.terms.host}
    return table.export().to_json() | ({"table": source} if caller.who.player else {})


@operation("GET", "tables")
def list_tables(caller: Caller, before: float | None = None, id: str = "") -> SavedGames:
    """Return a page of the player's games: the newest, or those after this time and id."""
    with caller.reading() as (connection, player):
        own = [player, *players_of(connection, caller.who.borrows)]
        page = lists.page(None if before is None else (before, id))
        return {"tables": lists.games(connection, own, *page, most=lists.PAGE)}


@operation("GET", "games/{game}/head-start")
def offer_head_start(caller: Caller, game: str, other: str) -> Offer:
    """Return what would make a game even between the player, at A, and a second one."""
    with caller.reading() as (connection, player):
        second = seating.require_company(connection, caller.who, player, other)
        return {"head_start": matching.head_start(connection, get_game(game), player, "A", second)}


@operation("DELETE", "tables/{id}")
def hide_table(caller: Caller, id: str) -> Done:
    seating.hide(caller.tables, id, caller.who)
    return {}


@operation("GET", "tables/{id}/seats")
def read_seats_held(caller: Caller, id: str) -> HeldSeats:
    return {"seats": caller.tables.get(id).seats_of(caller.who)}


@operation("POST", "tables/{id}/invite")
def make_invite(caller: Caller, id: str, only: bool = False) -> Invite:
    caller.spend("tables")
    return {"invite": seating.invite(caller.tables, id, caller.who, only)}


@operation("POST", "tables/{id}/invite/check")
def check_invite(caller: Caller, id: str, invite: str) -> HeldSeats:
    """Say which seat an invite opens, or why it opens none, without using it."""
    with caller.tables.database.read() as connection:
        return {"seats": [seating.invited_seat(connection, caller.tables.get(id), invite)]}


@operation("POST", "tables/{id}/invitation")
def answer_invitation(caller: Caller, id: str, accept: bool) -> Seating:
    return seating.answer_invitation(caller.tables, id, caller.who, accept)


@operation("POST", "tables/{id}/claim")
def claim_seat(caller: Caller, id: str, token: str) -> Seating:
    return seating.claim(caller.tables, id, caller.who, token)


@operation("POST", "tables/{id}/ready")
def get_ready(
    caller: Caller, id: str, version: int | None = None, spectate: bool = False
) -> TableView:
    return _shown(caller.tables.ready(id, caller.who, version), caller, spectate)


@operation("POST", "tables/{id}/requests", searches=True)
def make_request(
    caller: Caller,
    id: str,
    kind: RequestKind,
    same_deal: bool = False,
    seats: tuple[Seat, ...] = (),
    version: int | None = None,
    spectate: bool = False,
) -> TableView:
    """Undo, give up, play again, or choose the `seats` that have hints. A friend must agree."""
    if kind == "rematch":
        caller.spend("tables")
    hinted = read_seats(seats, "seats") if kind == "coach" else ()
    request = Request(kind, same_deal=same_deal and kind == "rematch", seats=hinted)
    return _shown(caller.tables.ask(id, caller.who, request, version), caller, spectate)


@operation("POST", "tables/{id}/take-back")
def take_back(caller: Caller, id: str, version: int | None = None) -> TableView:
    """Use a take-back of the head start. At one screen, that may be during the other's turn."""

    def act(table: Table) -> Change:
        weaker = table.head_start and table.one_screen and table.head_start.seat
        seat = table.seat_of(caller.who._replace(seat=weaker) if weaker else caller.who)
        return Change(actions.take_back(table, seat, version))

    return _shown(caller.tables.change(id, act), caller)


@operation("POST", "tables/{id}/answer", searches=True)
def answer_request(caller: Caller, id: str, accept: bool, request: int) -> TableView:
    return _shown(caller.tables.answer(id, caller.who, accept, request), caller)


@operation("POST", "tables/{id}/proposal")
def propose_move(caller: Caller, id: str, phrase: str) -> TableView:
    table = caller.tables.act(id, caller.who, lambda t, seat: actions.propose(t, seat, phrase))
    return _shown(table, caller)


def _shown(table: Table, caller: Caller, spectate: bool = False) -> TableView:
    """Return the caller's view. A screen that two share asks to `spectate`, and gets no hand."""
    return table_view(table, None if spectate else table.seat_of(caller.who))
