"""The functions marked for compiling, and the `helper` decorator."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

_F = TypeVar("_F", bound=Callable[..., Any])

KERNELS: dict[str, Kernel] = {}
"""Every kernel defined so far, by its full name."""
HELPERS: list[Callable[..., Any]] = []
"""Every helper defined so far."""


class Kernel:
    """A function to compile, and the full name under which its machine code is kept."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name = f"{function.__module__}.{function.__name__}"


def helper(function: _F) -> _F:
    """Let kernels call a function. Python can still call it too, uncompiled."""
    HELPERS.append(function)
    return function
