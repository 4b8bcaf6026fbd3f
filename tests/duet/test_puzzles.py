"""The Duet's puzzles, held to an exhaustive search of the plain rules."""

import hashlib
import json
from functools import reduce

import pytest

from foxapple.core.errors import OptionError
from foxapple.core.record import Record
from foxapple.duet import deal
from foxapple.duet.puzzles import IDEAS, STOCK, compare, find_drill, make_puzzle, open_drill
from foxapple.games import game_journey, read_record
from foxapple.locales import LANGUAGES, say
from tests.duet.games import winning_moves
from tests.duet.ideas import CLAIMS


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("grade", [1, 2, 3])
def test_a_real_game_stops_where_exactly_one_card_wins_in_time(grade, number):
    puzzle = make_puzzle(grade, number)
    record, tricks = read_record(puzzle.record.to_json()), puzzle.conditions["tricks"]
    state = record.state
    assert state.options.level in (1, 2, 3) and not state.options.own_board
    assert (state.phase, state.trick, state.options.abilities) == ("play", (), grade == 3)
    assert len(state.legal()) > tricks > 1
    assert winning_moves(state, tricks) == [puzzle.line[0]]
    end = reduce(Record.play, puzzle.line, record).state
    assert end.result.won and end.round == state.round
    assert len(state.hands[0]) - len(end.hands[0]) == tricks


@pytest.mark.parametrize("grade", [1, 2, 3])
def test_every_move_along_the_way_is_judged_as_the_search_does(grade):
    puzzle = make_puzzle(grade, 1)
    state = puzzle.record.state
    for step in puzzle.line:
        winning = winning_moves(state, sum(state.path.gems))
        for move in state.legal():
            answer = compare(state, move)
            result = reduce(type(state).play, answer.played_line, state).result
            assert (answer.cost == 0) == (move in winning) == bool(result and result.won)
            assert answer.best in winning and "{" not in answer.reason.text("uk")
        state = state.play(step)


def test_a_numbered_puzzle_never_changes():
    puzzles = [make_puzzle(grade, number) for grade in (1, 2, 3) for number in range(4)]
    text = json.dumps([[each.record.to_json(), each.line] for each in puzzles])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "e9f28c44d9f1cc66"


def test_a_position_too_large_to_search_is_refused():
    state = deal(seed=1, rules="full")
    with pytest.raises(OptionError, match="at most 3 gems"):
        compare(state, state.legal()[0])


@pytest.mark.parametrize("stage", game_journey("duet").stages, ids=IDEAS)
def test_each_idea_has_easy_and_hard_drills_that_one_card_solves(stage):
    assert all(say(lang, f"journey.duet.{stage.id}.drill") for lang in LANGUAGES)
    easy, hard = find_drill(stage.id, 0), find_drill(stage.id, 3000)
    assert easy.rating + 400 < hard.rating
    for drill in (easy, hard):
        assert (drill.idea, open_drill(drill.id)) == (stage.id, drill)
        assert json.loads(STOCK.read_bytes())[stage.id][drill.id] == drill.rating
        assert winning_moves(drill.record.state, drill.conditions["tricks"]) == [drill.line[0]]


@pytest.mark.parametrize("idea", ["spell", "marsh", "stars", "song", "gift", "thicket"])
def test_a_drills_solution_does_what_its_stage_says(idea):
    drills = map(open_drill, list(json.loads(STOCK.read_bytes())[idea])[:12])
    assert any(d.line[0][0] == "A" and CLAIMS[idea](d.record.state, d.line) for d in drills)


def test_drills_keep_near_the_rating_and_never_run_out():
    seen = set()
    for _ in range(4):
        drill = find_drill(None, 1000, seen)
        assert drill.id not in seen and abs(drill.rating - 1000) <= 110
        seen.add(drill.id)
    stocked = json.loads(STOCK.read_bytes())["brook"]
    extra = find_drill("brook", 600, stocked)
    assert extra.idea == "brook" and extra.id not in stocked


def test_a_drills_id_always_opens_the_same_position():
    assert open_drill("2-1") == make_puzzle(2, 1)
    assert open_drill("m-1333").line == ("A R4", "B S6", "B S8", "A S9")
    for id in ("4-1", "m-", "m-1234567890", ""):
        with pytest.raises(OptionError, match="not a drill"):
            open_drill(id)
