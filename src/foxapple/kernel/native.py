"""Compiling a kernel for this machine with Numba, whose private parts are used here."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core import serialize, types
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from foxapple.kernel import lowering  # noqa: F401
from foxapple.kernel.arguments import Array, Kind, read_signature
from foxapple.kernel.cache import Entry, compiling
from foxapple.kernel.marking import HELPERS, Kernel

# Kernels allocate nothing, so they do without reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PATIENCE = 60
"""The seconds for which a search waits while another process compiles its kernel."""
_registered: set[Callable[..., Any]] = set()


def load(kernel: Kernel) -> Callable[..., Any]:
    """Return a kernel's machine code: from the cache, from a process now compiling it, or anew."""
    entry = Entry(kernel)
    if not (found := entry.find()):
        with compiling(kernel.function.__module__, _PATIENCE):
            if not (found := entry.find()):
                result = compile_into(entry, kernel)
                return _callable(kernel, lambda _: result)
    rebuild, parts = cast(Any, CompileResult)._rebuild, pickle.loads(found[1])
    return _callable(kernel, lambda context: rebuild(context, *parts))


def compile_into(entry: Entry, kernel: Kernel) -> Any:
    """Compile a kernel, store it in its cache entry, and return Numba's `CompileResult`."""
    with global_compiler_lock:
        result = compile_kernel(kernel)
        entry.write(cast(Any, serialize).dumps(result._reduce()))
    return result


def compile_kernel(kernel: Kernel) -> Any:
    """Compile a kernel for its declared signature, and return Numba's `CompileResult`."""
    parameters, result = read_signature(kernel.function)
    returned = types.void if result is None else _numba_type(result)
    with global_compiler_lock:
        for function in HELPERS:
            if function not in _registered:
                cast(Any, register_jitable)(**_OPTIONS)(function)
                _registered.add(function)
        return _dispatcher(kernel)._compiler.compile(tuple(map(_numba_type, parameters)), returned)


def _dispatcher(kernel: Kernel) -> Any:
    return numba.njit(nogil=True, **_OPTIONS)(kernel.function)


def _callable(kernel: Kernel, result: Callable[[Any], Any]) -> Callable[..., Any]:
    """Wrap compiled code in a dispatcher, which refuses arguments of any other type."""
    with global_compiler_lock:
        dispatcher = _dispatcher(kernel)
        dispatcher.add_overload(result(dispatcher.targetctx))
        dispatcher.disable_compile()
    return cast(Callable[..., Any], dispatcher)


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, Array):
        return cast(Any, types.Array)(_numba_type(kind.dtype), kind.dimensions, "C")
    return cast(Any, numba.from_dtype)(kind)
