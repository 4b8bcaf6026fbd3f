"""What the steps of a build share: running programs, and keeping results in ``.tools``."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from filelock import FileLock

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
ROOT = PACKAGE.parents[1]
"""The checkout, which a build needs."""
CACHE = ROOT / ".tools" / "site"


class BuildError(Exception):
    """A step failed, for the reason in the message."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(what: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Run a program, and show its output only if it fails to do `what`."""
    environment = os.environ | dict(env or {})
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, cwd=ROOT
    )
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace").strip()
        raise BuildError(f"Could not {what}:\n{output}")


def write_files(folder: Path, files: Mapping[str, bytes]) -> Path:
    """Write the files below a folder, and return that folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def cached(name: str, inputs: Iterable[str | bytes | Path], make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` has filled, anew if the inputs (texts or files) have changed."""
    digest = hashlib.sha256()
    for item in inputs:
        digest.update(item.read_bytes() if isinstance(item, Path) else os.fsencode(item))
    folder = CACHE / f"{name}.{digest.hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{name}-lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(prefix=f"{name}.", dir=CACHE) as parent:
                (draft := Path(parent, "draft")).mkdir()
                make(draft)
                draft.rename(folder)
            for older in set(CACHE.glob(f"{name}.*")) - {folder}:
                shutil.rmtree(older, ignore_errors=True)
    return folder
