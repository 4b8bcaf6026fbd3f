"""The decorators that mark a function for compiling."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

_F = TypeVar("_F", bound=Callable[..., Any])

KERNELS: dict[str, Kernel] = {}
"""Every kernel defined so far, by its full name."""
HELPERS: list[Callable[..., Any]] = []
"""Every helper defined so far."""


class Kernel:
    """A function whose machine code is loaded, or compiled, when it is first called."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function = function
        self.name = f"{function.__module__}.{function.__name__}"
        self._compiled: Callable[..., Any] | None = None
        self._loading = threading.Lock()

    def __call__(self, *arguments: Any) -> Any:
        return (self._compiled or self.load())(*arguments)

    def load(self) -> Callable[..., Any]:
        """Return the compiled function."""
        with self._loading:
            if self._compiled is None:
                if sys.platform == "emscripten":
                    from foxapple.kernel.wasm import load
                else:
                    from foxapple.kernel.native import load

                self._compiled = load(self)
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
