"""What one player can do at a table, as functions from a version to the next. Nothing is saved."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from foxapple.core.errors import IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other
from foxapple.tables.errors import ConflictError, ForbiddenError
from foxapple.tables.keys import digest, invite_of, matches
from foxapple.tables.requests import Ending, Request
from foxapple.tables.table import PHRASES, Table


class Change(NamedTuple):
    """A table's next version and, after a rematch, the table that follows it."""

    table: Table
    follower: Table | None = None


def check_version(table: Table, seat: Seat, version: int | None) -> None:
    """Refuse what was chosen in another position than this one."""
    if version is not None and not table.since[seat] <= version <= table.version:
        raise ConflictError("error.table.stale", version=table.version)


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
    since = dict.fromkeys(SEATS, table.version + 1)
    if table.state.to_act == SEATS and record.state.to_act == (other(seat),):
        since[other(seat)] = table.since[other(seat)]  # both choose at once, in either order
    return _moved(table.changed(record=record, since=since, ready=tuple(table.bots), proposals={}))


def undo(table: Table, seat: Seat) -> Table:
    point = table.undo_point(seat)
    assert point is not None
    assisted = table.record.assisted or table.undo_cost(seat) == "assisted"
    record = replace(table.record.undo(len(table.record.moves) - point), assisted=assisted)
    since = dict.fromkeys(SEATS, table.version + 1)
    after = table.changed(record=record, since=since, ready=SEATS, proposals={}, undone=True)
    return _moved(after)


def with_automatic_moves(record: Record) -> Record:
    """Return the record with the moves that nobody is asked for."""
    while automatic := record.state.automatic:
        record = record.play(automatic)
    return record


def invited_seat(table: Table, invite: str) -> Seat:
    """Return the seat that an invite opens; raises `ForbiddenError`."""
    if table.cancelled:
        raise ForbiddenError("error.table.cancelled")
    for seat, stored in ((other(table.host), table.invite), *table.seat_invites.items()):
        if matches(invite, stored):
            return seat
    raise ForbiddenError("error.table.invite" if table.waiting else "error.table.taken")


def join(table: Table, seat: Seat, token: str, name: str) -> Table:
    names = {**table.record.names, seat: name} if name else table.record.names
    earlier = {seat: table.tokens[seat]} if seat in table.tokens else {}
    return table.changed(
        record=replace(table.record, names=names),
        tokens={**table.tokens, seat: digest(token)},
        earlier_tokens={**earlier, **table.earlier_tokens},
        invite=None,
        seat_invites={each: v for each, v in table.seat_invites.items() if each != seat},
        joins=table.joins + 1,
        since=table.since if earlier else dict.fromkeys(SEATS, table.version + 1),
    )


def invite_back(table: Table, seat: Seat, invite: str) -> Table:
    """Open the other seat to its player again. If that shows a hand, the game is helped."""
    if not table.two_devices:
        raise ConflictError("error.table.nobody")
    shown = table.game.secret and not table.state.result
    record = replace(table.record, assisted=table.record.assisted or shown)
    invites = {**table.seat_invites, other(seat): digest(invite)}
    return table.changed(record=record, seat_invites=invites)


def cancel(table: Table) -> Table:
    """Call off a game that is not over, and let every request lapse."""
    over = table.state.result or table.cancelled
    if over and not (table.requests or table.seat_invites):
        return table
    after = table.changed(cancelled=table.cancelled or not over, seat_invites={})
    return end_requests(without_guest(after) if table.waiting else after, table.requests, "lapsed")


def without_guest(table: Table) -> Table:
    """Forget the name of a friend who never sat down, since they cannot delete it themselves."""
    names = {seat: name for seat, name in table.record.names.items() if seat == table.host}
    return replace(table, record=replace(table.record, names=names)) if table.reserved else table


def reinvite(table: Table, token: str) -> Table:
    """Replace the invite while the seat is free. Afterwards one would open the friend's hand."""
    if not table.waiting:
        raise ConflictError(f"error.table.{'cancelled' if table.cancelled else 'taken'}")
    number = table.invites + 1
    return table.changed(invite=digest(invite_of(token, number)), invites=number)


def get_ready(table: Table, seat: Seat, version: int | None) -> Table:
    check_version(table, seat, version)
    if not table.paused or seat in table.ready:
        return table
    ready = SEATS if table.partner == "local" else tuple(sorted((*table.ready, seat)))
    after = table.changed(ready=ready)
    # Once the new hands show, an undo costs more than it did when it was asked for.
    return after if after.paused else _moved(after)


def say(table: Table, seat: Seat, phrase: str) -> Table:
    """Check a phrase. One that proposes a move stands until the move is made."""
    if phrase not in table.talk:
        raise ForbiddenError("error.table.phrase")
    if phrase in PHRASES or table.proposals.get(seat) == phrase:
        return table
    return table.changed(proposals={**table.proposals, seat: phrase})


def mark_assisted(table: Table) -> Table:
    if table.record.assisted:
        return table
    return table.changed(record=replace(table.record, assisted=True))


def end_requests(table: Table, requests: Iterable[Request], ending: Ending) -> Table:
    """Record how requests ended, as part of the change that made this version."""
    for request in requests:
        ended = request._replace(ending=ending, ended=table.version)
        others = [old for old in table.answered if (old.kind, old.by) != (ended.kind, ended.by)]
        still_open = tuple(each for each in table.requests if each.id != request.id)
        table = replace(table, requests=still_open, answered=(*others, ended))
    return table


def _moved(table: Table) -> Table:
    """Let the requests about the earlier position lapse. One about hints stands."""
    return end_requests(table, [each for each in table.requests if each.kind != "coach"], "lapsed")
