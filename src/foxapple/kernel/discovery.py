"""Finds the kernels of a package, which is all the registering that they need."""

import re
from importlib import import_module
from pathlib import Path

from foxapple.kernel.marking import KERNELS, Kernel


def source_files(package: str) -> list[Path]:
    """Return the Python files of a package and of its subpackages."""
    return sorted(_folder(package).rglob("*.py"))


def find_kernels(package: str) -> dict[str, list[Kernel]]:
    """Import the package's modules that use ``@kernel``, and return their kernels by module."""
    found = {}
    for path in source_files(package):
        if re.search(rb"(?m)^@kernel\b", path.read_bytes()):
            parts = path.relative_to(_folder(package)).with_suffix("").parts
            name = import_module(".".join((package, *parts)).removesuffix(".__init__")).__name__
            found[name] = [k for k in KERNELS.values() if k.function.__module__ == name]
    return found


def _folder(package: str) -> Path:
    return Path(import_module(package).__path__[0])
