"""Profiles become players, lists become seats, and progress becomes results.

Games are replayed by today's `Table`, which gives their results. A later change to a table's
document must still let this file write one; the fixtures of each revision will tell.
"""

import json
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text

from foxapple.core.home import home_path, machine_key
from foxapple.core.keys import new_id
from foxapple.core.names import one_line
from foxapple.core.parsing import Json, well_formed
from foxapple.core.seats import SEATS, Seat, other
from foxapple.games import GAMES
from foxapple.results import preferences, progress
from foxapple.results.result import Played, Result, results_of, seen
from foxapple.tables.holders import Holder, Identity
from foxapple.tables.table import PEOPLE, Table, find_stage
from foxapple.tables.views import summary

revision = "0003"
down_revision = "0002"

_GONE = (
    *("listings", "bests", "dailies", "preferences", "devices", "merges", "transfers", "friends"),
    *("friend_games", "tallies", "friend_bests", "challenges", "messages", "subscriptions"),
    "notices",
)
_INVITE_SECONDS = 30 * 86_400


def upgrade() -> None:
    connection = op.get_bind()
    old = {name: connection.execute(sa.text(f"SELECT * FROM {name}")).all() for name in _GONE}
    for name in _GONE:
        op.drop_table(name)
    new = _create_tables()
    for name, rows in _Conversion(connection, old).rows.items():
        if rows:
            connection.execute(new[name].insert(), list(rows.values()))


def _create_tables() -> dict[str, sa.Table]:
    made, id, hash = {}, String(20), String(64)

    def create(name: str, key: Json, needed: Json, optional: Json, *indexed: str) -> None:
        made[name] = op.create_table(
            name,
            *(Column(column, kind, primary_key=True) for column, kind in key.items()),
            *(Column(column, kind, nullable=False) for column, kind in needed.items()),
            *(Column(column, kind) for column, kind in optional.items()),
        )
        for column in indexed:
            op.create_index(f"ix_{name}_{column}", name, [column])

    def index_where(name: str, table: str, columns: str, condition: str) -> None:
        where: Json = {f"{op.get_bind().dialect.name}_where": sa.text(condition)}
        op.create_index(name, table, columns.split(), **where)

    player, pair, kind = {"player": id}, {"player": id, "other": id}, {"kind": String(20)}
    seat = {"table_id": id, "seat": String(1)}
    create("facts", {"name": String(20)}, {"value": Text}, {})
    create("players", {"id": id}, dict.fromkeys(("name", "face", "settings"), Text), {})
    create("aliases", {"alias": id}, player, {}, "player")
    device = {"label": Text, "added": Double}
    create("devices", {"device": hash} | player, device, {"subscription": Text}, "player")
    key = {"device": hash, "public_key": Text, "sign_count": sa.BigInteger}
    create("passkeys", {"id": hash}, player | key, {}, "player")
    grant = player | {"device": hash} | seat | {"expires": Double}
    create("links", {"secret": hash}, kind, grant, "player", "table_id", "expires")
    held = {"role": String(10), "played": Double, "stored": Double}
    create("seats", seat | {"holder": hash}, held | {"awaited": Boolean, "hidden": Boolean}, {})
    result = {"game": String(40), "time": Double, "stored": Double, "body": Text}
    create("results", player | {"id": String(100)}, result, {"other": id}, "other")
    create("friends", pair, {"played": Double}, {}, "other")
    said, words = {"sent": Double, "state": String(10)}, {"phrase": String(40), "text": Text}
    create("messages", pair | {"key": hash}, said, words, "other")
    create("notices", player | {"about": id}, kind | {"due": Double}, {})
    create("news", {"id": Integer}, {"body": Text}, {})
    op.add_column("tables", Column("origin", id, nullable=False, server_default=""))
    room = {"code": String(20)} | player | {"updated": Double, "document": Text}
    create("rooms", {"id": id}, room, {}, "code", "player")
    op.add_column("tables", Column("room", id))
    index_where("tables_by_room", "tables", "room", "room IS NOT NULL")
    op.drop_index("tables_by_updated")
    op.drop_index("tables_by_bot_due")
    op.create_index("ix_tables_origin", "tables", ["origin"])
    op.create_index("seats_by_played", "seats", ["holder", "played"])
    op.create_index("seats_by_stored", "seats", ["holder", "stored"])
    op.create_index("results_by_stored", "results", ["player", "stored"])
    index_where("tables_by_bot_due", "tables", "bot_due", "bot_due IS NOT NULL")
    index_where("seats_awaited", "seats", "holder seat", "awaited")
    return made


class _Conversion:
    """Rewrites each table in place, and gathers the `rows` of the new SQL tables by their keys."""

    def __init__(self, connection: sa.Connection, old: dict[str, Any]) -> None:
        self.rows: dict[str, dict[object, Json]] = defaultdict(dict)
        self._connection, self._old, self._now = connection, old, time.time()
        self._key = machine_key() if (home_path() / "machine.key").is_file() else ""
        self._results: dict[str, dict[str, Result]] = defaultdict(dict)
        self._merged: dict[str, str] = {}
        for row in old["merges"]:  # they may form a loop, whose members are then one player
            if (source := self._profile(row.source)) != (target := self._profile(row.visitor)):
                self._merged[source] = target
        self._cut_off = {row.device for row in old["devices"] if row.signed_out}
        self._wary = {self._player(device) for device in self._cut_off}
        self._at: dict[tuple[str, str], list[Any]] = defaultdict(list)
        for name in ("listings", "friend_games", "challenges", "messages"):
            for row in old[name]:
                self._at[name, row.table_id].append(row)
        self._players()
        self._tables()
        self._friends()
        self._subscriptions()
        for player, results in self._results.items():
            for each in results.values():
                body = msgspec.json.encode(msgspec.structs.replace(each, other=None)).decode()
                columns = {name: getattr(each, name) for name in ("game", "other", "time")}
                self._put(
                    "results",
                    {"player": player, "id": each.id},
                    **columns,
                    stored=self._now,
                    body=body,
                )

    def _profile(self, visitor: str) -> str:
        while visitor in self._merged:
            visitor = self._merged[visitor]
        return visitor

    def _player(self, visitor: str) -> str:
        return self._profile(visitor)[:20]

    def _put(self, table: str, key: Json, /, **columns: object) -> None:
        self.rows[table][tuple(key.values())] = key | columns

    def _earn(self, player: str, *results: Result) -> None:
        self._results[player] |= {each.id: each for each in results}

    def _players(self) -> None:
        """Every profile began as a browser's secret, so each known hash is also a device."""
        old, chosen = self._old, defaultdict[str, Json](dict)
        for row in old["preferences"]:
            with suppress(ValueError):
                chosen[row.visitor][row.name] = well_formed(json.loads(row.value))
        named = ("visitor", "friend", "device", "source")
        hashes = {getattr(row, n, "") for rows in old.values() for row in rows for n in named} - {
            ""
        }
        listed = {row.device: row for row in old["devices"]}
        for hash in sorted(hashes, key=lambda hash: hash not in self._merged):
            player, found = self._player(hash), preferences.convert(chosen[hash])
            self._put(
                "players",
                {"id": player},
                name=found.name,
                face=found.face,
                settings=json.dumps(found.settings),
            )
            self._earn(player, *found.results)
            if hash not in self._cut_off:
                label, added = (
                    (listed[hash].label, listed[hash].added) if hash in listed else ("", self._now)
                )
                self._put(
                    "devices",
                    {"device": hash, "player": player},
                    label=label,
                    added=added,
                    subscription=None,
                )
        for row in (*old["bests"], *old["friend_bests"]):
            options, friend = json.loads(row.category), getattr(row, "friend", None)
            best = preferences.best_score(
                options.pop("game"), options, row.score, friend and self._player(friend)
            )
            self._earn(self._player(row.visitor), best)
        for row in old["dailies"]:
            self._earn(self._player(row.visitor), seen(*row.deal.split(" ")))

    def _tables(self) -> None:
        run = self._connection.execute
        rewrite = sa.text(
            "UPDATE tables SET origin = :origin, summary = :summary, document = :document"
            " WHERE id = :id"
        )
        for id, updated in run(sa.text("SELECT id, updated FROM tables")).all():
            text = run(
                sa.text("SELECT document FROM tables WHERE id = :id"), {"id": id}
            ).scalar_one()
            try:
                data = well_formed(json.loads(text))
                table = _table(data)
            except (ValueError, LookupError, TypeError, AttributeError):
                continue  # a damaged game stops no upgrade, and stays as it is
            table = msgspec.structs.replace(table, holders=self._holders(table, data))
            line = msgspec.json.encode(summary(table)).decode()
            run(
                rewrite,
                {"id": id, "origin": table.origin, "summary": line, "document": table.dump()},
            )
            self._seats(table, updated)
            self._talk(table, updated)
            for player, result in results_of(table, updated).items():
                self._earn(player, result)
            invites = {other(table.terms.host): data["invite"]} | data.get("seat_invites", {})
            for seat, secret in invites.items() if not table.cancelled else ():
                if secret:
                    grant = {"kind": "invite", "table_id": id, "seat": seat}
                    self._put(
                        "links", {"secret": secret}, **grant, expires=self._now + _INVITE_SECONDS
                    )

    def _holders(self, table: Table, data: Json) -> tuple[Holder, ...]:
        id, host, friendly = table.id, table.terms.host, table.terms.partner == "friend"
        terminal = self._player(Identity.terminal(self._key).borrows or "")
        known = [(row.seat, row.visitor) for row in self._at["friend_games", id] if row.visitor]
        for seat in (host, other(host)):
            held = (
                row for row in self._at["listings", id] if getattr(row, f"sealed_{seat.lower()}")
            )
            known += ((seat, row.visitor) for row in held)
        holders: list[Holder] = []
        for seat, player in dict.fromkeys((seat, self._player(each)) for seat, each in known):
            if friendly and any(each.player == player for each in holders):
                continue  # nobody holds both seats
            first = not any(each.seat == seat for each in holders)
            owns = first if friendly else seat == host and player != terminal
            holders.append(Holder(seat, "owner" if owns else "guest", None, player))
        for row in self._at["challenges", id]:
            holders.append(Holder(other(host), "invited", None, self._player(row.visitor)))
        # A device that was signed out may still have its player's tokens.
        closed = {each.seat for each in holders if each.player in self._wary}
        for seat, token in {*data["tokens"].items(), *data.get("earlier_tokens", {}).items()}:
            if seat not in closed:
                holders.append(Holder(seat, "token", token))
        return tuple(holders)

    def _seats(self, table: Table, updated: float) -> None:
        listed = {self._player(row.visitor): row.updated for row in self._at["listings", table.id]}
        for each in table.holders:
            key = {"table_id": table.id, "seat": each.seat, "holder": each.player or each.key}
            times = {"played": listed.get(each.player or "", updated), "stored": self._now}
            hidden = each.role == "owner" and each.player not in listed
            awaited = each.seat in table.awaited and not hidden
            self._put("seats", key, role=each.role, **times, awaited=awaited, hidden=hidden)

    def _talk(self, table: Table, updated: float) -> None:
        """Two who played before there were friendships become friends, unless they have parted."""
        parted = any(not row.friend for row in self._at["friend_games", table.id])
        if parted or not table.pair or table.waiting:
            return
        unread = {self._player(row.visitor): row.unread for row in self._at["listings", table.id]}
        for seat, (player, reader) in zip(SEATS, (table.pair, table.pair[::-1]), strict=True):
            pair = {"player": player, "other": reader}
            before = self.rows["friends"].get((player, reader), {"played": 0})
            self._put("friends", pair, played=max(updated, before["played"]))
            said = [row for row in self._at["messages", table.id] if row.seat == seat]
            for number, row in enumerate(sorted(said, key=lambda row: -row.sent)):
                state = "unread" if number < unread.get(reader, 0) else "read"
                words = {"phrase": row.phrase, "text": row.text and one_line(row.text)}
                self._put(
                    "messages",
                    pair | {"key": table.id + row.key},
                    sent=row.sent,
                    **words,
                    state=state,
                )

    def _friends(self) -> None:
        for row in self._old["friends"]:
            player, friend = self._player(row.visitor), self._player(row.friend)
            if player != friend:
                self._put("friends", {"player": player, "other": friend}, played=row.played)
                person = self.rows["players"][friend,]
                person["name"] = person["name"] or row.name
        for row in self._old["tallies"]:  # they also count the games that have been pruned
            player, friend = self._player(row.visitor), self._player(row.friend)
            shared = [
                r for r in self._results[player].values() if (r.other, r.game) == (friend, row.game)
            ]
            kept, game = progress.tally(progress.last_endings(shared)), GAMES[row.game]
            missing = row.played - kept["played"]
            for number in range(missing):
                id = new_id(f"{player} {friend} {row.game} {number}")
                place = number if game.cooperative else missing - 1 - number
                result = Played(
                    id=id,
                    origin=id,
                    game=row.game,
                    other=friend,
                    partner="friend",
                    options=game.read_options({}),
                    won=number < row.won - kept["won"],
                    other_won=place < row.friend_won - kept["other_won"],
                    points=0 if number else row.points - kept["points"],
                    other_points=0 if number else row.friend_points - kept["other_points"],
                )
                self._earn(player, result)

    def _subscriptions(self) -> None:
        """They were sealed with the machine's key, which also gave the key that signs notices."""
        self._put("facts", {"name": "id"}, value=new_id())
        self._put("facts", {"name": "push"}, value=secrets.token_hex(31))
        if not (self._key and self._old["subscriptions"]):
            return
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        signing, sealing = (
            HKDF(SHA256(), 32, None, use).derive(self._key.encode()) for use in (b"vapid", b"seal")
        )
        self._put("facts", {"name": "push"}, value=signing[:31].hex())
        for row in self._old["subscriptions"]:
            with suppress(InvalidTag, KeyError):
                sealed = bytes.fromhex(row.sealed)
                address = json.loads(AESGCM(sealing).decrypt(sealed[:12], sealed[12:], None))
                device = self.rows["devices"][row.device, self._player(row.visitor)]
                device["subscription"] = json.dumps(address | {"lang": row.lang})


def _table(data: Json) -> Table:
    """Read a document of revision 0001 or 0002."""
    if offer := data.get("offer"):  # revision 0001 held one request, with no id
        data["requests"] = [offer | {"id": data["version"]}]
    guest: Seat = other(data["host"])
    if data.get("reserved") and data["invite"]:
        data["record"].get("names", {}).pop(guest, None)  # the invited player gives their own
    status = "cancelled" if data.get("cancelled") else "waiting" if data["invite"] else "playing"
    stage = find_stage(data["record"]["game"], data.get("stage"), data["date"])
    if stage and data["partner"] not in PEOPLE:
        data["partner"] = stage.bot  # each rival has since become a bot of its own
    parts = {
        "origin": data.get("origin") or data["id"],
        "past": ["undo 0"] if data.get("undone") else [],
        "terms": data | {"seat": data["host"]},
        "turn": data,
        "status": status,
    }
    return Table.load(json.dumps(data | parts))
