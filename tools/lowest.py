"""Checks that Foxapple works on the lowest versions that pyproject.toml declares.

Usage: python tools/lowest.py [FOLDER]

The versions go into an environment of their own, which is kept for the next run. By default it lies
inside the current one.
"""

from __future__ import annotations

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[1]
UV = (sys.executable, "-m", "uv", "--quiet")


def install(folder: Path) -> Path:
    """Make the environment anew if the declared versions have changed, and return its Python."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, declared = folder / "pyproject.stamp", (ROOT / "pyproject.toml").read_bytes()
    if python.exists() and stamp.exists() and stamp.read_bytes() == declared:
        return python
    subprocess.run((*UV, "venv", "--clear", "--python", sys.executable, folder), check=True)
    # Wheels only: a newer Python then gets the lowest versions that were built for it.
    wheels = ("--only-binary=:all:", "--no-binary=http-ece")  # that one is plain Python, with none
    lowest = ("--resolution=lowest-direct", *wheels, "--all-extras")
    wanted = ("-r", "pyproject.toml", f"pytest=={version('pytest')}")
    subprocess.run((*UV, "pip", "install", "--python", python, *lowest, *wanted), check=True)
    stamp.write_bytes(declared)
    return python


def main(folder: Path) -> int:
    os.chdir(ROOT)
    try:
        python = install(folder)
    except subprocess.CalledProcessError as error:
        return error.returncode
    own = {"PYTHONPATH": str(ROOT / "src"), "NUMBA_CACHE_DIR": str(folder / "kernels")}
    tests = ("--noconftest", "-q", "-p", "no:cacheprovider", "tests/project/on_lowest_versions.py")
    return subprocess.call((python, "-m", "pytest", *tests), env=os.environ | own)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else Path(sys.prefix, "lowest")).resolve()))
