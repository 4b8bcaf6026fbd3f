"""A player's own board that cannot be won says so, and one that can be won never does."""

import json

import pytest
from hypothesis import given

from foxapple.core.record import Record
from foxapple.duet import deal
from foxapple.duet.cli import CLI
from foxapple.games import get_game, read_record
from tests.duet.games import any_options, board, played, seeds

CROWDED = board("9 9 2 9 9", -2)
STILL = board("0 0 0 1 0 0 0 0 0", -4, paws=[0] * 10)


def warnings(**options):
    return [str(warning) for warning in get_game("duet").warnings(deal(1, **options))]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board": CROWDED}, "it has 38 gems, and the tricks can gather 33 at most"),
        ({"board": board("6+ 6+ 6+ 6+ 0+", -2)}, "24 gems, and the tricks can gather 23 at most"),
        ({"board": board("6 0 0 0 6", -2, tiles=1)}, "12 gems, and the tricks can gather 11"),
        ({"board": STILL}, "no cards can bring the fox to the gem on space 1"),
        ({"board": board("0 0 0 0 1 0 0", -3, tiles=1, paws=[2] * 10)}, "the gem on space 1"),
    ],
)
def test_a_board_that_cannot_be_won_says_why_and_its_records_still_open(options, cause):
    (warning,) = warnings(**options)
    assert cause in warning
    record = read_record(Record(deal(1, **options)).to_json())
    assert record.state.view("A").to_json()["unwinnable"]["key"].startswith("warning.duet.")


@pytest.mark.parametrize(
    "options",
    [
        {"board": board("6 0 0 0 6", -2, tiles=1), "rules": "full"},
        {"board": board("1 0 0", -1, paws=[0] * 10)},  # a tile pushes the gem under the fox
        {"board": board("0 0 0 0 1 0 0", -3, tiles=4, paws=[2] * 10)},
    ],
)
def test_a_board_with_any_way_to_win_is_let_be(options):
    assert warnings(**options) == []


@given(seeds, any_options)
def test_no_game_that_was_called_unwinnable_is_won(seed, options):
    assert not (warnings(**options) and played(seed, **options).state.result.won)


def test_a_command_says_so_too(tmp_path, capsys):
    (path := tmp_path / "board.json").write_text(json.dumps(CROWDED))
    CLI.read_flags({"board": str(path)})
    assert "This board cannot be won" in capsys.readouterr().err
