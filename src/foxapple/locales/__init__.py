"""Words: one catalogue a language, and messages that stay data until they are shown.

A catalogue merges the JSON files in its language's folder here and in each game's ``locales``.
An entry is a text with ``{placeholders}``, or one such text for each plural form, chosen by the
``count`` parameter. Where a language addresses a child differently, its ``child.json`` rewords KEY
as ``child.KEY``, for the page.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NotRequired, TypeAlias, TypedDict

LANGUAGES = ("en", "ru", "uk")

Param: TypeAlias = "int | str | Message | tuple[Param, ...]"
Entry: TypeAlias = str | dict[str, str]

FOLDERS = [Path(__file__).parent]
"""Every folder of catalogues: the shared one, then each registered game's."""

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class MessageJson(TypedDict):
    key: str
    params: NotRequired[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Message:
    """Something to say, in no language yet.

    >>> Message.of("token.g", count=2).text("ru")
    '2 зелёных яблока'
    """

    key: str
    params: Mapping[str, Param] = field(default_factory=dict)

    @classmethod
    def of(cls, key: str, /, **params: Param) -> Message:
        return cls(key, params)

    def text(self, lang: str = "en") -> str:
        entry = catalogue(lang)[self.key]
        if not isinstance(entry, str):
            entry = entry[_plural_form(lang, self.params["count"])]
        return _PLACEHOLDER.sub(lambda found: _word(self.params[found[1]], lang), entry)

    def to_json(self) -> MessageJson:
        return {"key": self.key, "params": {k: _plain(v) for k, v in self.params.items()}}

    def __str__(self) -> str:
        return self.text()


def say(lang: str, key: str, /, **params: Param) -> str:
    """The catalogue's text for `key`, filled in."""
    return Message(key, params).text(lang)


@cache
def catalogue(lang: str) -> dict[str, Entry]:
    """Every entry of one of `LANGUAGES`, in file order."""
    entries: dict[str, Entry] = {}
    for folder in FOLDERS:
        for part in sorted((folder / lang).glob("*.json")):
            entries |= json.loads(part.read_bytes())
    return entries


def add_catalogues(folder: Path) -> None:
    """Merge a game's words into the catalogues. `folder` holds a folder for each language."""
    FOLDERS.append(folder)
    catalogue.cache_clear()


def pick_language(*wishes: str | None) -> str:
    """The first of the wished locales that we speak, else English.

    >>> pick_language(None, "de-DE", "uk_UA.UTF-8")
    'uk'
    """
    names = {"english": "en", "russian": "ru", "ukrainian": "uk"}  # as Windows spells locales
    for wish in wishes:
        code = re.split(r"[^a-z]", (wish or "").strip().lower())[0]
        if (code := names.get(code, code)) in LANGUAGES:
            return code
    return "en"


def _plural_form(lang: str, count: Param) -> str:
    from babel import Locale  # late: it takes longer to load than the rules do

    assert isinstance(count, int)
    return Locale(lang).plural_form(count)


def _word(value: Param, lang: str) -> str:
    if isinstance(value, Message):
        return value.text(lang)
    if isinstance(value, tuple):
        return ", ".join(_word(item, lang) for item in value)
    return str(value)


def _plain(value: Param) -> object:
    if isinstance(value, Message):
        return value.to_json()
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
