"""What the server benchmarks share. It is not one itself."""

import http.client
import json
import sys
from pathlib import Path

import psutil

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.games import GAMES

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.databases import Postgres
from tests.servers import Server

__all__ = ["Client", "Postgres", "Server", "megabytes", "percentile", "played_game", "print_table"]


class Client:
    """One kept-alive connection, light enough not to show in the timings.

    An `address` is only text in a header, as a proxy on loopback would send it.
    """

    def __init__(self, server, device=None, address=None):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.headers = {"x-forwarded-for": address} if address else {}
        if device:
            self.become(device)

    def become(self, device):
        """Go on as the first player of the device with this secret."""
        self.headers = {**self.headers, "x-device": device, "x-player": ""}
        self.headers["x-player"] = self.ask("POST", "/api/device/any")["player"]
        return self

    def request(self, method, path, body=None, token=None):
        headers = self.headers | ({"Authorization": f"Bearer {token}"} if token else {})
        self._connection.request(method, path, body and json.dumps(body).encode(), headers)
        response = self._connection.getresponse()
        return response.status, json.loads(response.read())

    def ask(self, method, path, body=None, token=None):
        status, answer = self.request(method, path, body, token)
        if status != 200:
            raise RuntimeError(f"{method} {path}: {status} {answer}")
        return answer


def played_game(name, seed):
    """A whole game between two easy bots: the boxed Duet, or Apples with the dog."""
    game = GAMES[name]
    options = {"rules": "full", "level": 2} if game.cooperative else {"dog": True}
    record, bot = Record(game.deal(options, "A", Chance(seed))), game.make_bot("easy", seed)
    while record.state.to_act:
        record = record.play(bot.move(record.state.view(record.state.to_act[0])))
    return record


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


def print_table(heading, *rows):
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
