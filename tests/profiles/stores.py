"""What a database holds, for tests of what it must and must not."""

from foxapple.tables.storage import schema


def everything(tables):
    with tables.database.read() as connection:
        found = {
            t.name: connection.execute(t.select()).all() for t in schema.metadata.sorted_tables
        }
    return {name: rows for name, rows in found.items() if rows}
