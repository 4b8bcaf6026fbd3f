"""A game's rules in words, read from its catalogue. The page reads them in js/rules/topics.js.

After ``rules.GAME.``, in the catalogue's order, a key is one of:

==================  ===================================================================
``PART.part``       a heading over the topics that follow
``TOPIC.title``     starts a topic. The topic ``short`` is enough to start playing.
``TOPIC.N``         a paragraph
``TOPIC.ruling.N``  a paragraph that settles what the printed rules leave open
``TOPIC.words``     further words by which a search finds the topic
==================  ===================================================================

A title or paragraph whose key ends in ``.if.NAME.VALUE`` holds only under that setting.
"""

from __future__ import annotations

from typing import NamedTuple

from foxapple.core.parsing import Json
from foxapple.locales import catalogue, say

SHORT = "short"


class Paragraph(NamedTuple):
    name: str
    """Such as ``path.1``. Wordings for different settings share it."""
    text: str
    condition: str
    """``NAME.VALUE``, or nothing if it always holds."""

    @property
    def is_ruling(self) -> bool:
        return ".ruling." in self.name


class Topic(NamedTuple):
    name: str
    title: str
    condition: str
    part: str
    paragraphs: list[Paragraph]


def condition(name: str, value: object) -> str:
    """Return a setting as keys spell it, such as ``abilities.true``."""
    return f"{name}.{value}".lower()


def read_topics(game: str, lang: str, settings: Json | None = None) -> list[Topic]:
    """Return the rules that hold under `settings`, or without them every wording."""
    prefix, part = f"rules.{game}.", ""
    holding = {"", *(condition(*setting) for setting in (settings or {}).items())}
    topics: dict[str, Topic] = {}
    for key in (key for key in catalogue(lang) if key.startswith(prefix)):
        name, _, needs = key.removeprefix(prefix).partition(".if.")
        topic, _, kind = name.partition(".")
        if settings is not None and needs not in holding:
            continue
        if kind == "part":
            part = topic
        elif kind == "title":
            topics[topic] = Topic(topic, say(lang, key), needs, part, [])
        elif kind != "words" and topic in topics:
            topics[topic].paragraphs.append(Paragraph(name, say(lang, key), needs))
    return list(topics.values())
