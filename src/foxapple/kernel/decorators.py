"""`kernel` and `helper`, which mark functions for compiling, and the lists of both."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from functools import update_wrapper
from importlib import import_module
from typing import Any, TypeVar, cast

_F = TypeVar("_F", bound=Callable[..., Any])

KERNELS: dict[str, Kernel] = {}
"""Every kernel defined so far, by its full name."""
HELPERS: list[Callable[..., Any]] = []


class Kernel:
    """A function whose machine code is loaded, or compiled, when it is first called."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function, self.name = function, f"{function.__module__}.{function.__name__}"
        self._compiled: Callable[..., Any] | None = None
        self._loading = threading.Lock()

    def __call__(self, *arguments: Any) -> Any:
        return (self._compiled or self.load())(*arguments)

    def load(self) -> Callable[..., Any]:
        """Return the compiled function."""
        backend = "wasm" if sys.platform == "emscripten" else "native"
        with self._loading:
            if self._compiled is None:
                self._compiled = import_module(f"foxapple.kernel.{backend}").load(self)
            return self._compiled


def kernel(function: _F) -> _F:
    """Compile a function that Python calls. It runs without the interpreter's lock.

    Annotate each parameter and the result with a type from `foxapple.kernel.arguments`, and pass
    arguments by position. A kernel may not allocate, raise or recurse, nor call another kernel.
    """
    compiled = Kernel(function)
    KERNELS[compiled.name] = compiled
    return cast(_F, compiled)


def helper(function: _F) -> _F:
    """Let kernels call a function. Python can still call it too, uncompiled."""
    HELPERS.append(function)
    return function
