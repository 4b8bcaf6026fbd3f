"""Views as JSON text. A move's answer, its pushes and the polls after it share one rendering."""

from __future__ import annotations

import threading
from collections import OrderedDict

from pydantic_core import to_json

from foxapple.core.seats import Seat
from foxapple.tables import Table

_KEPT = 256

_lock = threading.Lock()
# By identity, which is safe because an entry keeps its table alive.
_recent: OrderedDict[tuple[int, Seat | None], tuple[Table, str]] = OrderedDict()


def view_text(table: Table, seat: Seat | None) -> str:
    if known := _recent.get((id(table), seat)):
        return known[1]
    text = to_json(table.to_json(seat)).decode()
    with _lock:
        _recent[id(table), seat] = (table, text)
        if len(_recent) > _KEPT:
            _recent.popitem(last=False)
    return text
