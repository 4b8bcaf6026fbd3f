"""The server's stated limits, and the counters that hold callers to them."""

from __future__ import annotations

import os
import threading
import time
from dataclasses import dataclass, fields

from cachetools import LRUCache

from foxapple.core.errors import BusyError
from foxapple.core.parsing import MAX_BYTES, read_number
from foxapple.scheduler import QUEUED_SEARCHES

_ADDRESSES = 10_000


@dataclass(frozen=True, slots=True)
class Limits:
    """Each can be set in the environment, as ``FOXAPPLE_MAX_`` and its name in capitals."""

    body_bytes: int = 32_000
    record_bytes: int = MAX_BYTES
    """The body of a request that may hold a file."""
    body_seconds: int = 20
    message_bytes: int = 1_000
    messages_per_minute: int = 120
    phrases_per_minute: int = 12
    codes_per_minute: int = 60
    tables_per_minute: int = 600
    writes_per_minute: int = 6_000
    """This and the two before are for one address, which a whole class may share."""
    loopback_factor: int = 100
    """How many times more the server's own machine may do than any other address."""
    sockets: int = 8_000
    sockets_per_address: int = 400
    sockets_per_seat: int = 10
    spectators: int = 50
    connections: int = 16_000
    queued_searches: int = QUEUED_SEARCHES

    @classmethod
    def from_environment(cls) -> Limits:
        chosen = {}
        for field in fields(cls):
            name = f"FOXAPPLE_MAX_{field.name.upper()}"
            if text := os.environ.get(name, "").strip():
                number = int(text) if text.isdecimal() and len(text) < 12 else text
                chosen[field.name] = read_number(name, number, 1, 10**9)
        return cls(**chosen)


@dataclass(slots=True)
class TokenBucket:
    """A minute's allowance at once, refilled evenly.

    The libraries for this keep a key for every address that has ever called, or a timer thread to
    expire them, and either costs more than these lines.
    """

    per_minute: int
    refusal: str
    spent: float = 0
    when: float = 0

    def spend(self) -> None:
        now = time.monotonic()
        spent = max(0.0, self.spent - (now - self.when) * self.per_minute / 60) + 1
        if spent > self.per_minute:
            raise BusyError(self.refusal)
        self.spent, self.when = spent, now


class Rate:
    """An allowance for each asker."""

    def __init__(self, per_minute: int, refusal: str) -> None:
        self._per_minute = per_minute
        self._refusal = refusal
        self._lock = threading.Lock()
        self._askers: LRUCache[str, TokenBucket] = LRUCache(_ADDRESSES)

    def spend(self, asker: str, factor: int = 1) -> None:
        fresh = TokenBucket(self._per_minute * factor, self._refusal)
        with self._lock:
            self._askers.setdefault(asker, fresh).spend()

    def refund(self, asker: str) -> None:
        with self._lock:
            if bucket := self._askers.get(asker):
                bucket.spent -= 1
