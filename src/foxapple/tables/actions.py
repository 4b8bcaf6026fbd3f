"""What can happen at a table, as functions from one version to the next. Nothing is saved here."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from foxapple.core.errors import IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other, resigner
from foxapple.tables.errors import ConflictError, ForbiddenError
from foxapple.tables.keys import digest, matches
from foxapple.tables.setup import Dealer, lay_next
from foxapple.tables.table import Offer, Table


class Change(NamedTuple):
    """A table's next version and, after a rematch, the table that follows it."""

    table: Table
    follower: Table | None = None


def move(table: Table, seat: Seat, text: str, version: int | None, dealer: Dealer) -> Change:
    """The checks come in an order that tells a seat nothing about the other's cards."""
    if version is not None and not table.since[seat] <= version <= table.version:
        raise ConflictError("error.table.stale", version=table.version)
    if table.state.result:
        raise IllegalMoveError("error.move.over")
    if table.state.mover(text) != seat:
        raise ForbiddenError("error.table.seat" if seat in table.to_act else "error.move.turn")
    if resigner(text):
        return request(table, Offer("resign", seat), dealer)
    if table.paused:
        raise IllegalMoveError("error.table.paused")
    return Change(play(table, seat, text))


def play(table: Table, seat: Seat, text: str) -> Table:
    record = settled(table.record.play(text))
    since = dict.fromkeys(SEATS, table.version + 1)
    if table.state.to_act == SEATS and record.state.to_act == (other(seat),):
        since[other(seat)] = table.since[other(seat)]  # both choose at once, in either order
    return table.changed(record=record, since=since, ready=tuple(table.bots), offer=_kept(table))


def settled(record: Record) -> Record:
    """The record with the moves that nobody is asked for."""
    while automatic := record.state.automatic:
        record = record.play(automatic)
    return record


def join(table: Table, invite: str, token: str, name: str) -> Table:
    if not matches(invite, table.invite):
        raise ForbiddenError("error.table.invite" if table.waiting else "error.table.taken")
    seat = other(table.host)
    names = {**table.record.names, seat: name} if name else table.record.names
    return table.changed(
        record=replace(table.record, names=names),
        tokens={**table.tokens, seat: digest(token)},
        invite=None,
        since=dict.fromkeys(SEATS, table.version + 1),
    )


def reinvite(table: Table, invite: str) -> Table:
    """Only while the seat is free: afterwards a new invite would open the friend's hand."""
    if not table.waiting:
        raise ConflictError("error.table.taken")
    return table.changed(invite=digest(invite))


def get_ready(table: Table, seat: Seat) -> Table:
    if not table.paused or seat in table.ready:
        return table
    ready = SEATS if table.partner == "local" else tuple(sorted((*table.ready, seat)))
    return table.changed(ready=ready)


def mark_assisted(table: Table) -> Table:
    if table.record.assisted:
        return table
    return table.changed(record=replace(table.record, assisted=True))


def request(table: Table, offer: Offer, dealer: Dealer) -> Change:
    """Carry out a request, or put it to the other device. Asking for the same is consent."""
    if offer.kind == "rematch" and table.next:
        return Change(table)
    _check(table, offer)
    if not _needs_consent(table, offer):
        return _carry_out(table, offer, dealer)
    # Two undos are not the same request: each would take back its own seat's move.
    if offer.kind != "undo" and table.offer == (theirs := offer._replace(by=other(offer.by))):
        return _carry_out(table, theirs, dealer)
    return Change(table if table.offer == offer else table.changed(offer=offer))


def answer(table: Table, seat: Seat, accept: bool, dealer: Dealer) -> Change:
    """The other seat accepts or declines; the asking seat can only withdraw."""
    if table.offer is None:
        raise ConflictError("error.table.no-offer")
    if not accept:
        return Change(table.changed(offer=None))
    if table.offer.by == seat:
        raise ForbiddenError("error.table.own-offer")
    _check(table, table.offer)
    return _carry_out(table, table.offer, dealer)


def _check(table: Table, offer: Offer) -> None:
    if offer.kind == "undo" and table.undo_point(offer.by) is None:
        raise ConflictError("error.table.no-undo")
    if offer.kind == "resign" and table.state.result:
        raise IllegalMoveError("error.move.over")
    if offer.kind == "rematch" and not table.state.result:
        raise ConflictError("error.table.unfinished")
    if offer.kind == "rematch" and table.waiting:
        raise ConflictError("error.table.waiting")


def _needs_consent(table: Table, offer: Offer) -> bool:
    if offer.kind == "coach":  # either player may end coaching, as it needs both to want it
        return table.partner == "friend" and not set(offer.seats) <= set(table.coached)
    return table.two_devices and (offer.kind != "resign" or table.game.cooperative)


def _carry_out(table: Table, offer: Offer, dealer: Dealer) -> Change:
    match offer.kind:
        case "undo":
            return Change(_undo(table, offer.by))
        case "resign":
            return Change(play(table, offer.by, f"{offer.by} resign"))
        case "coach":
            pending = None if table.offer and table.offer.kind == "coach" else table.offer
            return Change(table.changed(coached=offer.seats, offer=pending))
        case "rematch":
            follower = lay_next(table, offer.same_deal, dealer)
            return Change(table.changed(next=follower.id, offer=None), follower)


def _undo(table: Table, seat: Seat) -> Table:
    point = table.undo_point(seat)
    assert point is not None
    assisted = table.record.assisted or table.undo_cost(seat) == "assisted"
    record = replace(table.record.undo(len(table.record.moves) - point), assisted=assisted)
    since = dict.fromkeys(SEATS, table.version + 1)
    return table.changed(record=record, since=since, ready=SEATS, offer=_kept(table))


def _kept(table: Table) -> Offer | None:
    """A move answers any offer about the position; one about coaching stands."""
    return table.offer if table.offer and table.offer.kind == "coach" else None
