"""Holding an argument to its annotated type. The tables and the games judge its value."""

from __future__ import annotations

import math
from types import UnionType
from typing import Any, get_args, get_origin

from foxapple.core.errors import OptionError, quote

_TRUTH = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(
    ("false", "0", "no", "off"), False
)


def from_json(name: str, value: object, kind: Any) -> object:
    """Return a body's field if it has the type. Nothing is converted: ``true`` is no number."""
    if not _fits(value, kind):
        raise OptionError("error.http.field", name=quote(name))
    return value


def from_text(name: str, text: str, kind: Any) -> object:
    """Return the string, number or truth value that a part of an address spells."""
    kinds = get_args(kind) or (kind,)
    try:
        if bool in kinds:
            return _TRUTH[text.lower()]
        if int in kinds:
            return int(text)
        return from_json(name, float(text) if float in kinds else text, kind)
    except (KeyError, ValueError):
        raise OptionError("error.http.field", name=quote(name)) from None


def _fits(value: object, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if isinstance(value, list) and (origin is list or kind is Any):
        return all(_fits(item, parts[0] if parts else Any) for item in value)
    if isinstance(value, dict) and (origin is dict or kind is Any):
        return all(_fits(item, parts[1] if parts else Any) for item in value.values())
    if isinstance(value, float) and not math.isfinite(value):
        return False
    return kind is Any or type(value) is kind
