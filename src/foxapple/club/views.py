"""What is told of a room: to its host, to a member, and to someone at the door."""

from typing import TypedDict

from foxapple.club import games
from foxapple.club.room import Room, RoomGame, Standing
from foxapple.core.parsing import Json
from foxapple.core.seats import Seat
from foxapple.play.service import Tables
from foxapple.tables.views import BotName


class RoomGameJson(TypedDict):
    id: str | None
    """It opens the table. The host's own screen gets it, and after the round those who played."""
    round: int
    pair: int
    names: dict[Seat, str]
    own: bool
    online: bool
    points: dict[Seat, int] | None
    board: Json | None
    """The game's `overview`, for the one game of each pair that the wall shows."""


class RoomView(TypedDict):
    id: str
    game: str
    options: Json
    bot: BotName
    open: bool
    hosting: bool
    code: str
    member: str | None
    table: str | None
    round: int
    unfinished: int
    waiting: int
    """How many members could still be paired in this round."""
    standings: list[Standing]
    games: list[RoomGameJson]


def room_view(tables: Tables, room: Room, key: str | None, hosting: bool, wall: bool) -> RoomView:
    """Return the room as one device sees it. One that is outside learns no names."""
    member, unfinished = room.member_with(key), room.unfinished
    inside = hosting or member is not None
    shown = {each.pair: each.id for each in (*room.current, *reversed(unfinished))} if wall else {}

    def line(game: RoomGame) -> RoomGameJson:
        drawn = game.online and shown.get(game.pair) == game.id
        own = member in game.seats.values()
        reviewable = own and game.online and not unfinished and tables.get(game.id).state.result
        return {
            "id": game.id if reviewable or (hosting and not wall) else None,
            "round": game.round,
            "pair": game.pair,
            "names": games.names_at(room, game),
            "own": own,
            "online": game.online,
            "points": room.points(game) or None,
            "board": room.game.overview(tables.get(game.id).view(None)) if drawn else None,
        }

    listed = room.games if hosting and not wall else room.current if inside else ()
    return {
        "id": room.id,
        "game": room.game_name,
        "options": room.options,
        "bot": room.bot,
        "open": room.open,
        "hosting": hosting,
        "code": room.code,
        "member": member,
        "table": games.next_table(tables, room, member),
        "round": room.round,
        "unfinished": len(unfinished),
        "waiting": len(room.unpaired(room.round)) if unfinished else 0,
        "standings": room.standings() if inside else [],
        "games": [line(game) for game in listed],
    }
