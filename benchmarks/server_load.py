"""Many live tables: how soon the partner's socket shows a move, and the server's memory.

Each table has two players. Half play each game, from a random point in it.
Moves fall due at random times, whatever the server does, and each is timed from when it fell due.
With two processes, each seat of a table uses its own, so that every move has to cross between them.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack

import psutil
from server_tools import Client, Postgres, Server, megabytes, percentile, played_game, print_table
from websockets.asyncio.client import connect


class LiveTable:
    def __init__(self, client, number, record, at):
        body = {"record": record.to_json(), "at": at, "partner": "friend"}
        host = client.become(f"A{number}").ask("POST", "/api/tables", body)
        self.path, self.headers = f"/api/tables/{host['id']}", {"A": client.headers}
        invite = client.ask("POST", f"{self.path}/invite")
        client.become(f"B{number}").ask("POST", f"{self.path}/join", invite)
        self.headers["B"], self.refusals = client.headers, []
        steps = list(zip(record.states, record.moves, strict=False))[at:]
        self.script = [(state.mover(move), move) for state, move in steps]
        self.version = client.ask("GET", self.path)["version"]
        self.due = {}

    async def watch(self, port, seat, delays, connected):
        address = f"ws://127.0.0.1:{port}{self.path}/socket"
        async with connect(address, proxy=None, ping_interval=None) as socket:
            await socket.send(json.dumps(self.headers[seat]))
            await socket.recv()
            connected.set()
            async for text in socket:
                message = json.loads(text)
                version = message["view"]["version"] if message["type"] == "view" else None
                if due := self.due.pop((seat, version), None):
                    delays.append(1000 * (time.perf_counter() - due))

    async def play(self, ports, times):
        connections = {}
        for due, (seat, move) in zip(times, self.script, strict=False):
            await asyncio.sleep(due - time.perf_counter())
            if (port := ports[seat]) not in connections or connections[port][0].at_eof():
                connections[port] = await asyncio.open_connection("127.0.0.1", port)
            reader, writer = connections[port]
            body = json.dumps({"move": move, "version": self.version})
            self.version += 1
            self.due["B" if seat == "A" else "A", self.version] = due
            head = f"POST {self.path}/moves HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            head += "".join(f"{name}: {value}\r\n" for name, value in self.headers[seat].items())
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(answer.split(b"content-length: ")[1].split()[0]))
            if answer.startswith(b"HTTP/1.1 429"):  # this table plays no more
                self.refusals.append(1000 * (time.perf_counter() - due))
                break
            assert answer.startswith(b"HTTP/1.1 200"), answer
        for _, writer in connections.values():
            writer.close()


def processor_time(servers):
    return sum(sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in servers)


async def run(servers, count, rate, seconds):
    chance, client = random.Random(1), Client(servers[0], address="127.0.0.1")
    ports = {"A": servers[0].port, "B": servers[-1].port}
    each = max(1, round(rate * seconds / count))
    records = [played_game(name, seed) for seed in range(40) for name in ("apples", "duet")]
    records = [record for record in records if len(record.moves) >= each]
    if not records:
        sys.exit("No game is that long: use more tables or fewer seconds.")
    tables, watchers, delays = [], [], []
    for number in range(count):
        record = records[number % len(records)]
        at = chance.randint(0, len(record.moves) - each)
        tables.append(LiveTable(client, number, record, at))
    for table in tables:
        for seat in "AB":
            connected = asyncio.Event()
            watchers.append(asyncio.create_task(table.watch(ports[seat], seat, delays, connected)))
            await asyncio.wait_for(connected.wait(), 30)

    gc.collect()
    gc.disable()  # this process's own pauses are not the server's
    began, gap = time.perf_counter(), seconds / each
    used, memory = processor_time(servers), 0
    offsets = [chance.random() for _ in tables]
    playing = asyncio.gather(
        *(
            table.play(ports, [began + (offset + turn) * gap for turn in range(each)])
            for table, offset in zip(tables, offsets, strict=True)
        )
    )
    while not playing.done():
        await asyncio.wait([playing], timeout=0.5)
        memory = max(memory, sum(map(megabytes, servers)))
    playing.result()
    took, used = time.perf_counter() - began, processor_time(servers) - used
    await asyncio.sleep(1)
    for watcher in watchers:
        watcher.cancel()
    await asyncio.wait(watchers)
    refusals = [each for table in tables for each in table.refusals]
    print_table(
        ("Measure", "Result"),
        ("Live tables (sockets)", f"{count:,} ({len(watchers):,})"),
        ("Moves a second", f"{len(delays) / took:.0f}, for {took:.0f} s"),
        ("Moves that the partner saw", f"{len(delays):,} of {count * each:,}"),
        ("Partner sees a move, median", f"{percentile(delays, 50):.1f} ms"),
        ("Partner sees a move, 99th percentile", f"{percentile(delays, 99):.1f} ms"),
        ("Partner sees a move, slowest", f"{max(delays):.1f} ms"),
        ("Refused, and the slowest refusal", f"{len(refusals)}, {max(refusals, default=0):.0f} ms"),
        ("Server's peak resident memory", f"{memory:.0f} MB"),
        ("Server's processor time a move", f"{1000 * used / len(delays):.2f} ms"),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=3000)
    parser.add_argument("--rate", type=int, default=400, help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--db", help="an empty database; by default, a temporary SQLite file")
    parser.add_argument("--postgres", action="store_true", help="use a temporary PostgreSQL")
    parser.add_argument("--processes", type=int, choices=(1, 2), default=1)
    given = parser.parse_args()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * given.tables + 100), hard))
    with ExitStack() as stack:
        folder, db = stack.enter_context(tempfile.TemporaryDirectory()), given.db
        if given.postgres:
            postgres = Postgres(stack.enter_context(tempfile.TemporaryDirectory()), durable=True)
            postgres.start()
            stack.callback(postgres.stop)
            db = postgres.empty_database()
        servers = [stack.enter_context(Server(folder, db=db)) for _ in range(given.processes)]
        asyncio.run(run(servers, given.tables, given.rate, given.seconds))


if __name__ == "__main__":
    main()
