"""The operations in a room. Each change is one transaction, with all that it does to tables."""

import re
import secrets
import time
from collections.abc import Callable
from typing import TypedDict

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from foxapple.club import games
from foxapple.club.pairing import pair_up
from foxapple.club.room import WIN, Room
from foxapple.club.views import RoomView, room_view
from foxapple.core.errors import ConflictError, ForbiddenError, NotFoundError
from foxapple.core.keys import ID_PATTERN, new_id, new_secret
from foxapple.core.parsing import Json, read_choice, read_number, tidy
from foxapple.games import get_game
from foxapple.locales import LANGUAGES
from foxapple.operations.caller import Caller, Done
from foxapple.operations.registry import Download, operation
from foxapple.storage.database import Lock
from foxapple.storage.schema import rooms

DIGITS = 8
"""A room's code is digits, since they are on the keyboard of each of our languages."""
MAX_ROOMS = 20
MAX_ROUNDS = 50
MAX_SCORE = 999


class RoomId(TypedDict):
    id: str


class HostedRoom(RoomId):
    game: str
    updated: float


class NextTable(TypedDict):
    table: str | None


@operation("POST", "rooms")
def open_room(caller: Caller, game: str, options: Json | None = None, bot: str = "easy") -> RoomId:
    caller.spend("tables")
    rules = get_game(game)
    options, bot = rules.read_options(options), read_choice("bot", bot, rules.bots)
    with caller.writing() as (connection, player):
        if len(list_rooms(caller)) >= MAX_ROOMS:
            raise ConflictError("error.club.rooms", most=MAX_ROOMS)
        while _find(connection, code := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"):
            pass
        id, seed = new_id(), new_secret()
        room = Room(id=id, code=code, game_name=rules.name, options=options, bot=bot, seed=seed)
        connection.execute(rooms.insert(), {"id": id, "code": code, "player": player} | _row(room))
    return {"id": id}


@operation("GET", "rooms")
def list_rooms(caller: Caller) -> list[HostedRoom]:
    with caller.reading() as (connection, player):
        own = rooms.select().where(rooms.c.player == player).order_by(rooms.c.updated.desc())
        return [
            {"id": row.id, "game": _decode(row.document).game_name, "updated": row.updated}
            for row in connection.execute(own)
        ]


@operation("POST", "room-code")
def find_room(caller: Caller, code: str) -> RoomId:
    """Return the room with a typed code. Only wrong codes use up the address's allowance."""
    caller.spend("codes")
    with caller.reading() as (connection, _):
        if not (id := _find(connection, re.sub(r"[^0-9]", "", tidy(code)))):
            raise NotFoundError("error.club.code")
    caller.refund("codes")
    return {"id": id}


@operation("GET", "rooms/{id}")
def read_room(caller: Caller, id: str, wall: bool = False) -> RoomView:
    with caller.tables.database.read():
        room, hosting = _load(caller, id)
        room = games.with_results(caller.tables, room)
        return room_view(caller.tables, room, caller.who.key, hosting, wall)


@operation("GET", "rooms/{id}/table")
def read_next_table(caller: Caller, id: str) -> NextTable:
    """Say where the caller should be playing. Every member's table asks this often."""
    room, _ = _load(caller, id)
    return {"table": games.next_table(caller.tables, room, room.member_with(caller.who.key))}


@operation("POST", "rooms/{id}/join")
def join_room(caller: Caller, id: str, name: str = "") -> RoomView:
    """Come in, or come back under the same name. Only the host can change a name."""

    def join(room: Room) -> Room:
        if known := room.member_with(caller.who.key):
            return room.with_member(known, replace(room.members[known], away=False))
        if not room.open:
            raise ForbiddenError("error.club.door")
        return room.admit(name, caller.who.key)

    return _change(caller, id, join, "serial", host_only=False)


@operation("POST", "rooms/{id}/leave")
def leave_room(caller: Caller, id: str) -> RoomView:
    def leave(room: Room) -> Room:
        return _set_away(caller, room, room.member_with(caller.who.key) or "", True)

    return _change(caller, id, leave, host_only=False)


@operation("POST", "rooms/{id}/members")
def add_member(caller: Caller, id: str, name: str) -> RoomView:
    """Add someone who has no device."""
    return _change(caller, id, lambda room: room.admit(name, None), "serial")


@operation("PATCH", "rooms/{id}/members/{member}")
def change_member(
    caller: Caller, id: str, member: str, name: str | None = None, away: bool | None = None
) -> RoomView:
    def change(room: Room) -> Room:
        if name is not None:
            renamed = replace(room.member(member), name=room.free_name(name, member))
            games.show_names(caller.tables, room := room.with_member(member, renamed), member)
        return room if away is None else _set_away(caller, room, member, away)

    return _change(caller, id, change)


@operation("DELETE", "rooms/{id}/members/{member}")
def remove_member(caller: Caller, id: str, member: str) -> RoomView:
    """Take someone out, name and all. Those who have played them keep their points."""

    def remove(room: Room) -> Room:
        room = games.release(caller.tables, room, member)
        room = replace(room, members={k: v for k, v in room.members.items() if k != member})
        games.show_names(caller.tables, room, member)
        return room

    return _change(caller, id, remove)


@operation("PATCH", "rooms/{id}")
def set_door(caller: Caller, id: str, open: bool) -> RoomView:
    return _change(caller, id, lambda room: replace(room, open=open), "serial")


@operation("POST", "rooms/{id}/rounds", searches=True)
def pair_round(caller: Caller, id: str, round: int) -> RoomView:
    """Begin the next round, calling off what is unfinished, or pair this round's latecomers."""
    tables, round = caller.tables, read_number("round", round, 1, MAX_ROUNDS)
    before = games.with_results(tables, _hosted(caller, id))
    pairs = tables.scheduler.run(lambda: pair_up(before, round))  # too slow for a transaction

    def seat(room: Room) -> Room:
        if round == room.round + 1:
            if not pairs:
                raise ConflictError("error.club.empty")
            for game in room.unfinished:
                games.call_off(tables, game)
            room = replace(room, round=round)
        elif round != room.round or not room.unfinished:  # a finished round's deal is no secret
            raise ConflictError("error.club.round")
        free = set(room.unpaired(round))
        for pair in filter(free.issuperset, pairs):
            room = games.seat_pair(tables, room, pair)
        return room

    return _change(caller, id, seat)


@operation("POST", "rooms/{id}/results")
def enter_result(caller: Caller, id: str, game: str, score: int) -> RoomView:
    """Set or correct seat A's points in a game. If its table is still in play, that ends."""

    def enter(room: Room) -> Room:
        read_number("score", score, 0, MAX_SCORE if room.game.cooperative else WIN)
        if not (found := next((each for each in room.games if each.id == game), None)):
            raise NotFoundError("error.table.missing")
        games.call_off(caller.tables, found)
        return room.with_game(replace(found, score=score))

    return _change(caller, id, enter)


@operation("GET", "rooms/{id}/results")
def export_results(caller: Caller, id: str, lang: str = "en") -> Download:
    from foxapple.club.spreadsheet import MEDIA_TYPE, workbook  # late: it loads its library

    room = games.with_results(caller.tables, _hosted(caller, id))
    return Download("club.xlsx", MEDIA_TYPE, workbook(room, read_choice("lang", lang, LANGUAGES)))


@operation("DELETE", "rooms/{id}")
def close_room(caller: Caller, id: str) -> Done:
    with caller.writing("alone") as (connection, _):
        caller.tables.store.delete_rooms(connection, rooms.c.id == _hosted(caller, id).id)
    return {}


def _set_away(caller: Caller, room: Room, member: str, away: bool) -> Room:
    room = room.with_member(member, replace(room.member(member), away=away))
    return games.release(caller.tables, room, member) if away else room


def _change(
    caller: Caller,
    id: str,
    change: Callable[[Room], Room],
    lock: Lock = "alone",
    host_only: bool = True,
) -> RoomView:
    """Save a change. One that touches tables runs alone, so no game ends in the middle of it."""
    with caller.writing(lock) as (connection, _):
        room = _hosted(caller, id) if host_only else _load(caller, id)[0]
        room = change(games.with_results(caller.tables, room))
        connection.execute(rooms.update().where(rooms.c.id == id), _row(room))
    return read_room(caller, id)


def _load(caller: Caller, id: str) -> tuple[Room, bool]:
    """Return a room as it was saved, and whether the caller is its host."""
    with caller.reading() as (connection, player):
        query = rooms.select().where(rooms.c.id == id)
        row = connection.execute(query).first() if ID_PATTERN.fullmatch(id) else None
    if row is None:
        raise NotFoundError("error.club.missing")
    return _decode(row.document), row.player == player


def _hosted(caller: Caller, id: str) -> Room:
    room, hosting = _load(caller, id)
    if not hosting:
        raise ForbiddenError("error.club.host")
    return room


def _find(connection: sa.Connection, code: str) -> str | None:
    id: str | None = connection.scalar(sa.select(rooms.c.id).where(rooms.c.code == code))
    return id


def _decode(document: str) -> Room:
    return msgspec.json.decode(document, type=Room)


def _row(room: Room) -> Json:
    return {"updated": time.time(), "document": msgspec.json.encode(room).decode()}
