"""The types that a kernel's parameters may have, so that it can be compiled before any call.

They are `int` and `float` (64 bits each), `Annotated[Any, DTYPE]` for one NumPy record, and
`Annotated[Any, Array(DTYPE, dimensions)]` for a C-contiguous array. A kernel returns `int`,
`float` or `None`.
"""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args, get_type_hints

import numpy as np


class Array(NamedTuple):
    """The type of a C-contiguous array."""

    dtype: np.dtype[Any]
    dimensions: int = 1


Ints: TypeAlias = Annotated[Any, Array(np.dtype(np.int64))]
IntMatrix: TypeAlias = Annotated[Any, Array(np.dtype(np.int64), 2)]
Floats: TypeAlias = Annotated[Any, Array(np.dtype(np.float64))]

Kind: TypeAlias = Array | np.dtype[Any]
"""An array, or the dtype of one number or one record."""

_NUMBERS: dict[object, np.dtype[Any]] = {int: np.dtype(np.int64), float: np.dtype(np.float64)}


class Signature(NamedTuple):
    """The types of a kernel's parameters, and of its result if it has one."""

    parameters: tuple[Kind, ...]
    result: np.dtype[Any] | None


def read_signature(function: Callable[..., Any]) -> Signature:
    """Return the signature that a kernel's annotations declare; raises `TypeError`."""
    hints = get_type_hints(function, include_extras=True)
    parameters: list[Kind] = []
    for name in signature(function).parameters:
        hint = hints.get(name)
        kind = _NUMBERS[hint] if hint in (int, float) else (None, *get_args(hint))[-1]
        if not isinstance(kind, Array | np.dtype):
            raise TypeError(f"{function.__name__}: `{name}` needs a type from {__name__}")
        parameters.append(kind)
    if hints.get("return") not in (int, float, type(None)):
        raise TypeError(f"{function.__name__} must be declared to return int, float or None")
    return Signature(tuple(parameters), _NUMBERS.get(hints["return"]))
