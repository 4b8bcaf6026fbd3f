"""``foxapple puzzle``."""

import pytest

from foxapple.apples.puzzles import make_puzzle
from foxapple.games import read_record
from foxapple.locales import LANGUAGES
from tests.cli.running import run


@pytest.mark.parametrize("grade", [1, 2, 3])
def test_the_line_wins_the_unfinished_record(grade):
    [printed] = run("puzzle", "apples", "--grade", grade, "--number", 7, "--json").json
    record = read_record(printed["record"])
    assert list(printed) == ["record", "line"] and record.state.to_act == ("A",)
    assert str(record.state) == make_puzzle(grade, 7).position
    for move in printed["line"]:
        record = record.play(move)
    assert record.state.result.winners == ("A",)


def test_a_duet_puzzle_also_gives_its_tricks():
    [printed] = run("puzzle", "duet", "--grade", 2, "--number", 7, "--json").json
    assert list(printed) == ["record", "line", "tricks"] and printed["tricks"] == 3
    moves = printed["record"]["moves"] + printed["line"]
    assert read_record(printed["record"] | {"moves": moves}).state.result.won
    assert "within 3 tricks" in run("puzzle", "duet", "--grade", 2, "--number", 7).out


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_person_gets_the_position_and_then_the_solution(lang):
    puzzle = make_puzzle(1, 7)
    *table, task, solution = run(
        "puzzle", "APPLES", "--grade", 1, "--number", 7, "--lang", lang
    ).out.splitlines()
    assert puzzle.position in table and " 2 " in task and ", ".join(puzzle.line) in solution
