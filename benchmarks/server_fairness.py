"""How long a player waits for the expert and for hints, while another address does its worst.

That address imports as many of the hardest tables as its limit allows, and keeps every place for
hints and chosen deals full. The player is timed again after the server has restarted.
"""

import http.client
import tempfile
import threading
import time
from contextlib import contextmanager, suppress

from server_tools import Client, Server, megabytes, print_table

from foxapple.games import GAMES

HARD = "g2,r1,r1,g1,g1/r1,r2,g2,r1,r1/g2,g1,P,r2,r1/g1,r2,g1,r2,g2/g1,r2,g2,r1,g2 0,0 0,0 B ?"
RECORD = {"format": "foxapple", "version": 1, "game": "apples", "start": HARD, "moves": []}
ONES = {"dog": True, "rotten": True, "faces": ["g1"] * 4 + ["r1"] * 4}
GREEDY, MODEST = "192.0.2.1", "192.0.2.2"
SETUPS = (
    {"game": "apples", "options": {"dog": True}},
    {"game": "apples"},
    {"game": "duet", "options": {"rules": "full", "level": 3}},
)


def import_hard_tables(server):
    made = []
    while True:
        client = Client(server, f"greedy {len(made) % 6}", GREEDY)
        setup = {"record": RECORD, "partner": "expert"}
        status, table = client.request("POST", "/api/tables", setup)
        if status != 200:
            return made
        made.append(table)


@contextmanager
def flood(server, tables):
    done = threading.Event()
    deal = {"game": "apples", "options": ONES, "deal": "winnable"}

    def keep_sending(number, requests):
        client = Client(server, f"greedy {number % 6}", GREEDY)
        with suppress(OSError, http.client.HTTPException):
            while not done.wait(0.2):
                for request in requests:
                    client.request(*request)

    hint = [("POST", "/api/study/hint", {"record": RECORD})]
    looks = [("GET", f"/api/tables/{table['id']}") for table in tables[:20]]
    for number, requests in enumerate(
        [hint] * 12 + [[("POST", "/api/tables", deal)]] * 4 + [looks]
    ):
        threading.Thread(target=keep_sending, args=(number, requests), daemon=True).start()
    time.sleep(5)
    yield
    done.set()


def play(server, seed):
    client, answers, hints = Client(server, address=MODEST), [], []
    for setup in SETUPS * 3:
        seed += 1
        table = client.ask("POST", "/api/tables", setup | {"partner": "expert", "seed": seed})
        path, token, began = f"/api/tables/{table['id']}", table["token"], time.perf_counter()
        for _ in range(5):
            while not ((view := client.ask("GET", path, token=token))["legal"] or view["result"]):
                time.sleep(0.01)
            answers.append(time.perf_counter() - began)
            if view["result"]:
                break
            began = time.perf_counter()
            move = client.ask("POST", f"{path}/hint", token=token)["move"]
            hints.append(time.perf_counter() - began)
            began, version = time.perf_counter(), client.ask("GET", path)["version"]
            client.ask("POST", f"{path}/moves", {"move": move, "version": version}, token)
    return f"{max(answers):.2f} s", f"{max(hints):.2f} s", len(hints), f"{megabytes(server):.0f} MB"


def main():
    for game in GAMES.values():
        game.warm_up()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        tables, rows = import_hard_tables(server), []
        with flood(server, tables):
            rows.append((f"{len(tables)} hard tables and a flood", *play(server, 5000)))
        server.restart()
        with flood(server, tables):
            rows.append(("The same after a restart", *play(server, 6000)))
    heading = ("Against", "Expert's slowest (target 2 s)", "Slowest hint", "Hints", "Memory")
    print_table(heading, *rows)


if __name__ == "__main__":
    main()
