"""The public names stay as they are, are documented, and are light to import."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import foxapple
from foxapple import apples, duet

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")

SIGNATURES = {
    "apples.deal": "(seed=None, *, dog=False, long=False, rotten=False, faces=None, first='A')",
    "duet.deal": "(seed=None, *, first='A', **options)",
    "solve": "(position, all_moves=False, stop=None)",
    "solve_many": "(positions, all_moves=False, jobs=1)",
    "make_bot": "(game, name, seed=0)",
    "hint": "(view, seed=0)",
    "review": "(record, seed=0)",
    "read_record": "(source)",
    "load_record": "(path)",
    "save_record": "(record, path)",
    "Record.play": "(self, move)",
    "Record.undo": "(self, count=1)",
}
TYPES = "Bot Hint Message Record Seat Solution Verdict"
ERRORS = "FoxappleError IllegalMoveError NotationError OptionError RecordError StoppedError"


def test_the_public_names_are_these_and_the_manual_names_each():
    names = {name.partition(".")[0] for name in SIGNATURES} | {*TYPES.split(), *ERRORS.split()}
    assert sorted(foxapple.__all__) == sorted(names)
    assert apples.__all__ == duet.__all__ == ["Result", "State", "View", "deal"]
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []
    assert all(issubclass(getattr(foxapple, name), ValueError) for name in ERRORS.split())


@pytest.mark.parametrize(("name", "expected"), SIGNATURES.items())
def test_signatures(name, expected):
    function = foxapple
    for part in name.split("."):
        function = getattr(function, part)
    parameters = inspect.signature(function).parameters.values()
    assert str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters])) == expected
    assert function.__doc__


def test_each_member_in_the_manuals_table_exists():
    rows = re.findall(r"(?m)^\| (?:either `|`(apples|duet)\.)(State|View|Result)` \| (.*)", MANUAL)
    assert len(rows) == 8
    for game, kind, members in rows:
        for module in [getattr(foxapple, game)] if game else [apples, duet]:
            state = module.deal(1).play("A resign")
            value = {"State": state, "View": state.view("A"), "Result": state.result}[kind]
            for member in re.findall(r"`([a-z_]+)", members):
                assert hasattr(value, member), (module, kind, member)


def test_import_and_simple_play_load_nothing_heavy():
    code = """
import sys, foxapple
for game in foxapple.apples, foxapple.duet:
    state = game.deal(1)
    for bot in "random", "easy":
        foxapple.make_bot(state.game, bot).move(state.view("A"))
    foxapple.read_record(str(foxapple.Record(state))), str(state), state._repr_svg_()
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    heavy = {"numba", "numpy", "fastapi", "uvicorn", "sqlalchemy", "reportlab", "click"}
    assert "foxapple" in loaded and not loaded & heavy


@pytest.mark.parametrize("game", [apples, duet])
def test_a_hint_takes_a_view_not_a_state(game):
    with pytest.raises(TypeError, match=r"state\.view"):
        foxapple.hint(game.deal(1))


@pytest.mark.parametrize("game", [apples, duet])
def test_a_mistyped_seat_never_gets_the_other_seats_view(game):
    state = game.deal(1, first="B")
    assert state.view("b") == state.view("B")
    for seat in (0, 1, "player_1"):
        with pytest.raises(foxapple.OptionError, match="Choose from: A, B"):
            state.view(seat)
