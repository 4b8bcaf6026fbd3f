"""The time to the first page, the time to acknowledge a move, and the idle server's memory."""

import http.client
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

from server_tools import Client, Server, megabytes, percentile, played_game, print_table

STARTS = 5
GAMES = 20
ASKERS = 16


def first_page(server):
    began = time.perf_counter()
    server.start()
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/")
    assert b"<html" in connection.getresponse().read()
    return time.perf_counter() - began


def move_times(server, name):
    client, times = Client(server), []
    for seed in range(GAMES):
        record = played_game(name, seed)
        body = {"record": record.to_json(), "at": 0, "partner": "local"}
        table, version = client.ask("POST", "/api/tables", body), 1
        for state, move in zip(record.states, record.moves, strict=False):
            path, token = f"/api/tables/{table['id']}/moves", table["tokens"][state.mover(move)]
            began = time.perf_counter()
            version = client.ask("POST", path, {"move": move, "version": version}, token)["version"]
            times.append(1000 * (time.perf_counter() - began))
    return f"{median(times):.1f} ms ({percentile(times, 99):.1f} ms), {len(times):,} moves"


@contextmanager
def flood_of_hints(server):
    """Several tables ask for hints on openings with the dog, the slowest kind, without a pause."""
    done = threading.Event()

    def asker(seed):
        client = Client(server)
        setup = {"game": "apples", "options": {"dog": True}, "first": "B", "seed": seed}
        table = client.ask("POST", "/api/tables", setup)
        request = ("POST", f"/api/tables/{table['id']}/hint", None, table["token"])
        return client, request

    def keep_asking(seed):
        client, request = asker(seed)
        while not done.is_set():
            client.request(*request)

    client, request = asker(ASKERS)
    client.ask(*request)  # the first hint loads the solver
    with ThreadPoolExecutor(ASKERS) as pool:
        asking = pool.map(keep_asking, range(ASKERS))
        try:
            yield
        finally:
            done.set()
        list(asking)


def main():
    fresh, again = [], []
    for _ in range(STARTS):
        with tempfile.TemporaryDirectory() as folder:
            server = Server(folder)
            for times in (fresh, again):
                times.append(first_page(server))
                server.kill()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        Client(server).ask("GET", "/api/games")
        time.sleep(1)
        idle = megabytes(server)
        apples, duet = move_times(server, "apples"), move_times(server, "duet")
        with flood_of_hints(server):
            flooded = move_times(server, "apples")
    print_table(
        ("Measure", "Target", "Result"),
        (f"First page, new database, median of {STARTS}", "2 s", f"{median(fresh):.2f} s"),
        (f"First page, later starts, median of {STARTS}", "2 s", f"{median(again):.2f} s"),
        ("22 Apples move acknowledged, median (99th percentile)", "20 ms", apples),
        ("Duet move acknowledged, median (99th percentile)", "20 ms", duet),
        (f"22 Apples move, while {ASKERS} tables flood it with hints", "", flooded),
        ("Idle server, resident memory", "150 MB", f"{idle:.0f} MB"),
    )


if __name__ == "__main__":
    main()
