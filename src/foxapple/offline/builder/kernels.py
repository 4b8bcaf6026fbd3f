"""Compiles every game's kernels into one WebAssembly module, for `foxapple.kernel.wasm`."""

import sys
from importlib.metadata import version
from pathlib import Path

from foxapple.games import GAMES, game_folder
from foxapple.kernel.discovery import find_kernels
from foxapple.kernel.fingerprint import fingerprint
from foxapple.kernel.marking import Kernel
from foxapple.offline.builder.downloads import LINKER, linker
from foxapple.offline.builder.steps import HERE, cached, run, say

# Numba must not tune the code for this machine: `retarget` optimises it for WebAssembly.
_NUMBA = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "0"}


def all_kernels() -> list[Kernel]:
    """Return the kernels of every game that ships."""
    folders = [game_folder(game) for game in GAMES.values()]
    packages = [f"foxapple.{folder.name}" for folder in folders if folder.parent.name == "foxapple"]
    return [k for package in packages for found in find_kernels(package).values() for k in found]


def kernel_module() -> Path:
    """Return the linked side module."""
    kernels = all_kernels()
    names = [kernel.name for kernel in kernels]

    def make(folder: Path) -> None:
        link = linker()
        say("Compiling the search kernels.")
        compiler = (sys.executable, "-m", "foxapple.offline.builder.retarget")
        run("compile the kernels", *compiler, folder, *names, env=_NUMBA)
        flags = ("-shared", "--experimental-pic", "--strip-all", "--unresolved-symbols=report-all")
        exports = [f"--export={name}" for name in names]
        objects = sorted(folder.glob("*.o"))
        what = "link the kernels, which may call no library"
        run(what, *link, *flags, *exports, *objects, "-o", folder / "kernels.wasm")

    tools: list[str | Path] = [
        HERE / "kernels.py",
        HERE / "retarget.py",
        LINKER,
        *map(version, ("numba", "llvmlite")),
    ]
    code = [fingerprint(kernel.function) for kernel in kernels]
    return cached("kernels", [*tools, *names, *code], make) / "kernels.wasm"
