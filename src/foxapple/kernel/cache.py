"""Compiled kernels on disk. A cache that is read-only, full or damaged only costs time."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout
from llvmlite import binding

from foxapple.kernel.fingerprint import fingerprint
from foxapple.kernel.folders import cache_folders, compiler_settings, create, store
from foxapple.kernel.marking import Kernel

_CHECKSUM = hashlib.sha256().digest_size


class Entry:
    """The place of one kernel's machine code, for this processor and these versions."""

    def __init__(self, kernel: Kernel) -> None:
        self._stem = f"{kernel.name}-{_toolchain()}"
        self._name = f"{self._stem}-{fingerprint(kernel.function)}.bin"

    def find(self) -> tuple[Path, bytes] | None:
        """Return the file and the code in it, or None if no folder has it whole."""
        for folder in cache_folders():
            with suppress(OSError):
                stored = (folder / self._name).read_bytes()
                if stored[:_CHECKSUM] == hashlib.sha256(stored[_CHECKSUM:]).digest():
                    return folder / self._name, stored[_CHECKSUM:]
        return None

    def write(self, code: bytes) -> None:
        """Store the code in place of its older versions, if there is room for it anywhere."""
        store(self._name, hashlib.sha256(code).digest() + code, replaces=f"{self._stem}-*")


@contextmanager
def compiling(module: str, patience: float) -> Iterator[bool]:
    """Keep other processes from compiling a module's kernels, and yield whether that succeeded.

    It waits `patience` seconds for a process that is compiling them now. The kernels of a module
    share helpers, so whoever has compiled one is the quickest to compile the next.
    """
    with ExitStack() as held:
        locked = False
        for folder in cache_folders():
            with suppress(OSError, NotImplementedError):
                create(folder)
                with suppress(Timeout):
                    held.enter_context(FileLock(folder / f"{module}-{_toolchain()}.lock", patience))
                    locked = True
                break
        yield locked


@cache
def _toolchain() -> str:
    """Digest what decides the machine code, besides the kernel itself."""
    processor = [binding.get_process_triple(), binding.get_host_cpu_name()]
    with suppress(RuntimeError):  # LLVM cannot list every processor's features.
        processor.append(binding.get_host_cpu_features().flatten())
    versions = [sys.version, *map(version, ("numba", "llvmlite", "numpy"))]
    return hashlib.sha256(repr((processor, versions, compiler_settings())).encode()).hexdigest()[:8]
