"""A host with no HTTP: what the offline app's worker does."""

import json

from foxapple.operations import Caller, Download, find
from foxapple.tables import Visitor


class Host:
    def __init__(self, tables, visitor="ann"):
        self.tables, self.visitor = tables, visitor and Visitor(visitor)

    def __call__(self, request, token=None, query=None, body=None, **fields):
        method, path = request.split(" ", 1)
        operation, arguments = find(method, path)
        caller = Caller(self.tables, token, self.visitor)
        answer = operation.perform(caller, arguments, query or {}, body or fields or None)
        return answer if isinstance(answer, Download) else json.loads(json.dumps(answer))
