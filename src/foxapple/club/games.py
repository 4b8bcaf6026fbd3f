"""A room's games at their tables. What changes a table here needs the room's transaction."""

from functools import partial

from msgspec.structs import replace

from foxapple.club.room import Room, RoomGame
from foxapple.core.chance import Chance
from foxapple.core.keys import new_id
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other
from foxapple.core.state import State
from foxapple.play.service import Tables
from foxapple.scheduler import ASKER
from foxapple.storage.schema import seats
from foxapple.tables import actions
from foxapple.tables.actions import Change
from foxapple.tables.holders import Holder
from foxapple.tables.table import Table, Terms


def with_results(tables: Tables, room: Room) -> Room:
    """Return the room with the scores of the games that have ended since it was saved."""
    for game in room.unfinished:
        if game.online and (result := tables.get(game.id).state.result):
            room = room.with_game(replace(game, score=room.score_of(result)))
    return room


def next_table(tables: Tables, room: Room, member: str | None) -> str | None:
    """Return the table at which a member should be playing now."""
    own = (each.id for each in room.unfinished if each.online and member in each.seats.values())
    return next((id for id in own if not tables.get(id).state.result), None)


def call_off(tables: Tables, game: RoomGame) -> None:
    if game.online:
        tables.change(game.id, lambda table: Change(actions.cancel(table)))


def seat_pair(tables: Tables, room: Room, ids: list[str]) -> Room:
    """Give one or two members their games of this round: a team's one, or a deal's two sides."""
    seated = dict(zip(SEATS, ids, strict=False))
    number = max((each.pair for each in room.current), default=0) + 1
    online = all(room.members[id].key for id in ids)
    team = room.game.cooperative
    chance = Chance(room.seed, room.round, 0 if team else number)
    start = room.game.deal(room.options, "A", chance)
    while start.setting_up:  # a blind choice, which would not be blind in the second game
        start = start.play(chance.choice(start.legal()))
    for side in (start,) if team else (start, start.mirrored()):
        game = RoomGame(new_id(), room.round, number, seated, online)
        room = replace(room, games=(*room.games, game))
        if online:
            tables.store.add(_lay(room, game, side))
    return room


def release(tables: Tables, room: Room, member: str) -> Room:
    """Hand a leaver's unfinished games to the bot. Those that it cannot play on are dropped."""
    for game in room.unfinished:
        for seat in [seat for seat, id in game.seats.items() if id == member]:
            staying = {at: id for at, id in game.seats.items() if at != seat and game.online}
            room = room.with_game(replace(game, seats=staying))
            with tables.database.write() as connection:
                held = (seats.c.table_id == game.id, seats.c.seat == seat)
                connection.execute(seats.delete().where(*held))
            if game.online:
                tables.change(game.id, partial(_hand_over, seat=seat, bot=room.bot))
    return room


def show_names(tables: Tables, room: Room, member: str) -> None:
    """Write a member's new name into their tables, or take a removed one's out."""
    for game in room.games:
        if game.online and member in game.seats.values():
            tables.change(game.id, partial(_rename, names=names_at(room, game)))


def names_at(room: Room, game: RoomGame) -> dict[Seat, str]:
    members = room.members
    return {seat: members[id].name if id in members else "?" for seat, id in game.seats.items()}


def _lay(room: Room, game: RoomGame, start: State) -> Table:
    terms = Terms(
        options=room.options,
        partner="friend" if "B" in game.seats else room.bot,
        host="A",
        bot_seed=Chance(None).below(2**53),
        pause=True,
    )
    return Table(
        id=game.id,
        origin=game.id,
        record=actions.with_automatic_moves(Record(start, names=names_at(room, game))),
        terms=terms,
        room=room.id,
        share=ASKER.get().share,
        holders=tuple(Holder(at, "token", room.members[id].key) for at, id in game.seats.items()),
    )


def _rename(table: Table, names: dict[Seat, str]) -> Change:
    return Change(table.changed(record=table.record.marked(names=names)))


def _hand_over(table: Table, seat: Seat, bot: str) -> Change:
    names = {at: name for at, name in table.record.names.items() if at != seat}
    after = _rename(table, names).table
    if table.bots:
        return Change(actions.cancel(after))
    terms = replace(table.terms, partner=bot, host=other(seat))
    turn = replace(table.turn, ready=tuple(sorted({*table.turn.ready, seat})), proposals={})
    after = replace(after, terms=terms, turn=turn)
    return Change(actions.end_requests(after, after.requests, "lapsed"))
