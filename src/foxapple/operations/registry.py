"""The operations by method and path. Their annotations are the one description of the wire.

msgspec checks each request against them, and the page's types and the OpenAPI file are made from
them.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec

from foxapple.core.errors import NotFoundError, OptionError, quote
from foxapple.core.parsing import refuse_near_misses
from foxapple.games import GAMES
from foxapple.operations.caller import Caller

F = TypeVar("F", bound=Callable[..., object])


class Download(NamedTuple):
    """An answer that is a file, and not JSON."""

    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Operation:
    """A function of a `Caller` and of named arguments.

    An argument comes from the path if that names it, else from a GET's query or another
    method's JSON body. One called ``body`` takes the whole body, as a `Struct` or a dict.
    """

    method: str
    path: str
    """Relative to ``api/``, with ``{name}`` for an argument."""
    function: Callable[..., object]
    searches: bool = False
    """Whether it may wait for the scheduler."""
    takes_file: bool = False
    """Whether its body may be as large as a record."""
    mistaken: Mapping[str, str | None] = field(default_factory=dict)
    """Fields that people send in place of another. None marks one that only looks like a slip."""
    public: bool = False
    """Whether docs/http.md promises it to programs."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def kinds(self) -> dict[str, Any]:
        """The type of each argument, or of each field of a `Struct` that is the body."""
        if self._struct:
            return {each.name: each.type for each in msgspec.structs.fields(self._struct)}
        return {name: kind for name, kind in self.hints.items() if name not in ("caller", "return")}

    @cached_property
    def required(self) -> list[str]:
        parameters = inspect.signature(self.function).parameters.values()
        return [p.name for p in parameters if p.default is p.empty and p.name in self.kinds]

    @cached_property
    def _struct(self) -> Any:
        body = self.hints.get("body")
        return body if inspect.isclass(body) and issubclass(body, msgspec.Struct) else None

    def perform(
        self, caller: Caller, path: Mapping[str, str], query: Mapping[str, str], body: object
    ) -> object:
        """Return the answer, for msgspec to encode, or a `Download`; raises `FoxappleError`."""
        texts = {**query, **path} if self.method == "GET" else path
        if body is not None and not isinstance(body, dict):
            raise OptionError("error.http.body")
        given = body or {}
        given = {"body": given} if "body" in self.kinds else self._fields(given, path)
        arguments = self._convert(given, strict=True) | self._convert(texts, strict=False)
        for name in self.required:
            if name not in arguments:
                raise OptionError("error.field.missing", name=name)
        if self._struct:
            return self.function(caller, self._struct(**arguments))
        return self.function(caller, **arguments)

    def _convert(self, given: Mapping[str, object], strict: bool) -> dict[str, object]:
        arguments = {}
        for name in (name for name in given if name in self.kinds):
            if isinstance(value := given[name], str):
                value = value.replace("\0", "\x1a")  # PostgreSQL takes any control code but NUL
            try:
                arguments[name] = msgspec.convert(value, self.kinds[name], strict=strict)
            except msgspec.ValidationError:
                if value is not None:  # where null has no meaning, it leaves a field out
                    raise OptionError("error.http.field", name=quote(name)) from None
        return arguments

    def _fields(self, body: dict[str, object], path: Mapping[str, str]) -> dict[str, object]:
        known = [name for name in self.kinds if name not in path]
        games = GAMES.values() if "options" in known else ()
        for name, meant in self.mistaken.items():
            if meant and name in body and meant not in body:
                raise OptionError("error.field.near-miss", name=name, meant=meant)
        doubtful = {name: value for name, value in body.items() if name not in self.mistaken}
        refuse_near_misses(doubtful, known, [name for game in games for name in game.option_names])
        return {name: body[name] for name in known if name in body}


OPERATIONS: list[Operation] = []


def operation(method: str, path: str, **traits: Any) -> Callable[[F], F]:
    """Register a function as an `Operation`, and leave it as it is."""

    def register(function: F) -> F:
        OPERATIONS.append(Operation(method, path, function, **traits))
        return function

    return register


def find(method: str, path: str) -> tuple[Operation, dict[str, str]]:
    """Return the operation at a path under ``api/``, and the arguments in that path."""
    for each in OPERATIONS:
        if each.method == method and (found := each.pattern.fullmatch(path)):
            return each, found.groupdict()
    raise NotFoundError("error.http.missing")
