"""Lessons, comparisons and explanations, and what each of them may give away."""

import json
from contextlib import contextmanager

import pytest

from foxapple.core.errors import FoxappleError
from foxapple.games import read_record
from tests.operations.calling import Host

LAST_TAKE = "r3,r2,r5,g3,r1/.,.,.,r5,./.,.,g2,.,./g3,r3,r1,g3,P/g5,.,g1,.,. 11,8 8,8 A -"


@contextmanager
def refused(key):
    with pytest.raises(FoxappleError) as caught:
        yield
    assert caught.value.message.key == key


def apples(start):
    return {"format": "foxapple", "version": 1, "game": "apples", "start": start, "moves": []}


def test_a_lesson_shows_only_the_learners_hand_and_refuses_what_it_does_not_have(tables):
    call = Host(tables)
    step = call("POST games/duet/lessons/basics", answers=["", "", "A D8"])
    assert (step["number"], len(step["shown"])) == (4, 2)
    assert "R10" not in json.dumps(step)
    with refused("error.http.missing"):
        call("POST games/duet/lessons/nothing")
    with pytest.raises(FoxappleError):
        call("POST games/duet/lessons/basics", answers=["", ""] + ["A D5"] * 50)


def test_a_typed_position_is_warned_of_only_if_no_game_reaches_it(tables):
    call = Host(tables)
    assert call("POST study/warnings", record=apples(LAST_TAKE)) == {"warnings": []}
    assert call("POST study/warnings", record=apples(LAST_TAKE.replace("8,8", "0,0")))["warnings"]


def test_any_legal_move_of_a_record_is_compared_with_the_best(tables):
    call = Host(tables)
    answer = call("POST study/compare", record=apples(LAST_TAKE), move="A4")
    assert (answer["move"], answer["best"], answer["played_line"][0]) == ("a4", "b4", "a4")
    with refused("error.apples.out-of-line"):
        call("POST study/compare", record=apples(LAST_TAKE), move="a1")


def test_a_comparison_at_a_table_needs_the_right_to_hints_and_counts_as_one(tables):
    call = Host(tables)
    seating = call("POST tables", game="duet", partner="local", hints_for=["B"])
    table, tokens = f"tables/{seating['id']}", seating["tokens"]
    move = call(f"GET {table}", tokens["A"])["legal"][0]
    with refused("error.table.no-coach"):
        call(f"POST {table}/compare", tokens["A"], move=move)
    with refused("error.table.no-hint"):
        call(f"POST {table}/compare", tokens["B"], move=move)
    with refused("error.table.token"):
        call(f"POST {table}/compare", move=move)
    held = tables.get(seating["id"]).state.hand("A")[1]
    tables.move(seating["id"], tokens["A"], move)
    with refused("error.move.illegal"):
        call(f"POST {table}/compare", tokens["B"], move=f"A {held}")
    view = call(f"GET {table}", tokens["B"])
    assert not view["assisted"]
    assert (
        call(f"POST {table}/compare", tokens["B"], move=view["legal"][0])["best"] in view["legal"]
    )
    assert call(f"GET {table}", tokens["B"])["assisted"]


def first_round(tables, record):
    """Play a table to its first pause, and check on the way that nothing is explained."""
    call = Host(tables)
    seating = call("POST tables", record=record, partner="easy", pause=True, seed=3)
    id, token = seating["id"], seating["token"]
    while not (table := tables.get(id)).paused:
        with refused("error.table.mid-round"):
            call(f"GET tables/{id}/partner", token)
        if table.bot_to_act:
            tables.bot_move(id)
        else:
            tables.move(id, token, table.game.make_bot("easy", 0).move(table.view("A")))
    return id, token


def test_a_bots_plays_are_explained_only_at_the_pause_and_whatever_is_dealt_next(tables):
    call = Host(tables)
    dealt = call("POST tables", game="duet", options={"level": 3}, seed=1)
    record = tables.get(dealt["id"]).record.to_json()
    first, second, third = record["deals"]
    answers = []
    for later in ([second, third], [third, second]):
        id, token = first_round(tables, record | {"deals": [first, *later]})
        answers.append(call(f"GET tables/{id}/partner", token))
    assert answers[0] == answers[1]
    moves = [move for move in tables.get(id).record.moves if move.startswith("B")]
    assert [play["move"] for play in answers[0]["plays"]] == moves
    assert {play["view"]["round"] for play in answers[0]["plays"]} == {1}
    with refused("error.table.token"):
        call(f"GET tables/{id}/partner")
    tables.ready(id, token)
    with refused("error.table.mid-round"):
        call(f"GET tables/{id}/partner", token)
    while tables.get(id).bot_to_act:
        tables.bot_move(id)
    tables.move(id, token, tables.get(id).state.legal()[0])
    tables.bot_move(id)
    tables.resign(id, token)
    assert {play["view"]["round"] for play in call(f"GET tables/{id}/partner", token)["plays"]} == {
        2
    }


def test_a_finished_game_has_a_lesson_for_whoever_went_wrong(tables):
    call = Host(tables)
    seating = call("POST tables", record=apples(LAST_TAKE), partner="local")
    with refused("error.table.unfinished"):
        call(f"GET tables/{seating['id']}/takeaways")
    tables.move(seating["id"], seating["token"], "a4")
    assert call(f"GET tables/{seating['id']}/takeaways")["takeaways"]["A"]["number"] == 1


def test_a_puzzles_record_and_line_make_a_won_game(tables):
    puzzle = Host(tables)("GET games/apples/puzzles/1/1")
    assert read_record(puzzle["record"] | {"moves": puzzle["line"]}).state.result.winners == ("A",)
