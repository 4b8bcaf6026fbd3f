"""Tables on disk, in SQLite or PostgreSQL."""

from foxapple.tables.storage.database import Database
from foxapple.tables.storage.store import Store
from foxapple.tables.storage.visitors import Claim, Visitors

__all__ = ["Claim", "Database", "Store", "Visitors"]
