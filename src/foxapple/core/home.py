"""Where this user's data folder is."""

import os
from pathlib import Path

import platformdirs


def home_path() -> Path:
    """Return ``FOXAPPLE_HOME``, or the system's usual place for data. It may not exist yet."""
    chosen = os.environ.get("FOXAPPLE_HOME")
    return Path(chosen or platformdirs.user_data_dir("foxapple", appauthor=False)).expanduser()
