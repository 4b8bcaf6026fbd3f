"""Asking and answering between two devices. An answer counts only for the request that it names."""

from __future__ import annotations

from msgspec.structs import replace

from foxapple.core.errors import ConflictError, ForbiddenError, IllegalMoveError
from foxapple.core.seats import Seat
from foxapple.tables import actions
from foxapple.tables.actions import Change, end_requests
from foxapple.tables.requests import Request
from foxapple.tables.setup import Dealer, lay_next
from foxapple.tables.table import Table


def ask(table: Table, request: Request, version: int | None, dealer: Dealer) -> Change:
    """Carry out a request, or put it to the other device. Asking for the same thing is consent."""
    if request.kind == "rematch" and table.next:
        return Change(table)
    _check_current(table, request, version)
    _check_possible(table, request)
    if request.kind == "coach" and request.seats == table.coached:
        return Change(_withdraw(table, _own(table, request)))
    request = replace(request, id=table.version + 1)
    if same := next((each for each in table.requests if each.terms == request.terms), None):
        return Change(table) if same.by == request.by else _carry_out(table, same, dealer)
    if not _needs_consent(table, request):
        return _carry_out(table, request, dealer)
    after = end_requests(table.changed(), _own(table, request), "withdrawn")
    return Change(replace(after, requests=(*after.requests, request)))


def answer(table: Table, seat: Seat, accept: bool, id: int, dealer: Dealer) -> Change:
    """Accept or decline the other seat's request, or withdraw one's own."""
    request = _named(table, id)
    ending = "accepted" if accept else "withdrawn" if request.by == seat else "declined"
    if accept and request.by == seat:
        raise ForbiddenError("error.table.own-offer")
    if request.ending == ending:
        return Change(table)  # the same answer, sent again
    if request.ending:
        raise ConflictError("error.table.no-offer")
    if request.by == seat:
        return Change(_withdraw(table, [request]))
    if not accept:
        return Change(end_requests(table.changed(), [request], "declined"))
    _check_possible(table, request)
    return _carry_out(table, request, dealer)


def _named(table: Table, id: int) -> Request:
    for request in (*table.requests, *table.answered):
        if request.id == id:
            return request
    raise ConflictError("error.table.no-offer")


def _own(table: Table, request: Request) -> list[Request]:
    return [each for each in table.requests if (each.kind, each.by) == (request.kind, request.by)]


def _withdraw(table: Table, requests: list[Request]) -> Table:
    return end_requests(table.changed(), requests, "withdrawn") if requests else table


def _check_current(table: Table, request: Request, version: int | None) -> None:
    """Refuse a request that was sent before another of its kind ended or was put in its place."""
    if version is None:
        return
    if request.kind != "coach":
        actions.check_version(table, request.by, version)
    since = [old.ended for old in table.answered if old.kind == request.kind]
    since += [own.id for own in _own(table, request) if own.terms != request.terms]
    if not max(since, default=0) <= version <= table.version:
        raise ConflictError("error.table.stale")


def _check_possible(table: Table, request: Request) -> None:
    if table.cancelled:
        raise ConflictError("error.table.cancelled")
    if table.room and request.kind != "resign":
        raise ForbiddenError("error.club.help")
    if request.kind == "undo" and table.undo_point(request.by) is None:
        raise ConflictError("error.table.no-undo")
    if request.kind == "resign" and table.state.result:
        raise IllegalMoveError("error.move.over")
    if request.kind == "rematch" and not table.state.result:
        raise ConflictError("error.table.unfinished")
    if request.kind == "rematch" and table.waiting:
        raise ConflictError("error.table.waiting")


def _needs_consent(table: Table, request: Request) -> bool:
    if request.kind == "coach":
        # Hints need both to want them, so either may end them all, or give up their own.
        without_own = tuple(seat for seat in table.coached if seat != request.by)
        return table.terms.partner == "friend" and request.seats not in ((), without_own)
    return table.two_devices and (request.kind != "resign" or table.game.cooperative)


def _carry_out(table: Table, request: Request, dealer: Dealer) -> Change:
    follower = None
    match request.kind:
        case "undo":
            after = actions.undo(table, request.by)
        case "resign":
            after = actions.play(table, request.by, f"{request.by} resign")
            if table.waiting:
                after = replace(after, status="cancelled")
        case "coach":
            after = table.changed(coached=request.seats)
        case "rematch":
            follower = lay_next(table, request.same_deal, dealer)
            after = table.changed(next=follower.id)
    final = follower is not None or after.cancelled
    moot = [each for each in after.requests if final or each.kind == request.kind]
    after = end_requests(after, moot, "lapsed")
    if table.two_devices or request in table.requests:
        after = end_requests(after, [request], "accepted")
    return Change(after, follower)
