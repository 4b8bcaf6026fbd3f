"""The operations about a visitor: who they are, their games and their preferences."""

from __future__ import annotations

import re
from typing import Any, TypedDict

from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json
from foxapple.operations.caller import Caller, HostJson
from foxapple.operations.registry import operation
from foxapple.profiles.devices import SignedOutError
from foxapple.profiles.talk import MAX_TEXT
from foxapple.tables.keys import ID_PATTERN, new_secret
from foxapple.tables.setup import MAX_NAME
from foxapple.tables.storage.visitors import PREFERENCE_NAME
from foxapple.tables.wire import BestScore, SavedGame


class Greeting(HostJson):
    visitor: str
    signed_out: bool
    """Whether the secret that the browser came with has been signed out, and so replaced."""


class GameList(TypedDict):
    tables: list[SavedGame]
    best: list[BestScore]


@operation("GET", "hello")
def hello(caller: Caller) -> Greeting:
    """Describe the host, and give a newcomer the secret that names them from now on."""
    try:
        secret, signed_out = caller.known_device().secret if caller.device else "", False
    except SignedOutError:
        secret, signed_out = "", True
    host = caller.describe_host()
    return {
        **host,
        "limits": host["limits"] | {"name": MAX_NAME, "text": MAX_TEXT},
        "signed_out": signed_out,
        "visitor": secret if re.fullmatch(r"[!-~]{1,200}", secret) else new_secret(),
    }


@operation("GET", "tables")
def list_tables(caller: Caller, before: float | None = None) -> GameList:
    if (visitor := caller.visitor) is None:
        return {"tables": [], "best": []}
    tables = caller.tables
    return {"tables": tables.games(visitor, before), "best": tables.visitors.best_scores(visitor)}


@operation("DELETE", "tables/{id}")
def forget_table(caller: Caller, id: str) -> Json:
    visitor = caller.known_visitor()
    if ID_PATTERN.fullmatch(id):
        caller.tables.visitors.forget(visitor, id)
    return {}


@operation("GET", "preferences/{name}")
def read_preference(caller: Caller, name: str) -> object:
    _check(name)
    return caller.visitor and caller.tables.visitors.preference(caller.visitor, name)


@operation("PUT", "preferences/{name}")
def write_preference(caller: Caller, name: str, body: Any) -> object:
    _check(name)
    caller.tables.visitors.set_preference(caller.known_visitor(), name, body)
    return body


@operation("PATCH", "preferences/{name}")
def merge_preference(caller: Caller, name: str, body: Json) -> object:
    _check(name)
    return caller.tables.visitors.merge_preference(caller.known_visitor(), name, body)


def _check(name: str) -> None:
    if not PREFERENCE_NAME.fullmatch(name):
        raise OptionError("error.http.field", name="name")
