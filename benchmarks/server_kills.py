"""Kill the server in mid-play, again and again, and look for acknowledged moves lost or doubled.

Four players move as fast as they can, two of them with a bot. After each ``kill -9`` a player's
stored moves must be those acknowledged, and at most the one that was on its way.
"""

import argparse
import http.client
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from server_tools import Client, Server, print_table

from foxapple.play.service import Tables

OPTIONS = {"apples": {"dog": True}, "duet": {"rules": "full"}}


class Player:
    def __init__(self, game, partner):
        self.setup = {"game": game, "options": OPTIONS[game], "partner": partner}
        self.chance = random.Random(game + partner)
        self.games = []  # each table, with the moves acknowledged there
        self.sent = None
        self.count = Counter()

    def play(self, server, moving):
        client = Client(server)
        try:
            while True:
                self._step(client, moving)
        except (OSError, http.client.HTTPException):
            return

    def _step(self, client, moving):
        if not self.games or self.games[-1][0].get("over"):
            self.games.append((client.ask("POST", "/api/tables", self.setup), []))
        table, acknowledged = self.games[-1]
        path = f"/api/tables/{table['id']}"
        for token in table.get("tokens", {"A": table["token"]}).values():
            view = client.ask("GET", path, token=token)
            table["over"] = view["result"] is not None
            if view["legal"]:
                self.sent = self.chance.choice(view["legal"])
                body = {"move": self.sent, "version": view["version"]}
                client.ask("POST", f"{path}/moves", body, token)
                acknowledged.append(self.sent)
                self.sent = None
                self.count["acknowledged"] += 1
                moving.set()

    def audit(self, tables):
        for seating, acknowledged in self.games:
            table = tables.get(seating["id"])
            steps = zip(table.record.states, table.record.moves, strict=False)
            chosen = [(state.mover(move), move) for state, move in steps if move != state.automatic]
            stored = [move for seat, move in chosen if seat in table.people]
            if seating is self.games[-1][0] and stored == [*acknowledged, self.sent]:
                acknowledged.append(self.sent)
                self.count["saved unacknowledged"] += 1
            self.count["lost"] += stored[: len(acknowledged)] != acknowledged
            extra = len(stored) > len(acknowledged) or table.version != 1 + len(chosen)
            self.count["doubled"] += extra
            self.count["bot to move"] += table.bot_to_act is not None
        self.count["on its way"] += self.sent is not None
        self.sent, self.games = None, self.games[-1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--db", help="by default, a temporary SQLite file")
    given, chance = parser.parse_args(), random.Random(1)
    players = [Player(game, partner) for game in OPTIONS for partner in ("local", "easy")]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(players)) as pool:
        server = Server(folder, db=given.db)
        for _ in range(given.kills):
            moving = [threading.Event() for _ in players]
            with server:
                runs = [
                    pool.submit(p.play, server, m) for p, m in zip(players, moving, strict=True)
                ]
                assert all(event.wait(30) for event in moving), "a game did not go on"
                time.sleep(chance.uniform(0, 0.15))
            with Tables(server.db) as tables:
                for run, player in zip(runs, players, strict=True):
                    run.result()
                    player.audit(tables)
    count = sum((player.count for player in players), Counter())
    print_table(
        ("Measure", "Target", "Result"),
        ("Kills in mid-play", 100, given.kills),
        ("Moves acknowledged", "", f"{count['acknowledged']:,}"),
        ("Moves on their way at a kill", "", count["on its way"]),
        ("Of those, found saved", "", count["saved unacknowledged"]),
        ("Bots' turns left open by a kill", "", count["bot to move"]),
        ("Games with an acknowledged move lost", 0, count["lost"]),
        ("Games with a move doubled", 0, count["doubled"]),
    )
    sys.exit(bool(count["lost"] or count["doubled"]))


if __name__ == "__main__":
    main()
