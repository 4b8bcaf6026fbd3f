"""A digest of all that a kernel is compiled from, in whichever files that lies."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from foxapple.kernel.arguments import read_signature
from foxapple.kernel.marking import HELPERS

_COMPILER = ("intrinsics.py", "lowering.py", "native.py")


def fingerprint(function: Callable[..., Any]) -> str:
    """Digest a kernel's signature and code, with every helper and constant that it reaches."""
    digest = hashlib.sha256(repr(read_signature(function)).encode())
    for name in _COMPILER:
        digest.update(Path(__file__).with_name(name).read_bytes())
    for part in _parts(function, {function}):
        digest.update(b"%d:%b" % (len(part), part))
    return digest.hexdigest()[:24]


def _parts(function: Any, seen: set[object]) -> Iterator[bytes]:
    names: list[str] = []
    yield from _code(function.__code__, names)
    yield from _value(function.__defaults__, names, seen)
    for cell in function.__closure__ or ():
        yield from _value(cell.cell_contents, names, seen)
    yield from _members(function.__globals__, names, seen)


def _code(code: CodeType, names: list[str]) -> Iterator[bytes]:
    """Yield what the bytecode does, and add the globals and attributes that it names to `names`."""
    names += code.co_names
    yield code.co_code
    yield repr((code.co_names, code.co_argcount, code.co_varnames)).encode()
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code(constant, names)
        else:
            yield repr(constant).encode()


def _members(namespace: dict[str, Any], names: list[str], seen: set[object]) -> Iterator[bytes]:
    for name in names:
        if name in namespace:
            yield from _value(namespace[name], names, seen)


def _value(value: Any, names: list[str], seen: set[object]) -> Iterator[bytes]:
    if isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape)).encode() + value.tobytes()
    elif isinstance(value, tuple):
        for item in value:
            yield from _value(item, names, seen)
    elif isinstance(value, ModuleType):
        if value is not np and (value, *names) not in seen:
            seen.add((value, *names))
            yield from _members(vars(value), names, seen)
    elif callable(value):
        yield getattr(value, "__qualname__", "").encode()
        if isinstance(value, FunctionType) and value in HELPERS and value not in seen:
            seen.add(value)
            yield from _parts(value, seen)
    else:
        yield repr(value).encode()
