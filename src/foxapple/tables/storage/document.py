"""A table as the JSON text that is stored: its record, and who sits where."""

from __future__ import annotations

import json
from dataclasses import fields

from foxapple.games import read_record
from foxapple.tables.errors import StorageError
from foxapple.tables.series import Series
from foxapple.tables.table import Offer, Table

_FIELDS = tuple(field.name for field in fields(Table))


def dump(table: Table) -> str:
    data = {name: getattr(table, name) for name in _FIELDS}
    data["record"] = table.record.to_json()
    data["offer"] = table.offer and table.offer._asdict()
    data["series"] = table.series and table.series._asdict()
    return json.dumps(data, separators=(",", ":"))


def load(text: str) -> Table:
    """Every move is checked again, so a damaged row is refused rather than played on."""
    try:
        data = json.loads(text)
        offer, series = data["offer"], data["series"]
        data["record"] = read_record(data["record"])
        data["offer"] = offer and Offer(**offer | {"seats": tuple(offer["seats"])})
        data["series"] = series and Series(**series)
        data["ready"], data["coached"] = tuple(data["ready"]), tuple(data["coached"])
        return Table(**data)
    except (ValueError, KeyError, TypeError) as error:
        raise StorageError("error.storage.damaged") from error
