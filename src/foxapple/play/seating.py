"""Who comes to a table and who leaves it. Each check shares a transaction with its write."""

import time
from contextlib import suppress
from typing import Annotated, NotRequired, TypedDict

import msgspec
import sqlalchemy as sa
from msgspec import Meta
from msgspec.structs import replace

from foxapple.core.errors import (
    ConflictError,
    ForbiddenError,
    NoSeatError,
    NotFoundError,
    StorageError,
    quote,
)
from foxapple.core.journey import DAILY
from foxapple.core.keys import digest, new_id, new_secret
from foxapple.core.names import read_name
from foxapple.core.seats import SEATS, Seat, other
from foxapple.games import get_game, read_record
from foxapple.play import lists, matching
from foxapple.play.service import Tables
from foxapple.players import friends, identity, links, results
from foxapple.results.result import seen
from foxapple.scheduler import ASKER, Share
from foxapple.storage import schema
from foxapple.storage.schema import seats
from foxapple.tables import actions
from foxapple.tables.actions import Change
from foxapple.tables.holders import Holder, Identity
from foxapple.tables.setup import Setup, lay_table
from foxapple.tables.table import PEOPLE, Status, Table

MAX_INVITATIONS = 3
"""How many invitations from one friend may wait for an answer."""


class Seating(TypedDict):
    """A place at a table. Only a program gets tokens: a player's devices open their seats."""

    id: Annotated[str, Meta(description="The table.")]
    seat: Annotated[Seat, Meta(description="The caller's seat.")]
    token: NotRequired[Annotated[str, Meta(description="Opens that seat at this table.")]]
    tokens: NotRequired[Annotated[dict[Seat, str], Meta(description="For a local table, both.")]]
    invite: NotRequired[Annotated[str, Meta(description="Seats a friend, once.")]]


def create(tables: Tables, who: Identity, setup: Setup) -> Seating:
    """Make a table, or return the one that this player already has for the same wish."""
    wish = msgspec.json.encode([who.key, who.player, setup], order="sorted").decode()
    if even := setup.partner == "even":
        with tables.database.read() as connection:
            game = get_game(read_record(setup.record).game if setup.record else setup.game)
            player = identity.acting_player(connection, who)
            rival = matching.even_rival(connection, player, game, game.read_options(setup.options))
        setup = replace(setup, partner=rival)
    table = lay_table(new_id(wish if who.player and setup.key else None), setup, tables.deal)
    table = replace(table, terms=replace(table.terms, even=even and not setup.record))
    table = replace(table, share=ASKER.get().share if table.bots else Share())
    if table.terms.fair and setup.other:
        with tables.database.read() as connection:
            player = identity.acting_player(connection, who)
            second = require_company(connection, who, player, setup.other)
        table = tables.evened(table, player, second, deal_again=True)
    with tables.database.write() as connection:
        if who.player is None:
            return _seat_program(tables, connection, table)
        player = identity.acting_player(connection, who)
        if known := _existing(tables, connection, player, setup, table):
            mine = (seats.c.table_id == known["id"], seats.c.holder == player)
            connection.execute(seats.update().where(*mine).values(hidden=False))
            return _sit(tables, connection, tables.get(known["id"]), known["seat"], player)
        holders = _holders(connection, who, player, setup.other, table)
        owners = [each.player or "" for each in holders if each.role == "owner"]
        dealt = [_dealt_before(connection, each, table) for each in owners]
        if table.terms.stage == DAILY:  # a first try on two devices that are apart is one game
            first = new_id(f"{player} {table.record.game} {table.terms.date}")
            if not lists.games(connection, [player], schema.tables.c.origin == first):
                table = replace(table, origin=first)
        table = replace(table, holders=holders, record=table.record.marked(any(dealt)))
        tables.store.add(table)
        if table.pair and table.waiting:
            friends.notify(connection, setup.other or "", table.id, "invitation")
        elif table.pair and len(owners) > 1:
            friends.befriend(connection, *table.pair)
    return {"id": table.id, "seat": table.terms.host}


def require_company(connection: sa.Connection, who: Identity, player: str, second: str) -> str:
    """Return a second player's present id, if they are on this device or a friend."""
    if held := identity.held_player(connection, who.key, second):
        return held
    friends.require_friends(connection, player, second)
    return second


def invite(tables: Tables, id: str, who: Identity, only: bool) -> str:
    """Return one more link to the free seat, or the `only` one from now on."""
    with tables.database.write() as connection:
        table = tables.get(id)
        inviter = table.player(table.seat_of(who))
        _require_waiting(table)
        if only:
            links.withdraw(connection, schema.links.c.table_id == id)
        maker = {"player": inviter and inviter.player, "device": who.key}
        return links.make(connection, "invite", table_id=id, seat=other(table.terms.host), **maker)


def invited_seat(connection: sa.Connection, table: Table, invite: str) -> Seat:
    """Return the seat that an invite opens; raises `ForbiddenError`."""
    link = links.find(connection, invite, "invite")
    if table.cancelled or link is None or link.table_id != table.id:
        _require_waiting(table)
        raise ForbiddenError("error.table.invite")
    seat: Seat = link.seat
    return seat


def join(tables: Tables, id: str, who: Identity, invite: str, name: str | None = None) -> Seating:
    """Take the free seat. The player who has taken it may repeat this, on any of their devices."""
    name = read_name(name)
    with tables.database.write() as connection:
        table = tables.get(id)
        player = who.player and identity.acting_player(connection, who)
        held = [h.seat for h in table.holders if h.player == player and h.role != "invited"]
        if player and held:
            if table.terms.host in held:
                raise ForbiddenError("error.table.own-invite")
            return {"id": id, "seat": held[0]}
        seat = invited_seat(connection, table, invite)
        links.withdraw(connection, schema.links.c.table_id == id, schema.links.c.seat == seat)
        if player and not table.waiting:  # the second release made links back into a taken seat
            return _borrow(tables, connection, table, seat, player)
        return _sit(tables, connection, table, seat, player, name)


def claim(tables: Tables, id: str, who: Identity, token: str) -> Seating:
    """Put the seat that a token opens into a player's list."""
    with tables.database.write() as connection:
        player, table = identity.acting_player(connection, who), tables.get(id)
        return _borrow(tables, connection, table, table.seat_of(Identity.of_token(token)), player)


def answer_invitation(tables: Tables, id: str, who: Identity, accept: bool) -> Seating:
    """Take or turn down the seat that a friend has kept. The same answer may come twice."""
    with tables.database.write() as connection:
        player, table = identity.acting_player(connection, who), tables.get(id)
        seat = other(table.terms.host)
        if not any((each.player, each.seat) == (player, seat) for each in table.holders):
            raise ForbiddenError("error.friend.no-invitation")
        if accept:
            if not table.two_devices:
                _require_waiting(table)
            return _sit(tables, connection, table, seat, player)
        tables.change(id, lambda t: Change(actions.cancel(t, "declined") if t.waiting else t))
    return {"id": id, "seat": seat}


def hide(tables: Tables, id: str, who: Identity) -> None:
    """Take a game off a list. One with a friend is called off, or comes back when they act."""
    with tables.database.write() as connection:
        own = [
            identity.acting_player(connection, who),
            *identity.players_of(connection, who.borrows),
        ]
        with suppress(NotFoundError, StorageError):
            table = tables.get(id)
            roles = {each.role for each in table.holders if each.player in own}
            if roles - {"guest"} and table.terms.partner == "friend":
                status: Status = "declined" if "invited" in roles else "cancelled"
                tables.change(id, lambda table: Change(actions.cancel(table, status)))
        own += identity.players_of(connection, who.lends)
        rows = seats.update().where(seats.c.table_id == id, seats.c.holder.in_(own))
        connection.execute(rows.values(hidden=True, awaited=False, stored=time.time()))
        tables.database.news.inboxes.update(own)


def _seat_program(tables: Tables, connection: sa.Connection, table: Table) -> Seating:
    host = table.terms.host
    tokens = {seat: new_secret() for seat in (SEATS if table.one_screen else (host,))}
    holders = tuple(Holder(seat, "token", digest(token)) for seat, token in tokens.items())
    record = table.record.marked(_dealt_before(connection, None, table))
    tables.store.add(replace(table, holders=holders, record=record))
    seating: Seating = {"id": table.id, "seat": host, "token": tokens[host]}
    if table.one_screen:
        seating["tokens"] = tokens
    if table.waiting:
        seating["invite"] = links.make(connection, "invite", table_id=table.id, seat=other(host))
    return seating


def _existing(
    tables: Tables, connection: sa.Connection, player: str, setup: Setup, new: Table
) -> lists.SavedGame | None:
    """Find the table of a repeated request, an imported record, or a game that is to be resumed."""
    terms, stored = new.terms, schema.tables.c
    if repeated := lists.games(connection, [player], stored.id == new.id):
        return repeated[0]
    if terms.deal == "imported":
        told = setup.record.get("table") if isinstance(setup.record, dict) else None
        origins = (new.origin, quote(told.get("id")) if isinstance(told, dict) else "")
        for each in lists.games(connection, [player], lists.SEATED, stored.origin.in_(origins)):
            record = tables.get(each["id"]).record
            same = (record.start, record.moves) == (new.record.start, new.record.moves)
            seated = each["partner"], each["host"], each["other"], each["status"]
            wanted = terms.partner, terms.host, setup.other, new.status
            if same and (each["outcome"] or seated == wanted):
                return each
    resuming = setup.resume and (terms.stage or terms.deal == DAILY)
    if not (resuming or setup.other):
        return None
    for each in lists.games(connection, [player], ~stored.finished):
        kind = each["game"], each["stage_id"], each["date"], _company(each["partner"])
        if kind != (new.record.game, terms.stage, terms.date, _company(terms.partner)):
            continue
        plain = not setup.hints_for and setup.deal == "random"  # so that no choice is dropped
        invited = plain and each["status"] == "waiting" and each["seat"] != each["host"]
        alike = each["deal"] != "imported" and (terms.stage or each["options"] == terms.options)
        if each["other"] == setup.other and (invited or (resuming and alike)):
            return each  # two friends who invite each other at once get one game
    return None


def _company(partner: str) -> str:
    return partner if partner in PEOPLE else "bot"


def _holders(
    connection: sa.Connection, who: Identity, player: str, second: str | None, table: Table
) -> tuple[Holder, ...]:
    host, guest = table.terms.host, other(table.terms.host)
    holders = [Holder(host, "owner", None, player)]
    if table.waiting and second:
        friends.require_friends(connection, player, second)
        waiting = lists.games(
            connection, [second], lists.AWAITED, ~lists.SEATED, lists.with_player(player)
        )
        if len(waiting) >= MAX_INVITATIONS:
            raise ConflictError("error.friend.invitations", most=MAX_INVITATIONS)
        holders.append(Holder(guest, "invited", None, second))
    elif table.one_screen:
        held = second and identity.held_player(connection, who.key, second)
        if second and not held:
            raise NoSeatError("error.player.not-here")
        named = held and held != player
        holders.append(Holder(guest, "owner" if named else "guest", None, held or player))
    if who.lends and not table.waiting:  # the terminal cannot play opposite another device
        terminal = identity.first_player(connection, who.lends)
        holders += (Holder(seat, "guest", None, terminal) for seat in table.people)
    return tuple(holders)


def _sit(
    tables: Tables,
    connection: sa.Connection,
    table: Table,
    seat: Seat,
    player: str | None,
    name: str = "",
) -> Seating:
    """Give a free seat to a player or a program, and begin the game. A taken one stays theirs."""
    seating: Seating = {"id": table.id, "seat": seat}
    free = table.waiting and seat != table.terms.host
    if free:
        connection.execute(seats.delete().where(seats.c.table_id == table.id, seats.c.seat == seat))
    if player is None:
        seating["token"] = new_secret()
        tables.store.seat(connection, table, seat, digest(seating["token"]), "token")
    elif free:
        tables.store.seat(connection, table, seat, player, "owner")
    if free:
        dealt = _dealt_before(connection, player, table)
        table = tables.change(table.id, lambda t: Change(actions.join(t, seat, name, dealt)))
        if table.pair:
            friends.befriend(connection, *table.pair)
    return seating


def _borrow(
    tables: Tables, connection: sa.Connection, table: Table, seat: Seat, player: str
) -> Seating:
    held = {each.seat for each in table.holders if each.player == player}
    if other(seat) in held and not table.one_screen:
        raise ForbiddenError("error.table.other-seat")
    if seat not in held:
        tables.store.seat(connection, table, seat, player, "guest")
        if not table.pair and table.two_devices and (pair := tables.get(table.id).pair):
            friends.befriend(connection, *pair)
    return {"id": table.id, "seat": seat}


def _dealt_before(connection: sa.Connection, player: str | None, table: Table) -> bool:
    """Note that a player is dealt a day's hidden cards, and say whether they have been before."""
    if table.terms.date is None or not table.game.secret:
        return False
    if player is None:
        return True  # of a program, nobody can tell
    deal = seen(table.record.game, table.terms.date)
    before = results.read(connection, player, schema.results.c.id == deal.id)
    results.add(connection, player, [deal])
    return bool(before)


def _require_waiting(table: Table) -> None:
    if not table.waiting:
        raise ForbiddenError(f"error.table.{'cancelled' if table.cancelled else 'taken'}")
