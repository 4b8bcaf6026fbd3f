"""What bounds a search, and how it ends early."""

from foxapple.core.errors import FoxappleError

TABLE_BYTES = 64 << 20
"""The largest size of a transposition table. Searches run side by side share it."""


class StoppedError(FoxappleError):
    """The search was told to stop before it had an answer."""


class OutOfWork(Exception):
    """A search has spent the work that it was allowed."""
