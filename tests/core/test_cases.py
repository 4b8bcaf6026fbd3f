"""The known answers in tests/cases, made by a separate implementation of the rules."""

import json
from pathlib import Path

import pytest

from foxapple import apples
from foxapple.games import read_record


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / name).read_text().splitlines()
    return [pytest.param(json.loads(line), id=f"{name}:{n}") for n, line in enumerate(lines, 1)]


def unordered(value):
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items()}
    return sorted(value) if isinstance(value, list) else value


@pytest.mark.parametrize("case", cases("apples-games.jsonl") + cases("duet-games.jsonl"))
def test_a_known_game_passes_through_its_known_states(case):
    record = read_record(case["record"])
    assert unordered(record.states[case["after"]].to_json()) == unordered(case["state"])
    assert unordered(record.state.to_json()) == unordered(case["last"])


def sequences(state, length):
    if length == 1:
        return len(state.legal())
    return sum(sequences(state.play(move), length - 1) for move in state.legal())


@pytest.mark.parametrize("case", cases("apples-values.jsonl"))
def test_a_known_position_has_its_number_of_move_sequences(case):
    state = apples.State.parse(case["position"])
    assert str(state) == case["position"]
    assert [sequences(state, length) for length in (1, 2, 3)] == case["sequences"]
