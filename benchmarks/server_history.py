"""What a player's requests cost after 100 games, and after 10,000.

Half of the games are with one friend and half with a bot, as copies of real ones. Two servers are
asked in turn, so that both meet the same noise.
"""

import json
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from server_tools import Client, Server, played_game, print_table

from foxapple.core.keys import new_id
from foxapple.play.service import Tables
from foxapple.storage import schema
from tests.operations.calling import Device, befriend, play_on

SIZES = (100, 10_000)
REAL = 20


def fill(db, size):
    """Return the ids of the player and of their friend."""
    with Tables(db) as tables:
        player, friend = Device(tables, "player"), Device(tables, "friend")
        for game in ("apples", "duet") * (REAL // 4):
            play_on(befriend(player, friend, game=game), player, friend)
            play_on(player("POST tables", game=game, partner="easy")["id"], player)
        with tables.database.write() as connection:
            ids = [row.id for row in connection.execute(schema.tables.select())]
            ids += {row.id for row in connection.execute(schema.results.select())}
            for table in (schema.tables, schema.seats, schema.results):
                text = json.dumps([row._asdict() for row in connection.execute(table.select())])
                for batch in range(1, size // REAL):
                    copy = text
                    for id in ids:
                        copy = copy.replace(id, new_id(f"{id} {batch}"))
                    connection.execute(table.insert(), json.loads(copy))
        return player.player, friend.player


def main():
    times, sides = defaultdict(lambda: ([], [])), []

    def timed(name, side, *request):
        began = time.perf_counter()
        answer = sides[side][0].ask(*request)
        times[name][side].append(1000 * (time.perf_counter() - began))
        return answer

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for size in SIZES:
            server = Server(folder / str(size))
            ids = fill(server.db, size)
            sides.append((Client(stack.enter_context(server), "player"), *ids))
        record = played_game("duet", 100)
        body = {"record": record.to_json(), "at": 0, "partner": "local"}
        tables = [client.ask("POST", "/api/tables", body)["id"] for client, *_ in sides]
        for number, move in enumerate(record.moves):
            for side, (client, player, friend) in enumerate(sides):
                client.headers["x-seat"] = record.states[number].mover(move)
                since = dict.fromkeys(("results", "games"), (time.time(), ""))
                body = {"move": move, "version": number + 1}
                timed("A move", side, "POST", f"/api/tables/{tables[side]}/moves", body)
                part = {"person": {}, "results": [], "games": [], "more": False}
                upload = {"players": {player: part | {"cursor": since, "after": since}}}
                synced = timed("A sync of that move", side, "POST", "/api/sync", upload)
                assert len(synced["players"][player]["games"]) == 1
                timed("The list of games", side, "GET", "/api/tables")
                timed("The inbox", side, "GET", "/api/inbox")
                timed("A friend's page", side, "GET", f"/api/friends/{friend}")
                timed("Progress in 22 Apples", side, "GET", "/api/games/apples/progress")
    rows = [(name, *(f"{median(each):.1f} ms" for each in both)) for name, both in times.items()]
    print_table((f"Median of {len(record.moves)}", *(f"{size:,} games" for size in SIZES)), *rows)


if __name__ == "__main__":
    main()
