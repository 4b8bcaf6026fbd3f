"""Reads the "preferences" in which the first two releases kept a name, choices and progress.

They come from databases of revisions 0001 and 0002, and from profile files of version 1. A page
wrote them unchecked, so whatever has another shape is passed over.
"""

import datetime
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NamedTuple

import msgspec

from foxapple.core.journey import DAILY, EarnedJson
from foxapple.core.keys import new_id
from foxapple.core.names import clean_name
from foxapple.core.parsing import Json
from foxapple.games import GAMES
from foxapple.results.result import Played, Result, learnt, solved

_LONGEST_RUN = 20_000


class Converted(NamedTuple):
    name: str
    face: str
    settings: Json
    results: list[Result]


class Best(msgspec.Struct):
    game: str
    score: Annotated[int, msgspec.Meta(ge=0, le=10**6)]
    options: Json = {}


def convert(preferences: Json) -> Converted:
    known = {name: value for name, value in preferences.items() if isinstance(value, dict)}
    person, results = known.get("player", {}), list[Result]()
    for game in GAMES:
        for name in (f"puzzles-{game}", *(["puzzles"] if game == "apples" else [])):
            results += (solved(game, each) for each in _puzzles(known.get(name, {})))
        results += _journey(game, known.get(f"progress-{game}", {}))
    settings: Json = {name: value for name, value in known.items() if name.startswith("setup-")}
    settings |= known.get("settings", {}) | ({"asked": True} if person.get("asked") else {})
    name, face = (
        each if isinstance(each, str) else "" for each in map(person.get, ("name", "avatar"))
    )
    return Converted(
        clean_name(name), face if re.fullmatch("[a-z-]{1,20}", face) else "", settings, results
    )


def best_score(game: str, options: Json, score: int, other: str | None = None) -> Played:
    """Return a best score whose game may no longer be stored."""
    id = new_id(json.dumps([game, options, score, other], sort_keys=True))
    return Played(id=id, game=game, other=other, options=options, score=score)


def _journey(game: str, fields: Json) -> Iterator[Result]:
    for field in (name for name, value in fields.items() if value):
        if found := re.fullmatch(r"star/([\w-]{1,40})/([0-2])", field):
            goals = tuple(index == int(found[2]) for index in range(3))
            yield Played(id=f"{game}/{field}", game=game, stage=found[1], goals=goals)
        elif found := re.fullmatch(r"lesson/([\w-]{1,40})", field):
            yield learnt(game, found[1])
        elif found := re.fullmatch(r"daily/([0-9-]{10})", field):
            with suppress(msgspec.MsgspecError):
                earned = msgspec.json.decode(str(fields[field]), type=EarnedJson)
                yield Played(
                    id=new_id(f"{game} {field} {earned}"),
                    game=game,
                    stage=DAILY,
                    date=found[1],
                    goals=tuple(earned["goals"]),
                    points=earned["points"],
                    moves=earned["moves"],
                )


def _puzzles(fields: Json) -> Iterator[str]:
    """The first release kept the highest number of each grade, and a streak with its last day."""
    yield from (name for name in fields if re.fullmatch(r"(?:daily|[0-9])/[0-9-]{1,20}", name))
    with suppress(TypeError, AttributeError):
        for grade in "123":
            highest = min(fields.get("grades", {}).get(grade, 0), _LONGEST_RUN)
            yield from (f"{grade}/{number}" for number in range(1, highest + 1))
    with suppress(TypeError, KeyError, ValueError, OverflowError):
        last = datetime.date.fromisoformat(fields["daily"])
        for days in range(min(fields["streak"], _LONGEST_RUN)):
            yield f"{DAILY}/{last - datetime.timedelta(days)}"
