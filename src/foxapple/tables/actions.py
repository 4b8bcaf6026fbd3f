"""What one player can do at a table, as functions from a version to the next. Nothing is saved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from foxapple.core.errors import ConflictError, ForbiddenError, IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other
from foxapple.tables.requests import Request, RequestEnding
from foxapple.tables.table import Status, Table, Turn


class Change(NamedTuple):
    """A table's next version and, after a rematch, the table that follows it."""

    table: Table
    follower: Table | None = None


def check_version(table: Table, seat: Seat, version: int | None) -> None:
    """Refuse what was chosen in another position than this one."""
    if version is not None and not table.turn.since[seat] <= version <= table.version:
        raise ConflictError("error.table.stale")


def check_move(table: Table, seat: Seat, text: str, version: int | None) -> None:
    """Refuse a late or foreign move, in an order that tells nothing of the other's cards."""
    check_version(table, seat, version)
    if table.cancelled:
        raise ConflictError("error.table.cancelled")
    if table.state.result:
        raise IllegalMoveError("error.move.over")
    if table.state.mover(text) != seat:
        raise ForbiddenError("error.table.seat" if seat in table.to_act else "error.move.turn")


def play(table: Table, seat: Seat, text: str) -> Table:
    record = with_automatic_moves(table.record.play(text))
    turn = fresh_turn(table, ready=tuple(table.bots))
    if table.state.to_act == SEATS and record.state.to_act == (other(seat),):
        turn.since[other(seat)] = table.turn.since[other(seat)]  # both choose at once
    return _moved(table.changed(record=record, turn=turn))


def undo(table: Table, seat: Seat, point: int | None = None) -> Table:
    point = table.undo_point(seat) if point is None else point
    assert point is not None
    record = table.record.undo(len(table.record.moves) - point)
    record = record.marked(assisted=table.undo_cost(seat) == "assisted")
    past = (*table.log, f"undo {point}")
    return _moved(table.changed(record=record, past=past, turn=fresh_turn(table)))


def take_back(table: Table, seat: Seat, version: int | None) -> Table:
    """Use one of a head start's take-backs. It needs no consent, and undoes one's last move."""
    check_version(table, seat, version)
    given, point = table.head_start, table.record.undo_point(seat)
    possible = point is not None and table.undo_point(seat) is not None
    if not (possible and given and given.seat == seat and given.take_backs > 0):
        raise ConflictError("error.table.no-undo")
    return replace(
        undo(table, seat, point), head_start=replace(given, take_backs=given.take_backs - 1)
    )


def fresh_turn(table: Table, ready: tuple[Seat, ...] = SEATS) -> Turn:
    """Return the turn of the table's next version, in which all earlier choices are stale."""
    return Turn(dict.fromkeys(SEATS, table.version + 1), ready)


def with_automatic_moves(record: Record) -> Record:
    """Return the record with the moves that nobody is asked for."""
    while automatic := record.state.automatic:
        record = record.play(automatic)
    return record


def join(table: Table, seat: Seat, name: str, seen_deal: bool) -> Table:
    """Begin the game, now that the free seat is taken. A player needs no `name`; a program may."""
    names = {**table.record.names, seat: name} if name else None
    record = table.record.marked(seen_deal, names)
    return table.changed(record=record, status="playing", turn=fresh_turn(table, table.turn.ready))


def cancel(table: Table, status: Status = "cancelled") -> Table:
    """Call off a game that is not over, and let every request lapse."""
    over = table.state.result or table.cancelled
    if over and not table.requests:
        return table
    after = table.changed(status=table.status if over else status)
    return end_requests(after, table.requests, "lapsed")


def get_ready(table: Table, seat: Seat, version: int | None) -> Table:
    check_version(table, seat, version)
    if not table.paused or seat in table.turn.ready:
        return table
    ready = SEATS if table.one_screen else tuple(sorted((*table.turn.ready, seat)))
    after = table.changed(turn=replace(table.turn, ready=ready))
    # Once the new hands show, an undo costs more than it did when it was asked for.
    return after if after.paused else _moved(after)


def proposable(table: Table) -> dict[str, str]:
    """Return the moves that two friends may suggest to each other now, by phrase."""
    return table.game.proposals(table.state) if table.two_devices and not table.paused else {}


def propose(table: Table, seat: Seat, phrase: str) -> Table:
    """Suggest the next move. The suggestion stands until that move is made."""
    if phrase not in proposable(table):
        raise ForbiddenError("error.table.phrase")
    if table.turn.proposals.get(seat) == phrase:
        return table
    return table.changed(turn=replace(table.turn, proposals={**table.turn.proposals, seat: phrase}))


def note_hint(table: Table, seat: Seat) -> Table:
    """Mark the game as helped, and count the hint against a head start if it came from that."""
    given = table.head_start
    if given and seat not in table.coached and given.hinted_at != len(table.log):
        given = replace(given, hints=max(0, given.hints - 1), hinted_at=len(table.log))
    if table.record.assisted and given == table.head_start:
        return table
    return table.changed(record=table.record.marked(True), head_start=given)


def end_requests(table: Table, requests: Iterable[Request], ending: RequestEnding) -> Table:
    """Record how requests ended, as part of the change that made this version."""
    for request in requests:
        ended = replace(request, ending=ending, ended=table.version)
        others = [old for old in table.answered if (old.kind, old.by) != (ended.kind, ended.by)]
        still_open = tuple(each for each in table.requests if each.id != request.id)
        table = replace(table, requests=still_open, answered=(*others, ended))
    return table


def _moved(table: Table) -> Table:
    """Let the requests about the earlier position lapse. One about hints stands."""
    return end_requests(table, [each for each in table.requests if each.kind != "coach"], "lapsed")
