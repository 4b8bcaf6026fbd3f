"""A table as the JSON text that is stored: its record, and who sits where."""

from __future__ import annotations

import json
from dataclasses import fields

from foxapple.core.parsing import Json
from foxapple.games import read_record
from foxapple.tables.errors import StorageError
from foxapple.tables.requests import Request
from foxapple.tables.scheduler import Share
from foxapple.tables.series import Series
from foxapple.tables.table import Table

_FIELDS = tuple(field.name for field in fields(Table))


def dump(table: Table) -> str:
    data = {name: getattr(table, name) for name in _FIELDS}
    data["record"] = table.record.to_json()
    data["requests"] = [request._asdict() for request in table.requests]
    data["answered"] = [request._asdict() for request in table.answered]
    data["series"] = table.series and table.series._asdict()
    return json.dumps(data, separators=(",", ":"))


def load(text: str) -> Table:
    """Every move is checked again, so a damaged row is refused rather than played on."""
    try:
        data = json.loads(text)
        if offer := data.pop("offer", None):  # revision 0001 held one request, with no id
            data["requests"] = [offer | {"id": data["version"]}]
        data["record"] = read_record(data["record"])
        for name in ("requests", "answered"):
            data[name] = tuple(map(_request, data.get(name, ())))
        data["series"] = data["series"] and Series(**data["series"])
        data.setdefault("joins", int(data["partner"] == "friend" and not data["invite"]))
        data["share"] = Share(*data.get("share", ()))
        data["ready"], data["coached"] = tuple(data["ready"]), tuple(data["coached"])
        return Table(**data)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise StorageError("error.storage.damaged") from error


def _request(data: Json) -> Request:
    return Request(**data)._replace(seats=tuple(data["seats"]))
