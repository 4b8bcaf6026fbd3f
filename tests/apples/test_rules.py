"""Examples of each rule, ruling and refusal of 22 Apples."""

from collections import Counter
from dataclasses import replace

import pytest

import foxapple
from foxapple import IllegalMoveError, NotationError, OptionError, Record, apples
from foxapple.apples import Result, State
from foxapple.apples.rules.orchard import BOX

LONG = "g1,r2,g3/r1,r1,g3/>r1,r5,r3/g1,g1,r3/g5,g2,g5/g3,r5,r2/r5,r5,g5/g2,g5,r3"


def line(rest="0,0 0,0 A -", **tokens):
    """A square orchard with the picker on a1."""
    cells = {"a1": "P"} | tokens
    rows = (",".join(cells.get(f"{column}{row}", ".") for column in "abcde") for row in range(1, 6))
    return f"{'/'.join(rows)} {rest}"


def position(rest="0,0 0,0 A -", **tokens):
    return State.parse(line(rest, **tokens))


def test_a_take_crosses_gaps_and_tokens_and_moves_the_picker():
    state = position(b1="g1", e1="r3", a5="g2", e5="r1")
    assert state.legal() == ("b1", "e1", "a5")
    assert str(state.play("e1")) == line("0,3 0,0 B -", a1=".", e1="P", b1="g1", a5="g2", e5="r1")


@pytest.mark.parametrize(
    ("baskets", "result"),
    [
        ("9,11 0,0", Result("B", "overflow", 1)),
        ("8,11 0,0", Result("A", "exact", 2)),
        ("8,10 11,9", Result("A", "stranded", 1)),
        ("0,0 2,2", Result("B", "stranded", 1)),
        ("0,0 1,2", Result(None, "stranded", 0)),
    ],
)
def test_the_endings_are_checked_in_order(baskets, result):
    assert position(f"{baskets} A -", b1="g3", e5="r1").play("b1").result == result


def test_an_overflow_is_legal_beside_a_safe_take_and_is_called_rash():
    state = position("9,0 0,0 A -", b1="g3", c1="r1")
    assert (state.legal(), state.view("A").rash) == (("b1", "c1"), ("b1",))
    assert position("9,0 0,0 A -", b1="g3", c1="g5").view("A").rash == ()


def test_resigning_concedes_two_points_also_out_of_turn():
    assert position(b1="g3").play("B resign").result == Result("A", "resigned", 2)


def test_the_second_player_places_the_dog_then_each_taker_moves_it():
    state = apples.deal(seed=1, dog=True, first="B")
    assert (state.to_act, len(state.legal())) == (("A",), 24)
    state = state.play(state.legal()[0])
    assert state.to_act == ("B",)
    state = state.play(state.legal()[0])
    assert state.to_act == ("B",) and len(state.legal()) == 22


def test_in_line_is_the_row_and_the_column_together():
    assert position("0,0 0,0 B ?", b1="g1", a2="g1", e5="r1").legal() == ("@b1", "@a2", "@e5")
    assert position("0,0 0,0 B ?", b1="g1", e5="r1").legal() == ("@e5",)


def test_a_token_under_the_dog_keeps_the_picker_from_being_stranded():
    state = position("0,0 0,0 A b5", b1="g1", b5="g2", e4="r1").play("b1")
    assert state.result is None
    assert state.play("@e4").legal() == ("b5",)


def test_no_dog_move_follows_the_last_take():
    state = position("10,11 0,0 A e5", b1="g1", c1="g2", e5="r1").play("b1")
    assert (state.result.reason, state.dog_to_move, state.legal()) == ("exact", False, ())


def test_a_dog_with_nowhere_to_go_leaves():
    state = position("0,0 0,0 A e5", b1="g1", b2="g2", e5="r1").play("b1")
    assert (state.dog, state.to_act, state.events[-1].kind) == (None, ("B",), "dog-leaves")


@pytest.mark.parametrize("dog", [False, True])
def test_the_starter_chooses_the_row_blind_and_the_record_starts_after_it(dog):
    state, twin = (apples.deal(seed, long=True, dog=dog, first="B") for seed in (1, 2))
    assert state.view("B").legal == tuple(f"row {n}" for n in range(1, 9))
    for seat in ("A", "B", None):
        assert state.view(seat) == twin.view(seat)
        assert state.view(seat).to_json() == twin.view(seat).to_json()
    record = Record(state).play("row 3")
    assert record.moves == () and record.start.cells == state.cells
    assert record.state.to_act == (("A",) if dog else ("B",))
    assert dog or record.state.legal() == ("a3", "b3", "c3")
    assert foxapple.read_record(str(Record(state))).start == state


def test_a_prepared_long_orchard_puts_its_row_wherever_the_picker_stands():
    state = replace(State.parse(f"{LONG} 0,0 0,0 A -"), face_down="prepared").play("row 1")
    assert str(state).startswith(">r1,r5,r3/r1,r1,g3/g1,r2,g3/")


def test_rotten_fruit_swaps_a_five_and_a_one_of_each_colour_for_brown_tokens():
    kept = Counter(BOX) - Counter(["g5", "g1", "r5", "r1"])
    own = Counter(filter(None, apples.deal(1, rotten=True, faces=["r9"] * 8).cells))
    assert own == kept + Counter(r9=4)
    for seed in range(20):
        brown = Counter(filter(None, apples.deal(seed, rotten=True).cells)) - kept
        assert brown.total() == 4 and brown <= Counter(g2=2, g4=2, r2=2, r4=2)


def test_seeded_deals_never_change():
    assert str(apples.deal(1)) == (
        "g5,r3,g3,r1,r3/g5,r5,r2,g1,r1/r5,g5,g2,g5,r5/g3,g1,g2,r1,r5/r3,P,r2,g1,g3 0,0 0,0 A -"
    )
    assert str(apples.deal(2, dog=True, long=True, rotten=True)) == (
        ">g5,g5,g1/r4,g3,r3/r3,r2,r2/r1,g2,g3/r1,r5,r5/g2,g1,r5/r2,r3,g3/g2,g2,g5 0,0 0,0 B ?"
    )
    assert apples.deal() != apples.deal()


WITH_DOG = {"b1": "g1", "c1": "g2", "e5": "r1"}


@pytest.mark.parametrize(
    ("state", "move", "cause"),
    [
        (position(**WITH_DOG), "e5", "cannot reach e5"),
        (position(**WITH_DOG), "d1", "no token on d1"),
        (position(**WITH_DOG), "a1", "no token on a1"),
        (position(**WITH_DOG), "f1", "no square f1"),
        (position(**WITH_DOG), "@b1", "no dog"),
        (position(**WITH_DOG), "row 1", "no row to choose"),
        (position("0,0 0,0 A b1", **WITH_DOG), "b1", "dog guards b1"),
        (position("0,0 0,0 A b1", **WITH_DOG), "@c1", "Take a token first"),
        (position("0,0 0,0 A b1?", **WITH_DOG), "c1", "dog must be moved first"),
        (position("0,0 0,0 A b1?", **WITH_DOG), "@b1", "different token"),
        (position("0,0 0,0 A b1?", **WITH_DOG), "@d4", "d4 has none"),
        (position("0,0 0,0 A ?", b1="g1", e5="r1"), "@b1", "the only token"),
        (position("12,0 0,0 A -", **WITH_DOG), "b1", "already over"),
        (position("12,0 0,0 A -", **WITH_DOG), "A resign", "already over"),
        (apples.deal(1, long=True), "a1", "row first"),
        (apples.deal(1, long=True), "row 9", "from 1 to 8"),
    ],
)
def test_an_illegal_move_says_why(state, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        state.play(move)


@pytest.mark.parametrize("move", ["", "c", "33", "c3 c4", "@@c3", "ж3", "resign", None, 3, ["c3"]])
def test_what_is_no_move_is_a_notation_error(move):
    with pytest.raises(NotationError):
        apples.deal(1).play(move)


def test_a_position_is_read_as_people_type_it():
    typed = " Р , G5,.,.,. / r3,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,.  6, 11  0,0 а  А2 ? "
    assert str(State.parse(typed)) == line("6,11 0,0 A a2?", b1="g5", a2="r3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (line("0,0 0,0 A"), "5 parts"),
        (line(b1="g0"), "“g0” is not a token"),
        (line(b1="g10"), "“g10” is not a token"),
        (line(b1="P"), "one picker, not 2"),
        (line(a1="g1"), "one picker, not 0"),
        (line(a1=">g1"), "only in the long orchard"),
        (line(b2="g1,g1"), "Row 2 must have 5 cells, not 6"),
        ("P,g1/g1,g1 0,0 0,0 A -", "5 rows"),
        (line("0,21 0,0 A -"), "“0,21” is not a pair"),
        (line("12,0 11,11 A -"), "winner is unclear"),
        (line("0,0 0,0 Z -"), "A or B"),
        (line("0,0 0,0 A z9"), "not “z9”"),
        (line("0,0 0,0 A c3", b1="g1"), "c3 has none"),
        (line("0,0 0,0 A b1", b1="g1"), "the only token"),
    ],
)
def test_a_bad_position_says_why(text, cause):
    with pytest.raises(NotationError, match=cause):
        State.parse(text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dog": 1}, "“dog” cannot be “1”"),
        ({"first": "C"}, "“first” cannot be “C”"),
        ({"faces": ["g2"]}, "eight tokens"),
        ({"faces": ["b2"] * 8}, "faces: “b2” is not a token"),
    ],
)
def test_a_bad_option_says_why(options, cause):
    with pytest.raises(OptionError, match=cause):
        apples.deal(**options)
