"""The Duet's puzzles, held to an exhaustive search of the plain rules."""

import hashlib
import json
from functools import reduce

import pytest

from foxapple.core.errors import OptionError
from foxapple.core.record import Record
from foxapple.duet import deal
from foxapple.duet.puzzles import compare, make_puzzle
from foxapple.games import read_record
from tests.duet.games import winning_moves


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
