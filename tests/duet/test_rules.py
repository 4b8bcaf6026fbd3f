"""Examples of each rule, ruling and refusal of the Duet."""

import json
from dataclasses import replace

import pytest

from foxapple import IllegalMoveError, NotationError, OptionError, duet
from foxapple.duet import Result
from foxapple.duet.rules.board import read_board
from foxapple.duet.rules.options import SWITCHES

BOARD = {"score": 5, "tiles": 2, "spaces": {"-1": "1", "0": "0+", "1": "1"}}


def table(a, b, *, decree="S4", round=1, path=None, **options):
    """A's lead with these hands, on level 1 unless the options say otherwise."""
    state = duet.deal(0, **options)
    changes = dict(path or {})
    if "gems" not in changes and ("low" in changes or "high" in changes):
        changes["gems"] = (1,) * (changes.get("high", 5) - changes.get("low", -5) + 1)
    hands = (tuple(a.split()), tuple(b.split()))
    return replace(
        state, hands=hands, decree=decree, round=round, path=state.path._replace(**changes)
    )


def play(state, moves):
    for move in moves.split(", "):
        state = state.play(move)
    return state


def last_trick(**settings):
    """The round's last trick, in which the marker stays where it is."""
    return play(table("D9", "D4", **{"paws": "winner"} | settings), "A D9, B D4")


def test_seeded_deals_never_change():
    assert [" ".join(deal[:8]) for deal in duet.deal(1).deals] == [
        "S7 R10 D4 R5 R7 S4 D8 R9",
        "D6 S10 S9 D5 R8 D8 R1 S5",
        "R9 S5 D1 S9 D7 S8 R1 R7",
    ]
    assert duet.deal().deals != duet.deal().deals


@pytest.mark.parametrize(("level", "gems", "tiles"), [(1, 12, 4), (2, 13, 3), (3, 16, 3)])
def test_the_levels(level, gems, tiles):
    state = duet.deal(0, level=level)
    assert (sum(state.path.gems), state.path.tiles) == (gems, tiles)
    assert state.options.board.score == 10 * level


def test_basic_and_full_differ_in_five_switches_and_each_can_be_set_alone():
    basic, full = (duet.deal(0, rules=rules).options.switches for rules in ("basic", "full"))
    assert list(basic.values()) == ["winner", False, "last-tile", "opposite", "first"]
    assert list(full.values()) == ["both", True, "no-tile", "choose", "alternate"]
    for name in SWITCHES:
        assert duet.deal(0, **{name: full[name]}).options.switches == basic | {name: full[name]}


@pytest.mark.parametrize(
    ("reply", "paws", "leader", "marker"),
    [
        ("D2", "winner", "A", -2),
        ("D2", "both", "A", -5),
        ("D10", "winner", "B", 3),
        ("R10", "winner", "A", -2),
        ("S5", "winner", "B", 1),
    ],
)
def test_the_marker_walks_toward_the_winner(reply, paws, leader, marker):
    state = play(table("D6 R2", f"{reply} R4", paws=paws), f"A D6, B {reply}")
    assert (state.to_act, state.path.marker) == ((leader,), marker)


def test_a_move_of_nothing_takes_a_gem():
    state = play(table("D9 R2", "D4 R4", path={"marker": 3}), "A D9, B D4")
    assert state.path.gems_at(3) == 1


def test_the_last_open_space_is_safe():
    state = play(table("D6 R2", "D4 R4", path={"marker": -3}), "A D6, B D4")
    assert (state.path.marker, state.path.tiles) == (-5, 4)


def test_a_returned_marker_takes_no_gem_and_covered_gems_move_inward():
    gems = (2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0)
    state = play(table("D6 R2", "D4 R4", path={"marker": -4, "gems": gems}), "A D6, B D4")
    assert state.path.to_json() == {
        "marker": 0,
        "open": [-4, 5],
        "tiles": 3,
        "gems": {"-4": 2, "0": 1},
    }


def test_the_start_is_never_covered():
    state = play(table("D6 R2", "D4 R4", path={"low": 0}), "A D6, B D4")
    assert (state.path.low, state.path.tiles) == (0, 3)


@pytest.mark.parametrize(
    ("defeat", "tiles", "lost"),
    [("last-tile", 2, 0), ("last-tile", 1, 1), ("no-tile", 1, 0), ("no-tile", 0, 1)],
)
def test_defeat_by_the_forest(defeat, tiles, lost):
    state = table("D6 R2", "D4 R4", defeat=defeat, path={"marker": -5, "tiles": tiles})
    assert play(state, "A D6, B D4").result == (Result(False, "forest") if lost else None)


@pytest.mark.parametrize(("round", "score"), [(2, 10 + 2 + 10 + 12), (3, 10 + 2 + 12)])
def test_the_last_gem_wins_at_once(round, score):
    state = table("D6 R2", "D4 R4", round=round, path={"gems": (0, 0, 0, 1, *[0] * 7)})
    assert play(state, "A D6, B D4").result == Result(True, "gems", score)


def test_gems_left_after_round_three_lose():
    assert last_trick(round=3).result == Result(False, "time", 0)


def test_a_covered_space_sends_its_new_gem_to_the_outermost_open_one():
    state = last_trick(path={"low": -3})
    assert [state.path.gems_at(space) for space in range(-3, 1)] == [2, 2, 1, 1]


def test_the_tile_goes_opposite_the_marker_and_the_next_round_is_dealt():
    state = last_trick(path={"marker": 2})
    assert (state.path.low, state.path.high, state.path.marker, state.round) == (-4, 5, 2, 2)
    assert set(state.hand("B")) == set(state.deals[1][11:22]) and state.decree == state.deals[1][22]


@pytest.mark.parametrize(
    ("lead", "round", "seat"), [("first", 1, "A"), ("alternate", 1, "B"), ("alternate", 2, "A")]
)
def test_the_next_leader_enters_the_choice_of_end(lead, round, seat):
    state = last_trick(lead=lead, round=round)
    assert state.legal() == (f"{seat} forest A", f"{seat} forest B")
    assert (state.talk_open, state.automatic) == (True, None)
    state = state.play(f"{seat} forest B")
    assert (state.path.high, state.to_act, state.talk_open) == (4, (seat,), False)


def test_a_tile_may_not_cover_the_marker():
    state = last_trick(cover="choose", path={"marker": 5})
    assert (state.path.low, state.path.high, state.round) == (-4, 5, 2)


def test_opposite_does_not_fall_back_on_the_other_end():
    state = last_trick(path={"low": 0, "marker": 2})
    assert (state.path.high, state.path.tiles, state.round) == (5, 4, 2)


def test_with_no_tile_left_none_is_placed_and_play_goes_on():
    state = last_trick(defeat="no-tile", path={"tiles": 0})
    assert (state.result, state.round, state.path.low, state.path.high) == (None, 2, -5, 5)


def test_a_tile_that_loses_either_way_is_still_a_move_which_interfaces_enter():
    state = last_trick(path={"tiles": 1})
    assert len(state.legal()) == 2
    assert state.play(state.automatic).result == Result(False, "forest")


@pytest.mark.parametrize(
    ("led", "reply", "paws", "moves"),
    [
        ("D6", "D1", "both", [-2, 2]),
        ("D1", "D6", "winner", [-2, 2]),
        ("D6", "D5", "both", [-3, -2, -1]),
        ("D5", "R5", "both", [-2, -1, 0]),
        ("D6", "D5", "winner", [-2, 0]),
        ("D5", "D1", "both", [-1, 0, 1]),
    ],
)
def test_musician_and_gazelle_give_the_winner_a_choice(led, reply, paws, moves):
    state = play(table(f"{led} S2", f"{reply} S6", rules="full", paws=paws), f"A {led}, B {reply}")
    winner = "B" if reply == "D6" else "A"
    assert state.legal() == tuple(f"{winner} move {steps}" for steps in moves)


def test_a_single_outcome_is_no_move():
    state = play(table("D1 S2", "R1 S6", rules="full"), "A D1, B R1")
    assert state.legal() == ("A S2",)


def test_the_foxes_new_decree_decides_this_trick_and_the_changed_hand_follows():
    state = play(table("D3 S2", "R2 R6", decree="S4", rules="full"), "A D3, A foxes B")
    assert state.legal() == ("B keep", "B swap R2", "B swap R6")
    assert play(state, "B swap R2, B R6").leader == "B"
    assert play(state, "B keep, B R6").leader == "A"
    state = play(table("D3 S2", "R2 R6", decree="D4", rules="full"), "A D3, A foxes B, B swap R2")
    assert state.legal() == ("B D4",)


def test_foxes_name_only_a_player_who_holds_a_card():
    assert table("D3", "R2", rules="full").play("A D3").legal() == ("B keep", "B swap R2")
    assert play(table("D9", "D3", rules="full"), "A D9, B D3").phase == "forest"


@pytest.mark.parametrize("gifts", ["A give D2, B give R6", "B give R6, A give D2"])
def test_gifts_cross_once_both_are_chosen_in_either_order(gifts):
    state = table("D2 D7", "R2 R6", rules="full").play("A D7")
    assert state.legal() == ("A give D2", "B give R2", "B give R6")
    assert state.play(gifts.split(", ")[0]).hands == state.hands
    assert play(state, gifts).hands == (("R6",), ("D2", "R2"))
    assert play(state, gifts).legal() == ("B D2",)


def test_a_gift_needs_a_card_in_both_hands():
    assert table("D7", "R2", rules="full").play("A D7").legal() == ("B R2",)


@pytest.mark.parametrize(("rules", "legal"), [("basic", ("B D2",)), ("full", ("B D2", "B R2"))])
def test_any_card_may_follow_a_royal_heir(rules, legal):
    assert table("D9 S2", "D2 R2", rules=rules).play("A D9").legal() == legal


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("B D2", "other player's turn"),
        ("A D2", "Dove 2 is not in your hand"),
        ("A D6, B R2", "You have a Dove"),
        ("A keep", "card must be played"),
        ("A D3, A D6", "first name the player"),
        ("A D3, A foxes A, A D6", "first swap"),
        ("A D7, B D2", "first choose a card"),
        ("A D7, A give D6, A give D3", "You have chosen your gift"),
        ("A D6, B D1, A D3", "how the fox moves"),
        ("A D6, B D1, A move 1", "one of: -2, 2"),
        ("B resign, A D6", "already over"),
    ],
)
def test_an_illegal_move_says_why(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        play(table("D3 D6 D7", "D1 D2 R2", rules="full"), moves)


@pytest.mark.parametrize(
    "move", ["", "D7", "C D7", "A D11", "A X1", "A move", "A foxes C", None, []]
)
def test_what_is_no_move_is_a_notation_error(move):
    with pytest.raises(NotationError):
        duet.deal(1).play(move)


def test_options_are_read_in_any_case():
    assert duet.deal(0, RULES=" Full ", level="2") == duet.deal(0, rules="full", level=2)


def test_an_own_board_is_read_from_its_file_and_written_into_the_options():
    board = read_board(json.dumps(BOARD | {"comment": "ignored in a file"}).encode("utf-16"))
    assert (board.low, board.gems, board.growing) == (-1, (1, 0, 1), (0,))
    assert read_board(duet.deal(0, board=BOARD).options_json()["board"]) == board


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rulez": "full"}, "Unknown option “rulez”"),
        ({"level": 4}, "“level” cannot be “4”"),
        ({"level": True}, "“level” cannot be “true”"),
        ({"board": "board.json"}, "board: .*not valid JSON"),
        ({"board": []}, "one JSON object"),
        ({"board": BOARD | {"comment": ""}}, "Unknown option “comment”"),
        ({"board": BOARD | {"tiles": 0}}, "“tiles” must be a whole number from 1"),
        ({"board": BOARD | {"score": None}}, "“score” is missing"),
        ({"board": BOARD | {"paws": [1]}}, "ten numbers"),
        ({"board": BOARD | {"name": "a\nb"}}, "one line"),
        ({"board": BOARD | {"version": 2}}, "newer"),
        ({"board": BOARD | {"spaces": {"0": "1", "1": "1"}}}, "Space -1 is missing"),
        ({"board": BOARD | {"spaces": {"-1": 0, "0": 0, "1": "0+"}}}, "at least one gem"),
        ({"board": BOARD | {"spaces": {"10": "1"}}}, "“10” is not a space"),
        ({"board": BOARD | {"spaces": {"1": "many"}}}, "Space 1 must hold"),
        ({"board": BOARD | {"spaces": {"1": 1, "+1": 1}}}, "given twice"),
    ],
)
def test_a_bad_option_says_why(options, cause):
    with pytest.raises(OptionError, match=cause):
        duet.deal(**options)
