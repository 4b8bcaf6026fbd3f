"""A device that calls the operations with no HTTP, as the offline app's worker does."""

import copy

import msgspec

from foxapple.core.keys import digest
from foxapple.core.parsing import well_formed
from foxapple.operations.caller import Caller
from foxapple.operations.registry import Download, find
from foxapple.tables.holders import Identity

OPEN = {"View": "legal", "GameFacts": "journey", "Puzzle": "grade"}
"""The types to which a game adds fields, each with a field by which it is known."""


class Device:
    """A browser with the given secret, acting for its first player."""

    def __init__(self, tables, secret="ann", name=None):
        self.tables, self.secret, self.player = tables, secret, None
        self.greet()
        if name:
            self("PATCH player", name=name)

    def __call__(self, request, seat=None, /, query=None, body=None, **fields):
        who = Identity(digest(self.secret), self.player, seat) if self.player else Identity()
        return call(Caller(self.tables, who, self.secret), request, query, body or fields or None)

    @property
    def who(self):
        return Identity(digest(self.secret), self.player)

    def greet(self):
        greeting = self("POST device/host", label=self.secret)
        self.player = greeting["player"]
        return greeting

    def switch(self, player):
        """The same device, acting for another of its players."""
        other = copy.copy(self)
        other.player = player
        return other

    def add_player(self, name):
        return self.switch(self("POST players", name=name)["id"])

    def link(self, other, merge=True, kind="device"):
        """Bring another device's player here, and act for them."""
        code = other("POST links", kind=kind)["code"]
        self.player = self("POST link/use", code=code, merge=merge, label=self.secret)["id"]
        return self

    def sign_out(self, other):
        self(f"DELETE player/devices/{digest(other.secret)[:12]}")

    def ask(self, id, kind, **terms):
        return self(f"POST tables/{id}/requests", kind=kind, **terms)

    def progress(self, game="apples", **query):
        return self(f"GET games/{game}/progress", query=query)

    def listed(self):
        return [each["id"] for each in self.games()]

    def games(self):
        found = []
        while True:
            after = {"before": repr(found[-1]["updated"]), "id": found[-1]["id"]} if found else {}
            if not (page := self("GET tables", query=after)["tables"]):
                return found
            found += page


class Program:
    """A caller with a token, or a spectator with none."""

    def __init__(self, tables, token=None):
        self.caller = Caller(tables, Identity.of_token(token) if token else Identity())

    def __call__(self, request, /, query=None, body=None, **fields):
        return call(self.caller, request, query, body or fields or None)


def call(caller, request, query, body):
    """Perform an operation, and hold its answer to the type that it declares."""
    method, path = request.split(" ", 1)
    operation, arguments = find(method, path)
    answer = operation.perform(caller, arguments, query or {}, well_formed(body))
    if isinstance(answer, Download):
        return answer
    sent = msgspec.json.decode(msgspec.json.encode(answer))
    assert list(undeclared(sent, msgspec.convert(sent, operation.hints["return"]))) == []
    return sent


def undeclared(value, converted, place=""):
    """The fields that a conversion to the declared type has dropped."""
    converted = msgspec.to_builtins(converted)
    if value == converted:
        return
    if isinstance(value, list):
        for each, kept in zip(value, converted, strict=True):
            yield from undeclared(each, kept, place)
    elif isinstance(value, dict):
        for name, each in value.items():
            if name in converted:
                yield from undeclared(each, converted[name], f"{place}.{name}")
            elif not value.keys() & OPEN.values():
                yield f"{place}.{name}"


def befriend(host, guest, **setup):
    """Seat two players by an invite, and return the table's id."""
    id = host("POST tables", **{"game": "apples", "partner": "friend"} | setup)["id"]
    guest(f"POST tables/{id}/join", invite=host(f"POST tables/{id}/invite")["invite"])
    return id


def play_on(id, *devices, moves=10_000, choose=lambda view: view["legal"][0]):
    """Move for whichever of the devices or bots is to act, to the end or for so many moves."""
    tables = devices[0].tables
    for _ in range(moves):
        table = tables.get(id)
        if table.bot_to_act:
            tables.bot_move(id)
            continue
        if not table.due:
            break
        seat = table.due[0]
        device = next(each for each in devices if seat in each(f"GET tables/{id}/seats")["seats"])
        view = device(f"GET tables/{id}", seat)
        if view["paused"]:
            device(f"POST tables/{id}/ready", seat)
        else:
            device(f"POST tables/{id}/moves", seat, move=choose(view), version=view["version"])
    return tables.get(id)
