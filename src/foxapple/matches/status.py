"""The note in shared memory that tells a worker's parent which bot it is running."""

from __future__ import annotations

import ctypes
import pickle
from multiprocessing.context import SpawnContext

from foxapple.core.parsing import MAX_BYTES
from foxapple.matches.players import BotCall


class Status:
    """Holds a worker's current call. It outlives the worker, and writing it wakes nobody."""

    def __init__(self, context: SpawnContext) -> None:
        self._data = context.RawArray(ctypes.c_char, MAX_BYTES)
        self._number = context.RawValue(ctypes.c_int64)
        self._calls = 0

    @property
    def number(self) -> int:
        """Which of the worker's calls is running, counted from 1, or 0 between two calls."""
        return int(self._number.value)

    def write(self, call: BotCall | None) -> None:
        self._number.value = 0
        if call is not None:
            self._data.raw = pickle.dumps(call)
            self._calls += 1
            self._number.value = self._calls

    def read(self) -> BotCall | None:
        """Return the call that was running. Ask only once the worker has ended."""
        call: BotCall | None = pickle.loads(self._data.raw) if self.number else None
        return call
