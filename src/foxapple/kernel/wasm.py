"""Calls the kernels under Pyodide, from the WebAssembly module that is built with the site.

The module exports each kernel by its full name, as a function of one pointer to 64-bit words: room
for the result, then the arguments in Numba's calling convention. It works in NumPy's own memory.
"""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from foxapple.kernel.arguments import Array, Kind, read_signature
from foxapple.kernel.decorators import Kernel

MODULE = Path(__file__).with_name("kernels.wasm")
_RETURNED = (0, -2)
"""Numba's statuses for a function that has returned a value, or None."""


def load(kernel: Kernel) -> Callable[..., Any]:
    """Return a function that checks its arguments and runs the kernel of that name."""
    parameters, result = read_signature(kernel.function)
    export = _library()[kernel.name]
    export.argtypes, export.restype = [ctypes.c_void_p], ctypes.c_int32
    layout = struct.Struct("<8x" + "".join(map(_format, parameters)))
    block_type = ctypes.c_char * layout.size

    def call(*arguments: Any) -> Any:
        words: list[int | float] = []
        for kind, argument in zip(parameters, arguments, strict=True):
            words += _words(kind, argument)
        block = block_type.from_buffer_copy(layout.pack(*words))
        if export(block) not in _RETURNED:
            raise RuntimeError(f"{kernel.name} raised an exception")
        return None if result is None else struct.unpack_from(_format(result), block)[0]

    return call


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(MODULE))


def _format(kind: Kind) -> str:
    if isinstance(kind, Array):
        return "q" * (5 + 2 * kind.dimensions)
    return "d" if kind.kind == "f" else "q"


def _words(kind: Kind, value: Any) -> tuple[int | float, ...]:
    """Flatten an argument. An array starts with two pointers that only reference counts use."""
    if isinstance(kind, Array):
        if (value.dtype, value.ndim) != kind or not value.flags.c_contiguous:
            raise TypeError(f"expected a contiguous {kind}, not {value.dtype} {value.shape}")
        return 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
    if kind.names is None:
        return (value,)
    if value.dtype != kind:
        raise TypeError(f"expected a record of {kind.names}, not {value.dtype}")
    return (np.frombuffer(value, np.uint8).ctypes.data,)
