"""Reads text and JSON as people type and save them, and refuses the rest with its cause."""

from __future__ import annotations

import codecs
import difflib
import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache, partial, wraps
from itertools import chain
from typing import IO, Any, TypeAlias, TypeVar

from foxapple.core.errors import NotationError, OptionError, RecordError, quote
from foxapple.locales import Message

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_LINE = 10_000

# Cyrillic letters that look like Latin ones, dashes that look like a minus, invisible marks.
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u200e\u200f\u2060\x1a")
_LOOKALIKES = str.maketrans("авсерокмтхуіѕ−–—", "abcepokmtxyis---") | _INVISIBLE
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LINE_END = re.compile(r"\r\n|\r(?!\Z)|\n")


def tidy(text: str) -> str:
    """Return notation in Latin lower case, with single spaces.

    >>> tidy("  А   Move −3 ")
    'a move -3'
    """
    return " ".join(text.lower().translate(_LOOKALIKES).split())


def move_parser(parse: Callable[[str], T]) -> Callable[[object], T]:
    """Make a game's parser of moves refuse what is not text, and remember its answers."""
    cached = lru_cache(maxsize=512)(parse)

    @wraps(parse)
    def parse_move(text: object) -> T:
        if not isinstance(text, str):
            raise NotationError("error.move.text")
        return cached(text if len(text) < 20 else tidy(text))  # no padding stays in the cache

    return parse_move


def strip_direction_controls(name: str) -> str:
    """Return a name without the invisible characters that would reverse the text after it."""
    return _DIRECTION_CONTROLS.sub("", name)


def well_formed(data: T) -> T:
    """Return JSON data with a "?" for each half of a character, which no encoding can hold."""
    mended: T = json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
    return mended


def read_json(data: bytes | str) -> Any:
    """Parse a whole JSON file, refusing one that is huge, deep, cut short or ambiguous."""
    if len(data) > MAX_BYTES:
        raise RecordError("error.file.large")
    try:
        text = data.decode(json.detect_encoding(data)) if isinstance(data, bytes) else data
    except UnicodeDecodeError as error:
        raise RecordError("error.file.encoding", byte=error.start + 1) from None
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise RecordError("error.file.empty")
    _check_depth(text)
    try:
        parsed = json.loads(
            text, object_pairs_hook=_refuse_repeats, parse_int=_number, parse_float=_number
        )
    except json.JSONDecodeError as error:
        place = Message.of("place.column", line=error.lineno, column=error.colno)
        raise RecordError(f"error.file.{_syntax_fault(text, error)}").at(place) from None
    return well_formed(parsed) if "\\ud" in text.lower() else parsed


def read_lines(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Stream the numbered lines of a list, without blank lines and ``#`` comments."""
    for number, text in enumerate(stream_lines(stream), 1):
        line = text.translate(_INVISIBLE).strip()
        if line and not line.startswith("#"):
            if "\ufffd" in line or "\0" in line:
                raise RecordError("error.line.encoding").at(line_place(number))
            yield number, line


def stream_lines(stream: IO[bytes]) -> Iterator[str]:
    """Yield each line as soon as it arrives, so that a program on a pipe is answered as it goes."""
    chunks = iter(partial(getattr(stream, "read1", stream.readline), MAX_LINE), b"")
    if not (first := next(chunks, b"")):
        return
    number, rest = 0, ""
    for text in codecs.iterdecode(chain([first], chunks), json.detect_encoding(first), "replace"):
        *lines, rest = _LINE_END.split(rest + text)
        for line in lines:
            number += 1
            yield _within_limit(line, number)
        if len(rest) > MAX_LINE:
            rest = _within_limit(rest, number + 1) + rest[-1]
    if rest:
        yield rest


def line_place(number: int) -> Message:
    return Message.of("place.line", line=number)


def read_keys(raw: object, known: Collection[str]) -> dict[str, Any]:
    """Return options by their lower-case names, refusing any that is not `known`."""
    if raw is None:
        return {}
    if not isinstance(raw, Mapping):
        raise OptionError("error.option.object")
    options: dict[str, Any] = {}
    for key, value in raw.items():
        name = tidy(str(key))
        if name not in known:
            raise OptionError("error.option.unknown", name=quote(key), known=tuple(known))
        if name in options:
            raise OptionError("error.field.twice", name=name)
        options[name] = value
    return {name: value for name, value in options.items() if value is not None}


def refuse_near_misses(
    data: Mapping[str, object], known: Collection[str], misplaced: Collection[str] = ()
) -> None:
    """Refuse an unknown field that, if it were ignored, would silently give another game.

    That is a `known` field in another case, a close misspelling of one that is absent, or one of
    the `misplaced` names, which belong inside ``options``. Any other unknown field passes.

    >>> refuse_near_misses({"option": {}, "note": "mine"}, ["game", "options"])
    Traceback (most recent call last):
    foxapple.core.errors.OptionError: There is no field “option”. Did you mean “options”?
    """
    absent = [name for name in known if data.get(name) is None]
    long_options = [name for name in misplaced if len(name) > 4]  # "log" is no slip for "long"
    for key in data:
        if key in known:
            continue
        name = tidy(str(key))
        if name not in known and (
            option := name if name in misplaced else _closest(name, long_options, 0.8)
        ):
            raise OptionError("error.field.misplaced", name=quote(key), meant=option)
        if meant := name if name in known else _closest(name, absent, 0.75):
            raise OptionError("error.field.near-miss", name=quote(key), meant=meant)


def respell_fields(data: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Return a file's fields, with each `known` one that is in another case read as meant."""
    fields: dict[str, Any] = {}
    for key, value in data.items():
        name = key if key in known or tidy(str(key)) not in known else tidy(key)
        if name in fields:
            raise RecordError("error.field.twice", name=name)
        fields[name] = value
    return fields


def read_choice(name: str, value: object, choices: Collection[T]) -> T:
    """Return the one of `choices` that `value` spells, in any case; ``1`` is never ``true``."""
    if isinstance(value, str | int):
        for choice in choices:
            if tidy(str(value)) == str(choice).lower():
                return choice
    known = tuple(choice if isinstance(choice, str) else json.dumps(choice) for choice in choices)
    raise OptionError("error.option.value", name=name, value=quote(value), known=known)


def read_number(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise OptionError(
            "error.option.range", name=name, value=_quote_typed(value), low=low, high=high
        )
    return value


def read_field(data: Mapping[str, Any], name: str, kind: type[T]) -> T:
    """Return a field that a file must have, refusing one of another type."""
    if name not in data:
        raise RecordError("error.field.missing", name=name)
    value = data[name]
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        expected = Message.of(f"error.kind.{kind.__name__}")
        raise RecordError("error.field.kind", name=name, kind=expected, value=_quote_typed(value))
    return value


def check_format(data: Mapping[str, Any], name: str, newest: int) -> None:
    """Refuse a file of another format, or of a version that this release cannot know."""
    found = read_field(data, "format", str)
    if tidy(found) != name:
        raise RecordError("error.file.format", found=quote(found), expected=name)
    version = read_field(data, "version", int)
    if version > newest:
        raise RecordError("error.file.newer", version=version, newest=newest)
    if version < 1:
        raise RecordError("error.file.version", version=version)


def _within_limit(line: str, number: int) -> str:
    """Refuse an overlong line, unless it is a comment, of which nothing needs to be kept."""
    if len(line) <= MAX_LINE:
        return line
    if not line.lstrip("\ufeff \t").startswith("#"):
        raise RecordError("error.line.long").at(line_place(number))
    return "#"


def _closest(name: str, names: Collection[str], likeness: float) -> str | None:
    return next(iter(difflib.get_close_matches(name, names, 1, likeness)), None)


def _check_depth(text: str) -> None:
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if depth > MAX_DEPTH:
            raise RecordError("error.file.deep", depth=MAX_DEPTH)


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError("error.field.twice", name=quote(name))
        fields[name] = value
    return fields


def _number(digits: str) -> int | float:
    """JSON has one kind of number, so ``1.0`` is 1. A huge one stays a float, and is refused."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _syntax_fault(text: str, error: json.JSONDecodeError) -> str:
    """Name the likely cause of a syntax error in a file that was cut off or edited."""
    before, after = text[: error.pos].rstrip(), text[error.pos :].strip()
    unfinished = re.fullmatch(r"\w*\.?|-", after) and before[-1:] in tuple("[:,0123456789")
    if not after or unfinished or error.msg.startswith("Unterminated"):
        return "cut"
    if re.match(r",\s*[]}]", before[-1:] + after) or re.match(r",\s*[]}]", after):
        return "comma"
    if after.startswith(("//", "/*", "#")):
        return "comment"
    if error.msg == "Extra data":
        return "extra"
    return "quotes" if after[0] in "'“”«„" else "json"


def _quote_typed(value: object) -> str:
    """Quote a value of the wrong type. Text keeps its quotes, so ``"1"`` is not taken for 1."""
    return f'"{quote(value)}"' if isinstance(value, str) else quote(value)
