"""Seats, series, undo, bots' turns and storage, written once for both games."""

from foxapple.tables.errors import StorageError, TableError
from foxapple.tables.keys import Visitor
from foxapple.tables.service import Seating, Tables
from foxapple.tables.setup import Setup
from foxapple.tables.table import Table

__all__ = ["Seating", "Setup", "StorageError", "Table", "TableError", "Tables", "Visitor"]
