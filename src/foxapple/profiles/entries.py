"""Checking the entries that come in a profile file, or from a device."""

import re
from typing import Annotated, TypeVar

import msgspec

from foxapple.core.errors import RecordError, quote
from foxapple.core.parsing import Json
from foxapple.games import get_game
from foxapple.results.result import Played, Result

T = TypeVar("T")
Id = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{20}\Z")]
Face = Annotated[str, msgspec.Meta(pattern=r"\A[a-z-]{0,20}\Z")]


class FilePlayer(msgspec.Struct):
    name: str = ""
    face: Face = ""
    settings: Json = {}


def checked(name: str, raw: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise RecordError("error.profile.entry", name=name, value=str(error)[:200]) from None


def require(condition: object, name: str, value: object) -> None:
    if not condition:
        raise RecordError("error.profile.entry", name=name, value=quote(value))


def read_result(raw: object) -> Result:
    [result] = checked("results", [raw], list[Result])
    game = get_game(result.game)
    require(game.name == result.game, "game", result.game)
    require(re.fullmatch("[!-~]{1,100}", result.id), "id", result.id)
    require(re.fullmatch("[0-9a-f]{20}|", result.other or ""), "other", result.other)
    require(0 <= result.time < 2**53, "time", result.time)
    if isinstance(result, Played):
        require(result.partner in ("", "friend", "local", *game.bots), "partner", result.partner)
        require(re.fullmatch("[0-9a-f]{20}|", result.origin), "origin", result.origin)
        game.read_options(result.options)
    return result
