"""Recent views, so that a move's answer, its pushes and the polls after it share one rendering."""

from __future__ import annotations

import threading

from cachetools import LRUCache

from foxapple.core.seats import Seat
from foxapple.tables.table import Table
from foxapple.tables.wire import TableView

_lock = threading.Lock()
# By identity, which is safe because an entry keeps its table alive.
_recent: LRUCache[tuple[int, Seat | None], tuple[Table, TableView]] = LRUCache(128)


def shared_view(table: Table, seat: Seat | None) -> TableView:
    """Return `table.to_json(seat)` in a dict that others hold too, so it must not be changed."""
    with _lock:
        known = _recent.get((id(table), seat))
    if known:
        return known[1]
    view = table.to_json(seat)
    with _lock:
        _recent[id(table), seat] = (table, view)
    return view
