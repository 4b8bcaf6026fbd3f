"""The options of 22 Apples, and its first states: shuffled, or read from a record."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from foxapple.apples.rules.notation import parse_token
from foxapple.apples.rules.orchard import BOX, BROWN_FACES, LONG, ROTTEN_OUT, SQUARE
from foxapple.apples.rules.state import State
from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError, NotationError, OptionError, RecordError
from foxapple.core.parsing import (
    Json,
    read_choice,
    read_field,
    read_keys,
    refuse_near_misses,
    respell_fields,
)
from foxapple.core.seats import Seat, other, read_seat

VARIANTS = ("dog", "long", "rotten")
OPTION_NAMES = (*VARIANTS, "faces")


def deal(
    seed: int | None = None,
    *,
    dog: bool = False,
    long: bool = False,
    rotten: bool = False,
    faces: Sequence[str] | None = None,
    first: Seat = "A",
) -> State:
    """Deal a new game. The long orchard lies face down until a move such as ``row 3``.

    >>> len(deal(seed=1).legal())
    8
    """
    options = read_options({"dog": dog, "long": long, "rotten": rotten, "faces": faces})
    return shuffle(options, read_seat(first, "first"), Chance(seed))


def read_options(raw: object) -> Json:
    given = read_keys(raw, OPTION_NAMES)
    options: Json = {
        name: read_choice(name, given.get(name, False), (True, False)) for name in VARIANTS
    }
    if "faces" in given:
        options["faces"] = read_faces(given["faces"])
    return options


def read_faces(raw: object) -> list[str]:
    """Read the eight brown tokens' faces, from a list or from text such as ``g2, g2, g4 …``."""
    faces = re.findall(r"[^\s,;]\s*[0-9]+|[^\s,;]+", raw) if isinstance(raw, str) else raw
    if not isinstance(faces, list | tuple) or len(faces) != len(BROWN_FACES):
        raise OptionError("error.apples.faces")
    try:
        return [parse_token(face) for face in faces]
    except NotationError as error:
        raise OptionError("error.at", place="faces", cause=error.message) from None


def shuffle(options: Json, first: Seat, chance: Chance) -> State:
    """Return a first state for checked options."""
    pieces: list[str | None] = list(BOX)
    if options["rotten"]:
        for token in ROTTEN_OUT:
            pieces.remove(token)
        pieces += chance.shuffled(options.get("faces", BROWN_FACES))[: len(ROTTEN_OUT)]
    cells = tuple(chance.shuffled(pieces if options["long"] else [*pieces, None]))
    return keep_faces(lay_out(cells, options["dog"], first), options)


def keep_faces(state: State, options: Json) -> State:
    """Note the players' own brown faces on a first state, for its record and its rematch."""
    faces = options.get("faces", BROWN_FACES)
    own = options["rotten"] and sorted(faces) != sorted(BROWN_FACES)
    return replace(state, faces=tuple(faces)) if own else state


def read_start(record: Mapping[str, Any]) -> State:
    """Read the first state of a record's JSON; raises `FoxappleError`."""
    fields = ("start", "face_down", "options")
    record = respell_fields(record, fields)
    refuse_near_misses(record, fields, OPTION_NAMES)
    options, text = read_options(record.get("options")), read_field(record, "start", str)
    try:
        state = State.parse(text)
    except FoxappleError as error:
        error.at("start")
        raise
    actual = state.options_json()
    given = read_keys(record.get("options"), OPTION_NAMES)
    for name in ("dog", "long"):
        if name in given and options[name] != actual[name]:
            raise RecordError("error.apples.start-differs", name=name)
    state = keep_faces(state, options | {"rotten": options["rotten"] or actual["rotten"]})
    if record.get("face_down") is None:
        return state
    if state.beside is None or not all(state.cells) or state.dog is not None or state.result:
        raise RecordError("error.apples.face-down")
    blind = read_choice("face_down", record["face_down"], ("blind", "prepared")) == "blind"
    return replace(state, face_down="blind" if blind else "prepared")


def lay_out(cells: tuple[str | None, ...], dog: bool, first: Seat) -> State:
    """Return the first state for 24 tokens (the long orchard), or those and the picker's gap."""
    turn = other(first) if dog else first
    if len(cells) == len(BOX):
        return State(cells, LONG[0], None, 0, turn=turn, dog_to_move=dog, face_down="blind")
    return State(cells, SQUARE[0], cells.index(None), turn=turn, dog_to_move=dog)
