"""The `kernel` decorator, which puts off choosing and loading a compiler until the first call."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

from foxapple.kernel.marking import KERNELS, Kernel

_F = TypeVar("_F", bound=Callable[..., Any])


class LazyKernel(Kernel):
    """A kernel whose machine code is loaded, or compiled, when it is first called."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        update_wrapper(self, function)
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
    compiled = LazyKernel(function)
    KERNELS[compiled.name] = compiled
    return cast(_F, compiled)
