"""Many live tables: how soon the partner's socket shows a move, and the server's memory.

Half of the tables play each game, from a random point in it. Moves fall due at random times,
whatever the server does, and each is timed from when it fell due.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import tempfile
import time

import psutil
from server_tools import Client, Server, megabytes, percentile, played_game, print_table
from websockets.asyncio.client import connect


class LiveTable:
    def __init__(self, client, record, at):
        body = {"record": record.to_json(), "at": at, "partner": "friend"}
        host = client.ask("POST", "/api/tables", body)
        self.path = f"/api/tables/{host['id']}"
        guest = client.ask("POST", f"{self.path}/join", {"invite": host["invite"]})
        self.tokens = {"A": host["token"], "B": guest["token"]}
        steps = list(zip(record.states, record.moves, strict=False))[at:]
        self.script = [(state.mover(move), move) for state, move in steps]
        self.version = client.ask("GET", self.path)["version"]
        self.due = {}

    async def watch(self, port, seat, delays, connected):
        address = f"ws://127.0.0.1:{port}{self.path}/socket"
        async with connect(address, proxy=None, ping_interval=None) as socket:
            await socket.send(json.dumps({"token": self.tokens[seat]}))
            await socket.recv()
            connected.set()
            async for text in socket:
                message = json.loads(text)
                version = message["view"]["version"] if message["type"] == "view" else None
                if due := self.due.pop((seat, version), None):
                    delays.append(1000 * (time.perf_counter() - due))

    async def play(self, port, times):
        writer = None
        for due, (seat, move) in zip(times, self.script, strict=False):
            await asyncio.sleep(due - time.perf_counter())
            if writer is None:
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
            body = json.dumps({"move": move, "version": self.version})
            self.version += 1
            self.due["B" if seat == "A" else "A", self.version] = due
            head = f"POST {self.path}/moves HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            head += f"Authorization: Bearer {self.tokens[seat]}\r\nContent-Length: {len(body)}"
            writer.write(f"{head}\r\n\r\n{body}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            assert answer.startswith(b"HTTP/1.1 200"), answer
            await reader.readexactly(int(answer.split(b"content-length: ")[1].split()[0]))
        writer.close()


async def run(server, count, rate, seconds):
    chance, client = random.Random(1), Client(server, "benchmark")
    each = max(1, round(rate * seconds / count))
    records = [played_game(name, seed) for seed in range(40) for name in ("apples", "duet")]
    records = [record for record in records if len(record.moves) >= each]
    if not records:
        sys.exit("No game is that long: use more tables or fewer seconds.")
    tables, watchers, delays = [], [], []
    for number in range(count):
        record = records[number % len(records)]
        tables.append(LiveTable(client, record, chance.randint(0, len(record.moves) - each)))
    for table in tables:
        for seat in "AB":
            connected = asyncio.Event()
            watchers.append(asyncio.create_task(table.watch(server.port, seat, delays, connected)))
            await asyncio.wait_for(connected.wait(), 30)

    gc.collect()
    gc.disable()  # this process's own pauses are not the server's
    process, began, gap = psutil.Process(server.process.pid), time.perf_counter(), seconds / each
    used, memory = sum(process.cpu_times()[:2]), 0
    offsets = [chance.random() for _ in tables]
    playing = asyncio.gather(
        *(
            table.play(server.port, [began + (offset + turn) * gap for turn in range(each)])
            for table, offset in zip(tables, offsets, strict=True)
        )
    )
    while not playing.done():
        await asyncio.wait([playing], timeout=0.5)
        memory = max(memory, megabytes(server))
    playing.result()
    took, used = time.perf_counter() - began, sum(process.cpu_times()[:2]) - used
    await asyncio.sleep(1)
    for watcher in watchers:
        watcher.cancel()
    await asyncio.wait(watchers)
    print_table(
        ("Measure", "Target", "Result"),
        ("Live tables (sockets)", "1,000 (2,000)", f"{count:,} ({len(watchers):,})"),
        ("Moves a second", 200, f"{count * each / took:.0f}, for {took:.0f} s"),
        ("Moves that the partner saw", "all", f"{len(delays):,} of {count * each:,}"),
        ("Partner sees a move, median", "", f"{percentile(delays, 50):.1f} ms"),
        ("Partner sees a move, 99th percentile", "100 ms", f"{percentile(delays, 99):.1f} ms"),
        ("Partner sees a move, slowest", "", f"{max(delays):.1f} ms"),
        ("Server's peak resident memory", "500 MB", f"{memory:.0f} MB"),
        ("Server's processor time a move", "", f"{1000 * used / (count * each):.1f} ms"),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=200, help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--db", help="an empty database; by default, a temporary SQLite file")
    given = parser.parse_args()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 3 * given.tables + 100), hard))
    with tempfile.TemporaryDirectory() as folder, Server(folder, db=given.db) as server:
        asyncio.run(run(server, given.tables, given.rate, given.seconds))


if __name__ == "__main__":
    main()
