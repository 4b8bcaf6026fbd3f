"""How soon the experts answer on a fresh install, whose kernels compile in the background.

python benchmarks/first_start.py [--wait SECONDS] [--starts N]

Each start has an empty kernel cache, an empty data folder and no bytecode. Some seconds after the
first page, it opens a table of each game in which the expert moves first, and times that move.
"""

import argparse
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil
from server_tools import Client, Server, megabytes, print_table

TABLES = ({"game": "duet", "options": {"rules": "full"}}, {"game": "apples", "options": {}})


def compiling(server):
    return bool(psutil.Process(server.process.pid).children())


def first_move(server, setup):
    client, began = Client(server), time.perf_counter()
    table = client.ask("POST", "/api/tables", setup | {"partner": "expert", "first": "B"})
    while not client.ask("GET", f"/api/tables/{table['id']}", token=table["token"])["legal"]:
        time.sleep(0.02)
    return time.perf_counter() - began


def fresh_start(wait, tables):
    with tempfile.TemporaryDirectory() as folder:
        cold = {
            "NUMBA_CACHE_DIR": str(Path(folder, "kernels")),
            "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode")),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        with Server(folder, env=cold) as server:
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url).close()
            began, compiled = time.perf_counter(), None
            while (waited := time.perf_counter() - began) < wait:
                if compiled is None and not compiling(server):
                    compiled = waited
                time.sleep(0.1)
            memory = megabytes(server)
            moves = {setup["game"]: first_move(server, setup) for setup in tables}
    return (
        "not yet" if compiled is None else f"{compiled:.1f} s",
        f"{memory:.0f} MB",
        tables[0]["game"],
        *(f"{moves[setup['game']]:.2f} s" for setup in TABLES),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--wait", type=float, default=15, help="seconds after the first page")
    parser.add_argument("--starts", type=int, default=4)
    args = parser.parse_args()
    # Whichever game is asked first also loads Numba.
    rows = [fresh_start(args.wait, TABLES[:: -1 if n % 2 else 1]) for n in range(args.starts)]
    print_table(("Compiled after", "Idle server", "Asked first", "Duet", "22 Apples"), *rows)


if __name__ == "__main__":
    main()
