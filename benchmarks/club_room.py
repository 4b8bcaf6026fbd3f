"""A class in a club room, all behind one address, against a server with the default limits.

    python benchmarks/club_room.py [--people 40] [--rounds 2] [--think 1.0]

Everyone arrives at once and mistypes the room's number first. Each keeps the page's two sockets
open, polls as the page does, and takes `--think` seconds over a move. The host keeps a wall open.
"""

import argparse
import json
import random
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
from server_tools import Client, Server, percentile, print_table
from websockets.sync.client import connect

ADDRESS = "203.0.113.7"  # only a header's text: it takes away the allowances of loopback
POLL = 2.0


class Person(Client):
    def __init__(self, server, device, log):
        self.server, self.log = server, log
        super().__init__(server, device, ADDRESS)

    def request(self, method, path, body=None, token=None):
        began = time.perf_counter()
        status, answer = super().request(method, path, body, token)
        kind = "pairing" if path.endswith("/rounds") else "wall" if "wall" in path else "other"
        self.log[kind].append((status, 1000 * (time.perf_counter() - began)))
        return status, answer

    def socket(self, stack, path):
        address = f"ws://127.0.0.1:{self.server.port}/api/{path}/socket"
        headers = {"x-forwarded-for": ADDRESS}
        socket = stack.enter_context(connect(address, proxy=None, additional_headers=headers))
        socket.send(json.dumps(self.headers))
        return socket

    def attend(self, code, name, think, over):
        self.request("POST", "/api/room-code", {"code": code[:-1]})
        room = f"/api/rooms/{self.ask('POST', '/api/room-code', {'code': code})['id']}"
        self.ask("POST", f"{room}/join", {"name": name})
        with ExitStack() as stack:
            self.socket(stack, "inbox")
            while not over.wait(POLL):
                while table := self.ask("GET", room)["table"]:
                    self.play(room, table, think, random.Random(name))

    def play(self, room, id, think, chance):
        with ExitStack() as stack:
            socket, polled, seen = self.socket(stack, f"tables/{id}"), time.monotonic(), 0
            while True:
                push = json.loads(socket.recv(120))
                assert push["type"] != "error", push
                if push["type"] != "view" or (view := push["view"])["version"] < seen:
                    continue
                if view["outcome"]:
                    return
                if view["paused"] and view["seat"] not in view["ready"]:
                    seen = self.ask("POST", f"/api/tables/{id}/ready", {"version": None})["version"]
                elif view["legal"]:
                    time.sleep(think)
                    safe = [move for move in view["legal"] if move not in view["rash"]]
                    move = {"move": chance.choice(safe), "version": view["version"]}
                    seen = self.ask("POST", f"/api/tables/{id}/moves", move)["version"]
                while time.monotonic() - polled > POLL:
                    self.ask("GET", f"{room}/table")
                    polled += POLL


def lesson(server, game, arguments):
    log, over, process = defaultdict(list), threading.Event(), psutil.Process(server.process.pid)
    began, used = time.monotonic(), sum(process.cpu_times()[:2])
    host = Person(server, f"{game} host", log)
    room = f"/api/rooms/{host.ask('POST', '/api/rooms', {'game': game})['id']}"
    code = host.ask("GET", room)["code"]

    def attend(name):
        Person(server, f"{game} {name}", log).attend(code, name, arguments.think, over)

    def watch(until):
        while not until(view := host.ask("GET", f"{room}?wall=true")):
            for stopped in (each for each in people if each.done()):
                stopped.result()
            time.sleep(POLL)
        return view

    with ThreadPoolExecutor(arguments.people) as pool:
        people = [pool.submit(attend, f"Child {n}") for n in range(arguments.people)]
        try:
            watch(lambda view: len(view["standings"]) == arguments.people)
            for round in range(1, arguments.rounds + 1):
                host.ask("POST", f"{room}/rounds", {"round": round})
                watch(lambda view: not view["unfinished"])
        finally:
            over.set()
    statuses = Counter(status for each in log.values() for status, _ in each)
    times = {kind: [ms for _, ms in each] for kind, each in log.items()}
    busy = (sum(process.cpu_times()[:2]) - used) / (time.monotonic() - began)
    return (
        *(game, len(host.ask("GET", room)["games"]), statuses.total()),
        statuses.total() - statuses[200] - statuses[404],
        *(f"{percentile(times['other'], share):.0f}" for share in (50, 99)),
        *(f"{percentile(times['wall'], 50):.0f}", f"{max(times['pairing']):.0f}", f"{busy:.0%}"),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--think", type=float, default=1.0)
    arguments = parser.parse_args()
    rows = []
    for game in ("apples", "duet"):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            rows.append(lesson(server, game, arguments))
    timed = ("Median, ms", "99th percentile", "The wall, median", "Slowest pairing")
    print_table(("Game", "Games", "Requests", "Refused", *timed, "Server's share of a core"), *rows)


if __name__ == "__main__":
    main()
