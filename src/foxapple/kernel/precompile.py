"""Fills a cold cache in child processes, so that the first search need not wait for a compiler.

The process that calls `start` loads neither Numba nor NumPy.
"""

import hashlib
import platform
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from foxapple.kernel.cache import cache_folder

_CHILD = """
import os, pathlib, sys, foxapple.games
getattr(os, "nice", int)(10)
foxapple.games.get_game(sys.argv[1]).warm_up()
pathlib.Path(sys.argv[2]).write_text(sys.argv[3])
"""
_children: list[subprocess.Popen[bytes]] = []


def start(games: Iterable[str]) -> None:
    """Begin to compile the games' kernels, unless that was done since the install last changed."""
    if not (folder := cache_folder()):
        return
    files = [*sorted(Path(__file__).parents[1].rglob("*.py")), Path(sysconfig.get_path("platlib"))]
    install = (sys.version, platform.node(), [file.stat().st_mtime_ns for file in files])
    stamp = hashlib.sha256(repr(install).encode()).hexdigest()
    for game in games:
        note = folder / f"{game}.warm"
        with suppress(OSError):  # The first search will compile, and report any fault in a kernel.
            if not note.exists() or note.read_bytes() != stamp.encode():
                child = subprocess.Popen(
                    [sys.executable, "-P", "-c", _CHILD, game, note, stamp],
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
                )
                _children.append(child)
                threading.Thread(target=child.wait, name="precompile", daemon=True).start()


def stop() -> None:
    """End the children that are still compiling. What they have finished stays in the cache."""
    while _children:
        with _children.pop() as child:
            child.kill()
