"""``foxapple backup``."""

from pathlib import Path

from foxapple.cli import output
from foxapple.cli.command import Argument, Command
from foxapple.cli.flags import DATABASE
from foxapple.core.errors import StorageError
from foxapple.locales import Message


def backup(file: str, db: str | None = None) -> None:
    """Copy the database as it is, with no migration: an older server may still be using it."""
    from foxapple.storage import sqlite
    from foxapple.storage.database import read_url

    url = read_url(db)
    if url.get_backend_name() != "sqlite":
        raise StorageError("error.backup.postgres")
    if not Path(source := url.database or "").is_file():
        raise StorageError("error.backup.missing", name=source)
    sqlite.copy(source, Path(file).expanduser())
    output.show(Message.of("cli.backup.done", file=file))


BACKUP = Command(
    "backup", backup, [Argument("file", "FILE", key="backup.file"), DATABASE], ["backup copy.db"]
)
