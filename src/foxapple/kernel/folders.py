"""Where the kernels' cache lies.

That is beside this package's bytecode, or in the data folder if that place cannot be written.
``NUMBA_CACHE_DIR`` replaces both.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from foxapple.core.home import home_path


def cache_folders() -> Iterator[Path]:
    """Yield the folders to read and write, in order. They may not exist."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield Path(__file__).parent / "__pycache__" / "kernels"
    with suppress(RuntimeError):  # A service account may have no home.
        yield home_path() / "kernels"


def create(folder: Path) -> None:
    """Make a cache folder. If that makes the data folder too, it must be private."""
    mode = 0o777 if folder.parent.name == "__pycache__" else 0o700
    folder.parent.mkdir(mode, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)


def store(name: str, content: bytes, replaces: str = "") -> None:
    """Write a file whole to the first folder that takes it, if any does.

    The files that match the pattern `replaces` are removed first, which may free the room.
    """
    for folder in cache_folders():
        draft = folder / f"{name}.{os.getpid()}.part"
        with suppress(OSError):
            create(folder)
            for older in folder.glob(replaces or name):
                older.unlink()
            try:
                draft.write_bytes(content)
                draft.replace(folder / name)
            finally:
                draft.unlink(missing_ok=True)
            return


def compiler_settings() -> list[tuple[str, str]]:
    """Return the environment variables that can change the machine code."""
    harmless = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")
    return sorted(
        (k, v) for k, v in os.environ.items() if k.startswith("NUMBA_") and k not in harmless
    )
