"""Files that version 1 wrote. They must keep opening, so never rewrite them."""

import json
from pathlib import Path

import pytest

from foxapple.duet.rules.board import read_board
from foxapple.games import read_record

FOLDER = Path(__file__).parents[1] / "fixtures"
LAST_STATES = json.loads((FOLDER / "last-states.json").read_bytes())


@pytest.mark.parametrize("name", LAST_STATES)
def test_a_record_opens_whole(name):
    data = (FOLDER / f"record-v1-{name}.json").read_bytes()
    record = read_record(data)
    assert record.to_json() == json.loads(data)
    assert record.state.to_json() == LAST_STATES[name]


def test_a_board_file_opens_whole():
    data = (FOLDER / "board-v1.json").read_bytes()
    assert read_board(data).to_json() == json.loads(data)
