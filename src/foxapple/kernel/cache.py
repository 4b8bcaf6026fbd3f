"""Chooses the folder in which Numba's own cache keeps a module's kernels.

Numba notices a change only in the kernel's file, and not in a helper or a constant elsewhere. So
the folder is named by a digest of all the source that the module imports.
"""

import ast
import hashlib
import os
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from foxapple.core.home import home_path

_SETTING = re.compile("NUMBA_(?!CACHE_DIR|NUM_THREADS)")


def cache_folder() -> Path | None:
    """Return ``NUMBA_CACHE_DIR``, or else a folder in the install or in the data folder.

    Returns None if none of them can be written.
    """
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folders = [Path(chosen or Path(__file__).parent / "__pycache__" / "kernels")]
    with suppress(RuntimeError):  # A service account may have no home.
        folders += [] if chosen else [home_path() / "kernels"]
    for folder in folders:
        with suppress(OSError):
            # If this makes the data folder, that must be private.
            folder.parent.mkdir(0o777 if folder == folders[0] else 0o700, True, exist_ok=True)
            folder.mkdir(exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def source_digest(module: str) -> str:
    """Digest Numba's settings, a loaded module's code, and all that it imports from its package."""
    names, package = [module, "foxapple.kernel.native"], module.partition(".")[0]
    parts = [f"{k}={v}" for k, v in sorted(os.environ.items()) if _SETTING.match(k)]
    for name in names:  # which grows
        tree = ast.parse(Path(str(sys.modules[name].__file__)).read_bytes())
        parts.append(ast.dump(tree))
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and str(node.module).startswith(package):
                found = [str(node.module), *(f"{node.module}.{each.name}" for each in node.names)]
                names += [each for each in found if each in sys.modules and each not in names]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
