"""Lessons, comparisons and explanations, and what each of them may give away."""

import json
from contextlib import contextmanager

import pytest

from foxapple.core.errors import FoxappleError
from foxapple.games import read_record
from tests.operations.calling import Program
from tests.tables.playing import sit

LAST_TAKE = "r3,r2,r5,g3,r1/.,.,.,r5,./.,.,g2,.,./g3,r3,r1,g3,P/g5,.,g1,.,. 11,8 8,8 A -"


@contextmanager
def refused(key):
    with pytest.raises(FoxappleError) as caught:
        yield
    assert caught.value.message.key == key


def apples(start):
    return {"format": "foxapple", "version": 1, "game": "apples", "start": start, "moves": []}


def test_a_lesson_shows_only_the_learners_hand_and_refuses_what_it_does_not_have(ann):
    step = ann("POST games/duet/lessons/basics", answers=["", "", "A D8"])
    assert (step["number"], len(step["shown"])) == (4, 2)
    assert "R10" not in json.dumps(step)
    with refused("error.http.missing"):
        ann("POST games/duet/lessons/nothing")
    with pytest.raises(FoxappleError):
        ann("POST games/duet/lessons/basics", answers=["", ""] + ["A D5"] * 50)


def test_a_typed_position_is_warned_of_only_if_no_game_reaches_it(ann):
    assert ann("POST study/warnings", record=apples(LAST_TAKE)) == {"warnings": []}
    assert ann("POST study/warnings", record=apples(LAST_TAKE.replace("8,8", "0,0")))["warnings"]


def test_any_legal_move_of_a_record_is_compared_with_the_best(ann):
    answer = ann("POST study/compare", record=apples(LAST_TAKE), move="A4")
    assert (answer["move"], answer["best"], answer["played_line"][0]) == ("a4", "b4", "a4")
    with refused("error.apples.out-of-line"):
        ann("POST study/compare", record=apples(LAST_TAKE), move="a1")


def test_a_comparison_at_a_table_needs_the_right_to_hints_and_counts_as_one(tables, ann):
    game = sit(tables, "duet", partner="local", hints_for=["B"])
    table = f"tables/{game.id}"
    move = ann(f"GET {table}", "A")["legal"][0]
    with refused("error.table.no-coach"):
        ann(f"POST {table}/compare", "A", move=move)
    with refused("error.table.no-hint"):
        ann(f"POST {table}/compare", "B", move=move)
    with refused("error.table.token"):
        Program(tables)(f"POST {table}/compare", move=move)
    held = game.table.state.hand("A")[1]
    game.move("A", move)
    with refused("error.move.illegal"):
        ann(f"POST {table}/compare", "B", move=f"A {held}")
    view = ann(f"GET {table}", "B")
    assert not view["assisted"]
    assert ann(f"POST {table}/compare", "B", move=view["legal"][0])["best"] in view["legal"]
    assert ann(f"GET {table}", "B")["assisted"]


def first_round(ann, record):
    """Play a table to its first pause, and check on the way that nothing is explained."""
    game = sit(ann.tables, record=record, pause=True, seed=3)
    while not game.table.paused:
        with refused("error.table.mid-round"):
            ann(f"GET tables/{game.id}/partner")
        game.step()
    return game


def test_a_bots_plays_are_explained_only_at_the_pause_and_whatever_is_dealt_next(tables, ann):
    dealt = ann("POST tables", game="duet", options={"level": 3}, seed=1)
    record = tables.get(dealt["id"]).record.to_json()
    first, second, third = record["deals"]
    answers = []
    for later in ([second, third], [third, second]):
        game = first_round(ann, record | {"deals": [first, *later]})
        answers.append(ann(f"GET tables/{game.id}/partner"))
    assert answers[0] == answers[1]
    moves = [move for move in game.table.record.moves if move.startswith("B")]
    assert [play["move"] for play in answers[0]["plays"]] == moves
    assert {play["view"]["round"] for play in answers[0]["plays"]} == {1}
    with refused("error.table.token"):
        Program(tables)(f"GET tables/{game.id}/partner")
    game.ready("A")
    with refused("error.table.mid-round"):
        ann(f"GET tables/{game.id}/partner")
    while game.table.bot_to_act:
        tables.bot_move(game.id)
    game.move("A", game.table.state.legal()[0])
    tables.bot_move(game.id)
    game.ask("A", "resign")
    assert {play["view"]["round"] for play in ann(f"GET tables/{game.id}/partner")["plays"]} == {2}


def test_a_finished_game_has_a_lesson_for_whoever_went_wrong(tables, ann):
    seating = ann("POST tables", record=apples(LAST_TAKE), partner="local")
    with refused("error.table.unfinished"):
        ann(f"GET tables/{seating['id']}/takeaways")
    tables.move(seating["id"], ann.who, "a4")
    assert ann(f"GET tables/{seating['id']}/takeaways")["takeaways"]["A"]["number"] == 1


def test_a_puzzles_record_and_line_make_a_won_game(ann):
    puzzle = ann("GET games/apples/puzzles/1/1")
    assert read_record(puzzle["record"] | {"moves": puzzle["line"]}).state.result.winners == ("A",)
