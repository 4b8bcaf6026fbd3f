"""What a database holds, for tests of what it must and must not."""

from foxapple.storage import schema


def everything(tables):
    """The rows of each table that has any, but for the database's own."""
    with tables.database.read() as connection:
        found = {
            t.name: connection.execute(t.select()).all() for t in schema.metadata.sorted_tables
        }
    found["aliases"] = [row for row in found["aliases"] if row.player]  # the rest are bare ids
    return {name: rows for name, rows in found.items() if rows and name not in ("facts", "news")}
