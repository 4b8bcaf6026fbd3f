"""What is told of a table: its view from one seat, and its line in a list."""

from functools import lru_cache
from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict, cast

from msgspec import Meta

from foxapple.core.journey import EarnedJson, StageJson
from foxapple.core.parsing import Json
from foxapple.core.seats import SEATS, Seat, other
from foxapple.core.state import OutcomeJson, ViewJson, outcome_json
from foxapple.tables.actions import proposable
from foxapple.tables.requests import Request, RequestEnding, RequestKind
from foxapple.tables.series import SeriesJson
from foxapple.tables.table import HeadStart, Status, Table

BotName: TypeAlias = Annotated[str, Meta(title="Bot")]
Partner: TypeAlias = Annotated[str, Meta(title="Partner")]
Phrase: TypeAlias = Annotated[str, Meta(title="Phrase")]


class TableRequestJson(TypedDict):
    id: int
    kind: RequestKind
    by: Seat
    same_deal: bool
    seats: list[Seat]
    costly: bool
    """Whether agreeing would mark the game as helped."""
    undoes: int | None
    """For an open undo, the number of the first event that it would take back."""
    ending: RequestEnding | None
    ended: int


class ProposalJson(TypedDict):
    phrase: Phrase
    move: str


class Person(TypedDict):
    id: str
    name: str
    face: str


class TableFields(TypedDict):
    """What a table adds to a game's view. No game's view may have a field of the same name."""

    id: str
    game: str
    options: Json
    version: Annotated[int, Meta(description="Grows with every change.")]
    seat: Annotated[Seat | None, Meta(description="The caller's seat; null for a spectator.")]
    partner: Partner
    names: dict[Seat, str | None]
    players: dict[Seat, Person | None]
    bots: dict[Seat, BotName]
    even: bool
    head_start: HeadStart | None
    may_hint: bool
    status: Status
    paused: bool
    ready: list[Seat]
    assisted: bool
    deal: str
    deal_for: Seat
    date: str | None
    stage: StageJson | None
    earned: EarnedJson | None
    open_tricks: bool
    undo: Literal["free", "assisted"] | None
    coached: list[Seat]
    requests: list[TableRequestJson]
    answered: list[TableRequestJson]
    hushed: bool
    """Whether the rules forbid talk just now."""
    proposable: list[Phrase]
    proposals: dict[Seat, ProposalJson]
    next: str | None
    series: SeriesJson | None
    room: str | None
    previews: NotRequired[dict[str, Json]]


class TableView(ViewJson, TableFields):
    """All that one seat is told. The game's own fields stand beside these."""


class Summary(TypedDict):
    """What is stored beside a table, so that a list of games replays none of them."""

    game: str
    options: Json
    partner: Partner
    host: Seat
    names: dict[Seat, str]
    result: Json | None
    outcome: OutcomeJson | None
    ending: str | None
    moves: int
    assisted: bool
    status: Status
    deal: str
    date: str | None
    stage_id: str | None
    series: SeriesJson | None
    """The series that this is the latest game of."""
    due: list[Seat]
    asked: list[Seat]
    """The seats for which a request waits."""
    hushed: bool


def summary(table: Table) -> Summary:
    terms, result = table.terms, table.state.result
    return {
        "game": table.record.game,
        "options": terms.options,
        "partner": terms.partner,
        "host": terms.host,
        "names": dict(table.record.names),
        "result": result.to_json() if result else None,
        "outcome": outcome_json(result),
        "ending": table.ending,
        "moves": len(table.record.moves),
        "assisted": table.record.assisted,
        "status": table.status,
        "deal": terms.deal,
        "date": terms.date,
        "stage_id": terms.stage,
        "series": table.series.to_json(result) if table.series and not table.next else None,
        "due": list(table.due),
        "asked": [other(request.by) for request in table.requests],
        "hushed": table.hushed,
    }


def table_view(table: Table, seat: Seat | None) -> TableView:
    """Return all that `seat`, or a spectator, is told. Others share the dict: never change it."""
    return _view(_Same(table), seat)


class _Same:
    """A table as a cache's key, compared by identity."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __hash__(self) -> int:
        return id(self.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.table is self.table


@lru_cache(128)  # a move's answer and its pushes share one rendering
def _view(same: _Same, seat: Seat | None) -> TableView:
    table = same.table
    view, terms, stage, names = table.view(seat), table.terms, table.stage, table.names
    moves = proposable(table) if seat else {}
    fields: TableFields = {
        "id": table.id,
        "game": table.record.game,
        "options": terms.options,
        "version": table.version,
        "seat": seat,
        "partner": terms.partner,
        "names": {each: names.get(each) for each in SEATS},
        "players": {each: _person(table, each) for each in SEATS},
        "bots": table.bots,
        "even": terms.even,
        "head_start": table.head_start,
        "may_hint": bool(seat and table.may_hint(seat)),
        "status": table.status,
        "paused": table.paused,
        "ready": list(table.turn.ready) if table.paused else [],
        "assisted": table.record.assisted,
        "deal": terms.deal,
        "deal_for": terms.deal_for,
        "date": terms.date,
        "stage": stage.to_json() if stage else None,
        "earned": table.earned,
        "open_tricks": terms.open_tricks,
        "undo": table.undo_cost(seat or terms.host) if seat or table.one_screen else None,
        "coached": list(table.coached),
        "requests": [_request_json(table, each, seat) for each in table.requests],
        "answered": [_request_json(table, each, seat) for each in table.answered],
        "hushed": table.hushed,
        "proposable": list(moves),
        "proposals": {
            by: {"phrase": said, "move": moves[said]}
            for by, said in table.turn.proposals.items()
            if said in moves
        },
        "next": table.next,
        "room": table.room if seat else None,
        "series": table.series.to_json(view.result) if table.series else None,
    }
    if seat in table.coached and view.legal and (previews := table.game.previews(view)):
        fields["previews"] = previews
    idle: Json = {"legal": [], "to_act": []} if table.idle else {}
    return cast(TableView, {**view.to_json(), **fields, **idle})


def _person(table: Table, seat: Seat) -> Person | None:
    held = table.player(seat)
    return held and {"id": held.player or "", "name": held.name, "face": held.face}


def _request_json(table: Table, request: Request, seat: Seat | None) -> TableRequestJson:
    undoing = request.kind == "undo" and not request.ending
    kept = table.undo_point(request.by) if undoing else None
    costly = undoing and not table.record.assisted and table.undo_cost(request.by) == "assisted"
    return {
        "id": request.id,
        "kind": request.kind,
        "by": request.by,
        "same_deal": request.same_deal,
        "seats": list(request.seats),
        "costly": costly,
        "undoes": None if kept is None else len(table.record.states[kept].view(seat).events),
        "ending": request.ending,
        "ended": request.ended,
    }
