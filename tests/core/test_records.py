"""Records are checked whole, and a refusal names the place and the cause."""

import codecs
import json
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import foxapple
from foxapple import FoxappleError, IllegalMoveError, Record, apples, duet, read_record
from foxapple.core.chance import Chance

APPLES = Record(apples.deal(1), ("c5", "c1")).to_json()
DUET = Record(duet.deal(1, rules="full")).to_json()
DEAL = DUET["deals"][0]

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)


def test_names_and_the_mark_of_help_survive_export():
    record = replace(read_record(DUET), assisted=True, names={"A": "Оля", "B": "<b>"})
    assert read_record(str(record.play("B resign"))).undo() == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_is_read_as_windows_saves_it(encoding):
    text = json.dumps(
        APPLES | {"moves": [" С5", "с1"], "event": "picnic"}, indent=1, ensure_ascii=False
    )
    assert read_record(text.replace("\n", "\r\n").encode(encoding)).to_json() == APPLES


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b"\xff", "not UTF-8"),
        (json.dumps(APPLES)[:-9], "line 1, column .*cut short"),
        ("{]", "not valid JSON"),
        ("[]", "one JSON object"),
        pytest.param(" " * 1_000_001, "over 1 MB", id="large"),
        ("[" * 21, "deeper than 20"),
        ('{"game": 1, "game": 2}', "“game” is given twice"),
        (APPLES | {"format": "pgn"}, "format is “pgn”"),
        (APPLES | {"version": 2}, "newer"),
        (APPLES | {"version": True}, "“version” must be a whole number"),
        (APPLES | {"game": "chess"}, "“game” cannot be “chess”"),
        (APPLES | {"start": "P"}, "start: A position has 5 parts"),
        (APPLES | {"options": {"cat": True}}, "Unknown option “cat”"),
        (APPLES | {"face_down": "blind"}, "Only a long orchard"),
        (APPLES | {"moves": "c1"}, "“moves” must be a list"),
        (APPLES | {"moves": ["c5", "c5"]}, r"move 2 \(c5\): There is no token"),
        (APPLES | {"moves": [3]}, r"move 1 \(3\): A move must be text"),
        (APPLES | {"moves": ["A resign", "c1"]}, "move 2 .*already over"),
        (DUET | {"first": "C"}, "“first” cannot be “C”"),
        (DUET | {"deals": [DEAL]}, "3 deals, not 1"),
        (DUET | {"deals": [DEAL, DEAL[1:], DEAL]}, "deal 2: .*all 30 cards"),
        (DUET | {"deals": [DEAL, DEAL, ["D1"] * 30]}, "deal 3: D1 is dealt twice"),
        (DUET | {"deals": [["D0"] * 30] * 3}, "deal 1: “D0” is not a card"),
    ],
)
def test_a_bad_record_says_where_and_why(source, cause):
    with pytest.raises(FoxappleError, match=cause):
        read_record(source)


@pytest.mark.parametrize("good", [APPLES, DUET], ids=["apples", "duet"])
@given(value=JSON)
def test_any_value_in_any_field_is_read_or_plainly_refused(good, value):
    changes = [{name: value} for name in (*good, "options", "names", "assisted", "face_down")]
    changes += [{"options": {name: value}} for name in ("board", "level", "faces", "dog")]
    for change in [*changes, {"moves": [value]}, {"deals": [value] * 3}]:
        try:
            record = read_record(json.dumps(good | change))
        except FoxappleError as error:
            assert "\n" not in error.text("uk")
        else:
            assert read_record(str(record)) == record


def test_more_moves_cannot_be_taken_back_than_were_made():
    with pytest.raises(IllegalMoveError, match="3 of 2"):
        read_record(APPLES).undo(3)


def test_a_file_round_trips_and_its_refusal_names_it(tmp_path):
    record, path = replace(read_record(APPLES), names={"A": "Оля"}), tmp_path / "game.json"
    foxapple.save_record(record, path)
    assert foxapple.load_record(path) == record
    path.write_text("{")
    with pytest.raises(foxapple.RecordError, match=r"game\.json: line 1"):
        foxapple.load_record(path)


def test_chance_is_even_and_its_labels_give_other_streams():
    orders = ["".join(Chance(seed).shuffled("abc")) for seed in range(1200)]
    assert all(160 < orders.count(order) < 240 for order in set(orders)) and len(set(orders)) == 6
    assert Chance(1, "a").random() != Chance(1, "b").random() != Chance(1).random()


def test_other_moves_of_the_same_number_are_played_anew():
    record = read_record(APPLES)
    assert replace(record, moves=("b3", "c3")).state == record.start.play("b3").play("c3")
    with pytest.raises(IllegalMoveError, match="move 2"):
        replace(record, moves=("c5", "c5"))
    assert replace(record, assisted=True).states is record.states


@pytest.mark.parametrize("start", [apples.deal(1), duet.deal(1)], ids=["apples", "duet"])
def test_a_padded_move_is_not_kept_in_memory(start):
    padded = start.legal()[0] + " " * 100_000
    held = sys.getrefcount(padded)
    assert Record(start).play(padded).moves == start.legal()[:1]
    assert sys.getrefcount(padded) == held
