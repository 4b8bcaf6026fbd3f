"""The operations about players: those of a device, their settings, their devices and their file."""

from typing import TypedDict, cast

import msgspec
import sqlalchemy as sa

from foxapple.core.errors import ConflictError, NoSeatError, NotFoundError
from foxapple.core.keys import digest, new_secret
from foxapple.core.names import MAX_NAME, MAX_TEXT, read_name
from foxapple.core.parsing import Json
from foxapple.operations.caller import Caller, Done, Hello
from foxapple.operations.registry import operation
from foxapple.players import identity, links
from foxapple.profiles import file, leaving, sync
from foxapple.profiles.entries import Face, checked
from foxapple.storage import schema
from foxapple.storage.schema import devices, passkeys, players
from foxapple.tables.views import Person

_SHORT = 12


class Player(Person):
    settings: Json


class Greeting(TypedDict):
    secret: str
    """What the device shows from now on."""
    players: list[Player]
    player: str
    """The one who asked, under their present id, or else the device's first."""
    signed_out: bool
    """Whether the one who asked is on this device no longer."""


class Device(TypedDict):
    id: str
    label: str
    added: float
    current: bool


class Access(TypedDict):
    """The ways into a player."""

    devices: list[Device]
    passkeys: int
    recovery_code: bool
    device_link: bool


@operation("GET", "hello")
def hello(caller: Caller) -> Hello:
    host = caller.describe_host()
    return {**host, "limits": host["limits"] | {"name": MAX_NAME, "text": MAX_TEXT}}


@operation("POST", "device/{host}")
def greet(caller: Caller, host: str, label: str = "") -> Greeting:
    """Say who is on this device. A newcomer gets a secret, and a first player with no name."""
    secret = caller.secret or new_secret()
    device, database = digest(secret), caller.tables.database
    with database.read() as connection:
        asked = identity.held_player(connection, device, caller.who.player)
        held = _players(connection, device)
    if not held:
        caller.spend("tables")
        with database.write() as connection:
            identity.first_player(connection, device, label)
            held = _players(connection, device)
    gone = bool(caller.who.player and not asked)
    return {"secret": secret, "players": held, "player": asked or held[0]["id"], "signed_out": gone}


@operation("POST", "players")
def add_player(caller: Caller, name: str, face: Face = "", label: str = "") -> Player:
    """Add another person to this device. The same name and face again give the same player."""
    name, device = read_name(name), caller.who.key or ""
    with caller.writing() as (connection, _):
        held = _players(connection, device)
        if same := [each for each in held if (each["name"], each["face"]) == (name, face)]:
            return same[0]
        identity.require_room(connection, device)
        id = identity.add_player(connection, device, label, name, face)
        caller.tables.database.news.inboxes.update(each["id"] for each in held)
    return {"id": id, "name": name, "face": face, "settings": {}}


@operation("PATCH", "player")
def change_player(
    caller: Caller, name: str | None = None, face: Face | None = None, settings: Json | None = None
) -> Player:
    """Change what is given. Each of the `settings` replaces only itself."""
    with caller.writing() as (connection, id):
        changes = {"name": name and read_name(name), "face": face, "settings": settings}
        identity.change(connection, caller.tables.database.news, id, changes)
        return cast(Player, {"id": id} | identity.chosen(connection, id))


@operation("DELETE", "player", searches=True)
def delete_player(caller: Caller) -> Done:
    with caller.writing("alone") as (connection, player):
        leaving.delete_player(caller.tables, connection, player)
    return {}


@operation("GET", "player/access")
def read_access(caller: Caller) -> Access:
    with caller.reading() as (connection, player):
        return access(connection, player, caller.who.key)


@operation("DELETE", "player/devices/{id}")
def sign_out(caller: Caller, id: str) -> Done:
    """Take the player off one of their devices, unless that would leave no way back in."""
    with caller.writing("alone") as (connection, player):
        held = connection.scalars(sa.select(devices.c.device).where(devices.c.player == player))
        if (device := next((each for each in held.all() if each[:_SHORT] == id), None)) is None:
            raise NotFoundError("error.player.no-device")
        leaving.sign_out(caller.tables, connection, player, device, own=device == caller.who.key)
        left = access(connection, player, None)
        if not (left["devices"] or left["passkeys"] or left["recovery_code"]):
            raise ConflictError("error.player.last-device")
    return {}


@operation("GET", "player/file", searches=True)
def export_profile(caller: Caller) -> Json:
    with caller.reading() as (connection, player):
        return file.write(connection, player)


@operation("POST", "player/file", searches=True, takes_file=True)
def import_profile(caller: Caller, body: Json) -> file.Imported:
    """Add a profile file to the player. A large one comes in parts, which are all checked first."""
    caller.spend("tables")
    return file.add(caller.tables, caller.who, caller.tables.scheduler.run(lambda: file.read(body)))


@operation("POST", "player/file/check", searches=True, takes_file=True)
def check_profile(caller: Caller, body: Json) -> Done:
    caller.tables.scheduler.run(lambda: file.read(body))
    return {}


@operation("POST", "sync", searches=True, takes_file=True)
def exchange_changes(caller: Caller, body: Json) -> Json:
    """Add what a device has played by itself, and answer with what it lacks."""
    if not caller.secret:
        raise NoSeatError("error.player.needed")
    upload, device = checked("sync", body, sync.Upload), digest(caller.secret)
    answer = sync.exchange(caller.tables, device, upload, lambda: caller.spend("tables"))
    return msgspec.structs.asdict(answer)


def access(connection: sa.Connection, player: str, device: str | None) -> Access:
    held = devices.select().where(devices.c.player == player).order_by(devices.c.added)
    made = {row.kind for row in connection.execute(links.in_force(schema.links.c.player == player))}
    keys = sa.select(sa.func.count()).where(passkeys.c.player == player)
    return {
        "devices": [
            {
                "id": r.device[:_SHORT],
                "label": r.label,
                "added": r.added,
                "current": r.device == device,
            }
            for r in connection.execute(held)
        ],
        "passkeys": connection.scalars(keys).one(),
        "recovery_code": "recovery" in made,
        "device_link": "device" in made,
    }


def _players(connection: sa.Connection, device: str) -> list[Player]:
    query = players.select().join(devices, devices.c.player == players.c.id)
    rows = connection.execute(query.where(devices.c.device == device).order_by(devices.c.added))
    return [
        {"id": r.id, "name": r.name, "face": r.face, "settings": msgspec.json.decode(r.settings)}
        for r in rows
    ]
