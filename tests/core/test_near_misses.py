"""A slip in a field's name is read as meant or refused. It never gives another game."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foxapple import FoxappleError, Record, apples, duet, read_record
from foxapple.duet.rules.board import read_board

BOARD = {"name": "Walk", "score": 9, "tiles": 2, "spaces": {"-1": "1", "0": "0", "1": "2+"}}
BOARD["paws"] = [1] * 10
FACES = ["g6", "g7", "g8", "g9", "r6", "r7", "r8", "r9"]
OPTIONS = {"rules": "full", "level": 3, "paws": "winner", "abilities": False, "board": BOARD}
OPTIONS |= {"defeat": "last-tile", "cover": "opposite", "lead": "first"}
DUET = Record(duet.deal(1, **OPTIONS), assisted=True).to_json()
APPLES = Record(apples.deal(1, long=True, rotten=True, faces=FACES), assisted=True).to_json()
FILES = {
    "duet": (DUET, lambda data: read_record(json.dumps(data)).to_json()),
    "apples": (APPLES, lambda data: read_record(json.dumps(data)).to_json()),
    "board": (BOARD, lambda data: replace(read_board(json.dumps(data)), name="")),
}


@st.composite
def slips(draw, name):
    at, letter = draw(st.integers(0, len(name) - 1)), draw(st.sampled_from("aeszx_- "))
    before, after = name[:at], name[at + 1 :]
    swapped = before + after[:1] + name[at] + after[1:]
    typed = [name, before + after, before + letter + after, before + letter + name[at:], swapped]
    return draw(st.sampled_from([str, str.upper, str.title]))(draw(st.sampled_from(typed)))


@pytest.mark.parametrize(
    ("kind", "field"), [(kind, field) for kind, (good, _) in FILES.items() for field in good]
)
@given(data=st.data())
def test_one_slip_in_a_name_never_gives_another_game(kind, field, data):
    good, read = FILES[kind]
    typed = data.draw(slips(field))
    slipped = {typed if name == field else name: value for name, value in good.items()}
    try:
        assert read(slipped) == read(good)
    except FoxappleError as error:
        assert f"Did you mean “{field}”" in str(error) or "is missing" in str(error)
        assert typed.lower() != field


@pytest.mark.parametrize(
    ("good", "name"), [(good, name) for good in (DUET, APPLES) for name in good["options"]]
)
def test_an_option_at_the_top_is_refused(good, name):
    options = dict(good["options"])
    with pytest.raises(FoxappleError, match=f"“{name}” inside “options”"):
        read_record(good | {name.title(): options.pop(name), "options": options})


@pytest.mark.parametrize("kind", FILES)
def test_unrelated_fields_are_still_ignored(kind):
    good, read = FILES[kind]
    extras = ["name", "game", "date", "event", "result", "notes", "title", "author", "log", "seed"]
    assert read(dict.fromkeys(extras, "mine") | good) == read(good)


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("duet", {"Options": {}}, "“options” is given twice"),
        ("apples", {"options": {"dog": True}}, "“dog” disagrees with “start”"),
        ("apples", {"options": {"long": False}}, "“long” disagrees with “start”"),
        ("board", {"rules": "Full"}, "cannot set “rules”"),
        ("board", {"abilities": True}, "cannot set “abilities”"),
    ],
)
def test_a_field_that_cannot_have_its_effect_is_refused(kind, change, cause):
    good, read = FILES[kind]
    with pytest.raises(FoxappleError, match=cause):
        read(good | change)


def test_a_name_loses_the_characters_that_reverse_text():
    board = BOARD | {"name": "Wa\u202elk\u2067"}
    assert read_board(json.dumps(board)).name == "Walk"
    record = read_record(DUET | {"options": {"board": board}, "names": {"a": "A\u202enn"}})
    assert (record.start.options.board.name, record.names) == ("Walk", {"A": "Ann"})


def test_a_record_keeps_all_eight_faces_for_a_rematch():
    played = read_record(APPLES).play("row 2").play("a2")
    assert read_record(str(played)).start.options_json()["faces"] == FACES
    assert "options" not in Record(apples.deal(1, rotten=True)).to_json()


def test_a_record_without_faces_lends_the_four_that_it_shows():
    start = read_record(APPLES | {"options": None}).start
    shown = [token for token in start.cells if token in FACES]
    assert sorted(start.options_json()["faces"]) == sorted(shown * 2)
    for usual in (apples.deal(1), apples.deal(1, rotten=True)):
        assert "faces" not in apples.State.parse(str(usual)).options_json()
