import datetime
import json

import pytest

from foxapple.apples import State
from foxapple.apples.bots.strategy import safe_takes
from foxapple.apples.coach.ideas import Win, ideas_in
from foxapple.apples.puzzles import (
    IDEAS,
    STOCK,
    TAKES,
    daily_puzzle,
    find_drill,
    make_puzzle,
    open_drill,
)
from foxapple.apples.solver import open_search, solve
from foxapple.core.errors import OptionError
from foxapple.core.record import Record
from foxapple.games import game_journey
from foxapple.locales import LANGUAGES, say
from tests.apples import oracle


@pytest.mark.parametrize("grade", TAKES)
def test_exactly_one_take_wins_at_each_step(grade):
    puzzles = [make_puzzle(grade, number) for number in range(1, 21)]
    assert len({puzzle.position for puzzle in puzzles}) == 20
    for puzzle in puzzles:
        record = Record(State.parse(puzzle.position), puzzle.line)
        assert record.state.result.winner == record.start.turn == "A"
        assert len(safe_takes(record.start)) >= 3
        # The replies hold out longest, so a solver has to see the whole line.
        assert open_search(record.start).length(record.start, "A", 1) == len(puzzle.line)
        assert puzzle.takes == TAKES[grade]
        for state, answer in zip(record.states[::2], puzzle.line[::2], strict=False):
            plain = grade == 1 or puzzle.number == 1
            values = oracle.move_values(state) if plain else solve(state, all_moves=True).moves
            assert [move for move, value in values.items() if value > 0] == [answer]


def test_puzzles_are_the_same_everywhere():
    found = [make_puzzle(grade, 1) for grade in TAKES]
    assert [puzzle.position for puzzle in found] == [
        "g5,g1,g5,.,r5/g2,g3,r5,.,./P,r5,g3,.,./g1,r2,.,.,./.,r3,g2,.,. 5,9 9,7 A -",
        "P,g3,.,.,r3/g3,.,.,.,g5/.,r5,.,.,./g5,.,r2,.,r5/g5,g2,r5,g5,g3 1,11 4,5 A -",
        ".,r3,g5,r5,P/.,.,g5,g5,r3/.,r5,r3,g5,r5/.,.,.,g2,./r2,.,g1,r2,r1 3,6 10,1 A -",
    ]
    assert [" ".join(puzzle.line) for puzzle in found] == [
        "a4 b4 b1 a1",
        "a5 d5 b5 b3 b1",
        "c1 c3 c5 a5 d5 e5 e2 c2",
    ]


def test_the_daily_puzzle_gets_harder_through_the_week():
    monday = datetime.date(2027, 1, 4)
    week = [daily_puzzle(monday + datetime.timedelta(days)) for days in range(7)]
    assert [puzzle.grade for puzzle in week] == [1, 1, 2, 2, 2, 3, 3]
    assert week[0] == make_puzzle(1, 20270104)


@pytest.mark.parametrize(
    ("grade", "number"), [(0, 1), (4, 1), (True, 1), (1, -1), (1, "2"), (1, [])]
)
def test_refusals(grade, number):
    with pytest.raises(OptionError):
        make_puzzle(grade, number)


@pytest.mark.parametrize("stage", game_journey("apples").stages, ids=lambda stage: stage.id)
def test_each_idea_is_found_in_its_stage_and_has_drills_with_one_winning_move(stage):
    assert stage.id in ideas_in(Win(State.parse(stage.idea["start"]), stage.idea["line"]))
    assert all(say(lang, f"journey.apples.{stage.id}.drill") for lang in LANGUAGES)
    easy, hard = find_drill(stage.id, 0), find_drill(stage.id, 3000)
    assert easy.idea == hard.idea == stage.id and easy.rating < hard.rating
    values = oracle.move_values(easy.record.state, 8)
    assert [move for move in values if values[move] > 0] == [easy.line[0]]


def test_the_stock_has_its_true_ideas_and_ratings():
    stock = json.loads(STOCK.read_bytes())
    assert tuple(stock) == IDEAS
    for idea, drills in stock.items():
        for id, rating in list(drills.items())[::4]:
            assert (drill := open_drill(id)).id == id and (drill.idea, drill.rating) == (
                idea,
                rating,
            )


@pytest.mark.parametrize("idea", ["frog", "fox", None])
def test_drills_never_run_out_and_each_opens_again(idea):
    seen = set()
    for _ in range(30):
        drill = find_drill(idea, 1000, seen)
        assert drill.id not in seen and open_drill(drill.id) == drill
        assert abs(drill.rating - 1000) < 250 and idea in (None, drill.idea)
        seen.add(drill.id)


def test_an_id_opens_the_same_puzzle_in_every_version():
    assert open_drill("2-1") == make_puzzle(2, 1) and make_puzzle(2, 1).id == "2-1"
    drill = open_drill("r1g2oooor2og5r1ooor5og2og5or5r5opg3o-11-8-8-9-b1m")
    assert (drill.idea, drill.line[0]) == ("dog", "@d5")


@pytest.mark.parametrize("id", ["", "4-1", "o" * 25 + "-0-0-0-0", "p" + "g1" * 24 + "-0-0-0-0"])
def test_an_id_that_is_no_puzzle_is_refused(id):
    with pytest.raises(OptionError, match="no puzzle"):
        open_drill(id)
