"""Compiled kernels on disk. A cache that is read-only, full or damaged only costs time.

The cache lies beside this package's bytecode, or in the data folder if that place cannot be
written. ``NUMBA_CACHE_DIR`` replaces both.
"""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from llvmlite import binding

from foxapple.core.home import home_path
from foxapple.kernel.decorators import Kernel
from foxapple.kernel.fingerprint import fingerprint

_PATIENCE = 60
"""The seconds for which to wait while another process compiles the same kernel."""
_CHECKSUM = hashlib.sha256().digest_size


class Entry:
    """The place of one kernel's machine code, for this processor and these versions."""

    def __init__(self, kernel: Kernel) -> None:
        self._stem = f"{kernel.name}-{_toolchain()}"
        self._name = f"{self._stem}-{fingerprint(kernel.function)}.bin"

    def read(self) -> bytes | None:
        """Return what was written, or None if no folder has it whole."""
        for folder in _folders():
            with suppress(OSError):
                stored = (folder / self._name).read_bytes()
                if stored[:_CHECKSUM] == hashlib.sha256(stored[_CHECKSUM:]).digest():
                    return stored[_CHECKSUM:]
        return None

    def write(self, code: bytes) -> None:
        """Store the code, in place of older versions, in the first folder that takes it."""
        for folder in _folders():
            with suppress(OSError):
                _create(folder)
                for older in folder.glob(f"{self._stem}-*"):
                    older.unlink()
                _replace(folder / self._name, hashlib.sha256(code).digest() + code)
                return

    @contextmanager
    def lock(self) -> Iterator[bool]:
        """Keep other processes from compiling this kernel, and yield whether that was possible."""
        with ExitStack() as held:
            locked = False
            for folder in _folders():
                with suppress(OSError, NotImplementedError):
                    _create(folder)
                    lock = FileLock(folder / f"{self._stem}.lock", _PATIENCE)
                    locked = bool(held.enter_context(lock))
                    break
            yield locked


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield Path(__file__).parent / "__pycache__" / "kernels"
    with suppress(RuntimeError):  # A service account may have no home.
        yield home_path() / "kernels"


def _create(folder: Path) -> None:
    """Make a cache folder. If that makes the data folder too, it must be private."""
    mode = 0o777 if folder.parent.name == "__pycache__" else 0o700
    folder.parent.mkdir(mode, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)


def _replace(path: Path, content: bytes) -> None:
    """Write a file whole, or leave nothing of it."""
    draft = path.with_suffix(f".{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _toolchain() -> str:
    """Digest what decides the machine code, besides the kernel itself."""
    settings = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    for harmless in ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS"):
        settings.pop(harmless, None)
    processor = [binding.get_process_triple(), binding.get_host_cpu_name()]
    with suppress(RuntimeError):  # LLVM cannot list every processor's features.
        processor.append(binding.get_host_cpu_features().flatten())
    versions = [sys.version, *map(version, ("numba", "llvmlite", "numpy"))]
    return hashlib.sha256(
        repr((processor, versions, sorted(settings.items()))).encode()
    ).hexdigest()[:8]
