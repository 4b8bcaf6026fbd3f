"""Input as people really type and save it."""

import codecs
import io
import itertools
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foxapple import apples, duet
from foxapple.core.errors import FoxappleError
from foxapple.core.parsing import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_LINE,
    read_json,
    read_lines,
    refuse_near_misses,
)
from foxapple.duet.rules.board import read_board
from foxapple.games import read_record

FOLDER = Path(__file__).parents[1] / "fixtures"
RECORD = (FOLDER / "record-v1-duet-own-board.json").read_text(encoding="utf-8")
BOARD = (FOLDER / "board-v1.json").read_text(encoding="utf-8")
POSITION = "g1,r2,g3,r1,P/r1,g3,r1,r5,r3/g1,g1,r3,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,g5,r3 0,0 0,0 A c3"
SAVED = {
    "utf-8": lambda text: text.encode(),
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 bare": lambda text: text.encode("utf-16-le"),
    "utf-16 big bare": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


class Trickle(io.RawIOBase):
    """A pipe that hands over `size` bytes at a time."""

    def __init__(self, data, size):
        self._data, self._size = iter(data), size

    def read1(self, limit):
        return bytes(itertools.islice(self._data, min(limit, self._size)))


def refusal(read, source):
    with pytest.raises(FoxappleError) as caught:
        read(source)
    assert caught.value.text("ru") != str(caught.value) != caught.value.text("uk")
    return str(caught.value)


def listed(data):
    return list(read_lines(io.BytesIO(data)))


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_open_however_they_were_saved(save):
    assert read_record(save(f"\n\n{RECORD}")) == read_record(RECORD)
    assert read_board(save(BOARD)) == read_board(BOARD)
    data = save("\n# список\n  один \n\n\t\n #\ntwo\n")
    assert listed(data) == [(3, "один"), (7, "two")]
    for size in (4, 5, 7):
        assert list(read_lines(Trickle(data, size))) == listed(data)


@pytest.mark.parametrize("typed", ["E5", " e 5 ", "е5", "Е5", "\xa0e5\u200b", "e5\r\n"])
def test_a_square_in_any_case_on_any_keyboard(typed):
    state = apples.State.parse(POSITION)
    assert state.play(typed) == state.play("e5")


def test_positions_cards_and_options_likewise():
    cyrillic = POSITION.replace("P", "Р").replace("A", "А").replace("c3", "С3")
    for typed in (POSITION.upper(), cyrillic, f"  {POSITION.replace(',', ' , ')}\t"):
        assert str(apples.State.parse(typed)) == POSITION
    state = duet.deal(seed=1)
    assert state.play(" а  d 4 ") == state.play("A D4")
    assert state.normalise("В MOVE −3") == "B move -3"
    loud = json.loads(RECORD) | {"game": "Duet ", "first": "а", "version": 1.0}
    loud["options"] = {"RULES": " Full", "Level": "1", "board": loud["options"]["board"]}
    loud["deals"] = [[card.lower() for card in deal] for deal in loud["deals"]]
    assert read_record(json.dumps(loud)) == read_record(RECORD)


def test_unknown_fields_are_ignored_but_not_inside_options():
    record = json.loads(RECORD) | {"note": {"by": ["me"]}}
    assert read_record(record) == read_record(RECORD)
    assert read_board(json.dumps(json.loads(BOARD) | {"note": 1})) == read_board(BOARD)
    record["options"]["jokers"] = True
    assert "Unknown option “jokers”" in refusal(read_record, record)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "The file is empty"),
        ("[]", "one JSON object"),
        ('{"a": 1,\n}', "no comma before a closing bracket"),
        ("// mine\n{}", "line 1, column 1: JSON allows no comments"),
        ("{'a': 1}", "straight double quotes"),
        ("{}\n{}", "line 2, column 1: More text follows"),
        ('{"a" 1}', "line 1, column 6: This is not valid JSON"),
        ('{"moves": [], "moves": []}', "“moves” is given twice"),
        ('{"format": "foxapple", "version": "1"}', 'a whole number, not "1"'),
        ('{"format": "foxapple", "version": 1.5}', "a whole number, not 1.5"),
        ('{"format": "foxapple", "version": 2}', "version 2 is newer"),
        ('{"format": "foxapple", "version": %s}' % ("9" * 5000), "a whole number"),
        ('{"name": "Оля"}'.encode("cp1251"), "not UTF-8 or UTF-16 text (byte 11)"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_with_its_cause(text, words):
    assert words in refusal(read_record, text)


def test_a_file_cut_anywhere_is_said_to_be_cut_short():
    whole = RECORD.rstrip()
    for length in itertools.chain(range(1, 500), range(len(whole) - 100, len(whole))):
        assert "cut short" in refusal(read_record, whole[:length]), whole[:length]


def test_size_and_depth_have_exact_limits():
    assert read_json(b"1".ljust(MAX_BYTES)) == 1
    assert "over 1 MB" in refusal(read_json, b"1".ljust(MAX_BYTES + 1))
    assert read_json("[" * MAX_DEPTH + '"[[["' + "]" * MAX_DEPTH)
    assert "nested deeper" in refusal(read_json, "[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1))
    assert "nested deeper" in refusal(read_json, "[" * MAX_BYTES)


def test_a_list_is_streamed():
    lines = read_lines(Trickle(itertools.cycle(b"again\n"), 100))
    assert list(itertools.islice(lines, 5000))[-1] == (5000, "again")
    endless = read_lines(Trickle(itertools.chain(b"\n", itertools.cycle(b"x")), MAX_LINE))
    assert "line 2: The line is far too long" in refusal(next, endless)


def test_only_comments_may_be_long_or_in_another_encoding():
    comment = "# сад".encode("cp1251") * MAX_LINE
    assert listed(comment + b"\r\nnext") == [(2, "next")]
    assert "line 2: The line is not UTF-8" in refusal(listed, "a\nс3".encode("cp1251"))


@given(st.binary(max_size=40), st.integers(0, len(RECORD)))
def test_damage_anywhere_is_refused_or_harmless(noise, at):
    data = RECORD.encode()
    try:
        record = read_record(data[:at] + noise + data[at:])
    except FoxappleError as error:
        assert str(error).isprintable()
    else:
        assert read_record(str(record)) == record


def near_misses(data):
    refuse_near_misses(data, ("game", "options", "partner", "seed"), misplaced=("level", "long"))


@pytest.mark.parametrize(
    ("field", "meant"),
    [
        ("Partner", "“partner”?"),
        ("GAME ", "“game”?"),
        ("option", "“options”?"),
        ("optoins", "“options”?"),
        ("sede", "“seed”?"),
        ("level", "“level” inside “options”?"),
        ("Levels", "“level” inside “options”?"),
        ("long", "“long” inside “options”?"),
    ],
)
def test_a_near_miss_is_refused_with_what_was_meant(field, meant):
    assert f"Did you mean {meant}" in refusal(near_misses, {"game": "x", field: 1})


def test_unrelated_fields_are_no_near_misses():
    extras = ["name", "note", "log", "comment", "player", "client", "id", "", "x" * 100_000]
    assert near_misses({"game": "x"} | dict.fromkeys(extras, 1)) is None
