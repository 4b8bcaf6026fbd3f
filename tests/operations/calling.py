"""A host with no HTTP: what the offline app's worker does."""

import json

from foxapple.operations import Caller, Download, find
from foxapple.tables import Visitor


class Host:
    def __init__(self, tables, visitor="ann"):
        self.tables, self.visitor = tables, visitor and Visitor(visitor)

    def seat(self, id):
        """The token of the seat that this visitor's list holds at a table."""
        (saved,) = [each for each in self("GET tables")["tables"] if each["id"] == id]
        return saved["tokens"][saved["seat"]]

    def __call__(self, request, token=None, /, query=None, body=None, **fields):
        method, path = request.split(" ", 1)
        operation, arguments = find(method, path)
        caller = Caller(self.tables, token, self.visitor)
        answer = operation.perform(caller, arguments, query or {}, body or fields or None)
        return answer if isinstance(answer, Download) else json.loads(json.dumps(answer))


def befriend(host, guest, **setup):
    """Seat two visitors by an invite, and return the table's id."""
    made = host("POST tables", **{"game": "apples", "partner": "friend"} | setup)
    guest(f"POST tables/{made['id']}/join", invite=made["invite"])
    return made["id"]


def friend_id(person):
    (friend,) = person("GET inbox")["friends"]
    return friend["id"]
