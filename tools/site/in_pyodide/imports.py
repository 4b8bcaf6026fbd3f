"""Imports all of Foxapple in /work and loads its kernels, to find anything that was left out."""

import sys
from importlib import import_module
from pathlib import Path

sys.path.append("/work")
for path in sorted(Path("/work/foxapple").rglob("*.pyc")):
    import_module(
        ".".join(path.relative_to("/work").with_suffix("").parts).removesuffix(".__init__")
    )
for kernel in import_module("foxapple.kernel.marking").KERNELS.values():
    kernel.load()
