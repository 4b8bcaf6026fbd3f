"""Fills a cold cache in child processes, so that the first search need not wait for a compiler.

The process that calls `start` loads neither Numba nor NumPy.
"""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from foxapple.kernel.discovery import source_files
from foxapple.kernel.folders import cache_folders, compiler_settings, store

_NICENESS = 10
"""Below the server, but not so low that a busy machine starves a child that a search awaits."""
_children: list[subprocess.Popen[bytes]] = []


def start(games: Iterable[str]) -> None:
    """Begin to compile these games' kernels, one child for each cold game, and return at once."""
    for game in games:
        if find_spec(package := f"foxapple.{game}"):
            start_package(package)


def start_package(package: str) -> subprocess.Popen[bytes] | None:
    """Begin to compile a package's kernels, and return the child, unless the cache is warm."""
    if _is_warm(package):
        return None
    try:
        # The child ends when its standard input closes, which it does however this process ends.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "foxapple.kernel.compiler", package],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
    except OSError:  # The first search will compile, and report any fault in a kernel.
        return None
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
    _children.append(child)
    threading.Thread(target=child.wait, name="precompile", daemon=True).start()
    return child


def stop() -> None:
    """End the children that are still compiling. What they have finished stays in the cache."""
    while _children:
        with _children.pop() as child:
            child.kill()


def mark_warm(package: str, files: list[Path]) -> None:
    """Note that these cache files hold all of the package's kernels."""
    with suppress(OSError):
        lines = [_stamp(package, files), *map(str, files)]
        store(f"{package}.warm", os.fsencode("\n".join(lines)))


def _is_warm(package: str) -> bool:
    """Whether nothing has changed since `mark_warm`. A wrong answer only costs time."""
    for folder in cache_folders():
        with suppress(OSError, ValueError):
            stamp, *files = os.fsdecode((folder / f"{package}.warm").read_bytes()).split("\n")
            if stamp == _stamp(package, [Path(file) for file in files]):
                return True
    return False


def _stamp(package: str, files: list[Path]) -> str:
    """Digest the dates and sizes of the cache files, the sources and the installed packages."""
    installed = Path(sysconfig.get_path("platlib"))
    paths = [*files, *source_files(package), *source_files("foxapple.kernel"), installed]
    dates = [(status.st_mtime_ns, status.st_size) for status in map(os.stat, paths)]
    setting = (sys.version, platform.node(), compiler_settings())
    return hashlib.sha256(repr((dates, setting)).encode()).hexdigest()
