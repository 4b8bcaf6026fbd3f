"""This user's data folder, and the key in it that links their terminal and their browsers."""

import os
import secrets
from pathlib import Path

import platformdirs

from foxapple.core.errors import StorageError


def home_path() -> Path:
    """Return ``FOXAPPLE_HOME``, or the system's usual place for data. It may not exist yet."""
    chosen = os.environ.get("FOXAPPLE_HOME")
    return Path(chosen or platformdirs.user_data_dir("foxapple", appauthor=False)).expanduser()


def data_folder() -> Path:
    """Return `home_path`, created if need be; raises `StorageError`."""
    folder = home_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def machine_key() -> str:
    """Return this user's secret. It lies outside the database, which alone must open no seat."""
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
