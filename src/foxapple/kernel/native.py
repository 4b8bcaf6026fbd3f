"""Compiles a kernel for this machine with Numba, or loads it from Numba's cache."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba as _numba
from filelock import FileLock, Timeout
from numba.extending import register_jitable

from foxapple.kernel import lowering  # noqa: F401
from foxapple.kernel.arguments import Array, Kind, read_signature
from foxapple.kernel.cache import cache_folder, source_digest
from foxapple.kernel.decorators import HELPERS, Kernel

numba: Any = _numba
# Kernels allocate nothing, so they do without reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PATIENCE = 60
"""The seconds for which a search waits while another process compiles its kernel."""
_registered: set[Callable[..., Any]] = set()
_configuring = threading.Lock()


def load(kernel: Kernel) -> Any:
    """Return a kernel's machine code. A cache that is read-only, full or cut short costs time."""
    module = kernel.function.__module__
    if root := cache_folder():
        folder = root / f"{module}-{source_digest(module)}"
        with suppress(Timeout, OSError), FileLock(root / f"{module}.lock", _PATIENCE):
            for older in set(root.glob(f"{module}-*")) - {folder}:
                shutil.rmtree(older, ignore_errors=True)
            with suppress(Exception):  # A fault in the kernel itself is raised again below.
                return compile_kernel(kernel, folder)
            shutil.rmtree(folder, ignore_errors=True)
    return compile_kernel(kernel)


def compile_kernel(kernel: Kernel, cache: Path | None = None) -> Any:
    """Return Numba's dispatcher for a kernel, which takes only the declared types."""
    parameters, result = read_signature(kernel.function)
    returned = numba.void if result is None else _numba_type(result)
    with _configuring:
        for function in set(HELPERS) - _registered:
            register_jitable(**_OPTIONS)(function)
            _registered.add(function)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
        try:
            dispatcher = numba.njit(nogil=True, cache=bool(cache), **_OPTIONS)(kernel.function)
        finally:
            numba.config.CACHE_DIR = usual
    dispatcher.compile(returned(*map(_numba_type, parameters)))
    dispatcher.disable_compile()
    return dispatcher


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, Array):
        return numba.types.Array(_numba_type(kind.dtype), kind.dimensions, "C")
    return numba.from_dtype(kind)
