"""A table's refusals. The rules' own are in `foxapple.core.errors`."""

from foxapple.core.errors import FoxappleError


class TableError(FoxappleError):
    """A request that the table turns down."""


class NotFoundError(TableError):
    """There is no such table."""


class NoSeatError(TableError):
    """The token is missing, or opens no seat at this table."""


class ForbiddenError(TableError):
    """The caller may not do or see this."""


class ConflictError(TableError):
    """The table has moved on, or is not at the point where this can be done."""


class BusyError(TableError):
    """A stated limit has been reached; the same request may work later."""


class StorageError(TableError):
    """The database cannot be used. Nothing has been half saved."""
