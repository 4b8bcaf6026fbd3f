"""The data folder: the default database, and the key that links the terminal and the page."""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from foxapple.core.home import home_path
from foxapple.tables.errors import StorageError


def data_folder() -> Path:
    """``FOXAPPLE_HOME``, or the system's usual place. It is created if need be."""
    folder = home_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def machine_key() -> str:
    """This user's secret. It lies outside the database, which alone must open no seat."""
    path = data_folder() / "machine.key"
    try:
        if not path.exists():
            descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            with open(descriptor, "wb") as file:
                file.write(secrets.token_hex(32).encode())
        # Two first runs at once may both append; both then read the first one's key.
        if len(key := path.read_bytes()[:64]) < 64:
            path.write_bytes(key := secrets.token_hex(32).encode())
    except OSError as error:
        raise _unusable(path, error) from None
    return key.hex()


def _unusable(path: Path, error: OSError) -> StorageError:
    return StorageError("error.storage.folder", path=str(path), cause=error.strerror or str(error))
