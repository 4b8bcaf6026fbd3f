"""The child process of `precompile`: ``python -m foxapple.kernel.compiler PACKAGE``."""

import os
import sys
import threading

from foxapple.kernel.cache import Entry, compiling
from foxapple.kernel.discovery import find_kernels
from foxapple.kernel.precompile import mark_warm


def compile_package(package: str) -> None:
    """Compile those kernels of a package that the cache lacks.

    It leaves a module alone if a search is already compiling it, or no folder can keep the result.
    """
    entries = []
    for module, kernels in find_kernels(package).items():
        with compiling(module, patience=0) as locked:
            for kernel in kernels:
                entries.append(entry := Entry(kernel))
                if locked and not entry.find():
                    from foxapple.kernel.native import compile_into

                    compile_into(entry, kernel)
    files = [found[0] for entry in entries if (found := entry.find())]
    if len(files) == len(entries):
        mark_warm(package, files)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    compile_package(sys.argv[1])
