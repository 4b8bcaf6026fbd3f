"""Compiles every game's kernels into one WebAssembly module, for `foxapple.kernel.wasm`."""

import re
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from foxapple.kernel import KERNELS, native  # noqa: F401
from foxapple.kernel.cache import source_digest
from foxapple.offline.builder.downloads import LINKER, linker
from foxapple.offline.builder.steps import HERE, PACKAGE, cached, run, say

# Numba must not tune the code for this machine: `retarget` optimises it for WebAssembly.
_NUMBA = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "0"}


def kernel_module() -> Path:
    """Return the linked side module."""
    paths = [p for p in PACKAGE.rglob("*.py") if re.search(rb"(?m)^@kernel\b", p.read_bytes())]
    modules = sorted(".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts) for p in paths)
    digests = [source_digest(import_module(module).__name__) for module in modules]
    names = sorted(name for name in KERNELS if name.rpartition(".")[0] in modules)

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

    tools = (
        HERE / "kernels.py",
        HERE / "retarget.py",
        LINKER,
        version("numba"),
        version("llvmlite"),
    )
    return cached("kernels", [*tools, *digests], make) / "kernels.wasm"
