"""The operations by method and path, and how a request's parts become a function's arguments."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, Unpack, get_args, get_origin, get_type_hints

from foxapple.core.errors import OptionError
from foxapple.core.parsing import refuse_near_misses
from foxapple.games import GAMES
from foxapple.operations.arguments import from_json, from_text
from foxapple.operations.caller import Caller
from foxapple.tables.errors import NotFoundError

F = TypeVar("F", bound=Callable[..., object])


class Download(NamedTuple):
    """An answer that is a file, and not JSON."""

    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Operation:
    """A function of a `Caller` and of named arguments, which its annotations describe.

    An argument comes from the path if that names it, else from a GET's query or another
    method's JSON body. One called ``body`` takes the whole body.
    """

    method: str
    path: str
    """Relative to ``api/``, with ``{name}`` for an argument."""
    function: Callable[..., object]
    searches: bool
    """Whether it may wait for the scheduler."""
    takes_file: bool
    """Whether its body may be as large as a record."""
    mistaken: Mapping[str, str | None]
    """Fields that people send in place of another. None marks one that only looks like a slip."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))

    @cached_property
    def kinds(self) -> dict[str, Any]:
        """The type of each argument."""
        kinds: dict[str, Any] = {}
        for name, kind in get_type_hints(self.function).items():
            if get_origin(kind) is Unpack:
                kinds |= get_type_hints(get_args(kind)[0])
            elif name not in ("caller", "return"):
                kinds[name] = kind
        return kinds

    @cached_property
    def required(self) -> list[str]:
        parameters = inspect.signature(self.function).parameters.values()
        return [p.name for p in parameters if p.default is p.empty and p.name in self.kinds]

    def perform(
        self, caller: Caller, path: Mapping[str, str], query: Mapping[str, str], body: object
    ) -> object:
        """Return the answer as JSON data or a `Download`; raises `FoxappleError`."""
        texts = {**query, **path} if self.method == "GET" else path
        arguments = {
            name: from_text(name, text, self.kinds[name])
            for name, text in texts.items()
            if name in self.kinds
        }
        if "body" in self.kinds:
            arguments["body"] = from_json("body", body, self.kinds["body"])
        elif body is not None:
            arguments = self._fields(body, path) | arguments
        for name in self.required:
            if name not in arguments:
                raise OptionError("error.field.missing", name=name)
        return self.function(caller, **arguments)

    def _fields(self, body: object, path: Mapping[str, str]) -> dict[str, object]:
        if not isinstance(body, dict):
            raise OptionError("error.http.body")
        known = [name for name in self.kinds if name not in path]
        games = GAMES.values() if "options" in known else ()
        for name, meant in self.mistaken.items():
            if meant and name in body and meant not in body:
                raise OptionError("error.field.near-miss", name=name, meant=meant)
        doubtful = {name: value for name, value in body.items() if name not in self.mistaken}
        refuse_near_misses(doubtful, known, [name for game in games for name in game.option_names])
        return {
            name: from_json(name, body[name], self.kinds[name]) for name in known if name in body
        }


OPERATIONS: list[Operation] = []


def operation(
    method: str,
    path: str,
    *,
    searches: bool = False,
    takes_file: bool = False,
    mistaken: Mapping[str, str | None] | None = None,
) -> Callable[[F], F]:
    """Register a function as an operation, and leave it as it is."""

    def register(function: F) -> F:
        OPERATIONS.append(Operation(method, path, function, searches, takes_file, mistaken or {}))
        return function

    return register


def find(method: str, path: str) -> tuple[Operation, dict[str, str]]:
    """Return the operation at a path under ``api/``, and the arguments in that path."""
    for each in OPERATIONS:
        if each.method == method and (found := each.pattern.fullmatch(path)):
            return each, found.groupdict()
    raise NotFoundError("error.http.missing")
