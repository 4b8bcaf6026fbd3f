import json
import os
import subprocess
import sys
import threading
from contextvars import copy_context
from itertools import count, islice, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foxapple.apples import State, deal
from foxapple.apples.solver import StoppedError, open_search, search, solve, solve_many
from foxapple.apples.solver.limits import OutOfWork
from foxapple.core.errors import IllegalMoveError, NotationError, OptionError
from foxapple.core.slicing import BETWEEN_SLICES
from tests.apples import oracle

ROOT = Path(__file__).parents[2]
CASES = [
    json.loads(line) for line in (ROOT / "tests/cases/apples-values.jsonl").read_text().splitlines()
]
EMPTY = "/.,.,.,.,." * 3


def python(code, **env):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_known_values():
    for case in CASES:
        state = State.parse(case["position"])
        found = solve(case["position"])
        assert found.value == case["value"], case
        assert open_search(state).value(state.play(found.move), state.turn) == found.value, case


@settings(max_examples=10 * settings().max_examples)
@given(oracle.positions)
def test_agrees_with_a_plain_search(state):
    found = solve(state, all_moves=True)
    assert found.value == oracle.value(state, state.turn)
    assert found.moves == oracle.move_values(state)
    assert found.move is None if state.result else found.moves[found.move] == found.value


@settings(max_examples=4 * settings().max_examples)
@given(oracle.open_positions, st.integers(1, 6))
def test_short_sight_agrees_with_a_plain_search(state, within):
    assert open_search(state).move_values(state, within) == oracle.move_values(state, within)


@pytest.mark.parametrize("dog", [False, True])
def test_neither_pauses_nor_a_tiny_table_change_an_answer(monkeypatch, dog):
    states = [State.parse(c["position"]) for c in CASES if c["position"].endswith("-") != dog]
    states = [state for state in states if 14 <= sum(map(bool, state.cells)) <= 19][:6]
    expected = [solve(state, all_moves=True).moves for state in states]
    monkeypatch.setattr(search, "_SLICE", 7)
    monkeypatch.setattr(search, "_FIRST_TABLE", {False: 4, True: 4})
    assert len(states) == 6
    assert [open_search(s, table_bytes=32).move_values(s) for s in states] == expected


@pytest.mark.parametrize(
    ("position", "value", "move"),
    [
        # The dog leaves after b1, and B takes the last token, which is the larger.
        (f"P,g1,r2,.,./.,.,.,.,.{EMPTY} 0,0 0,0 A c1", -1, "b1"),
        # Overfilling concedes 1 point, where the safe take would concede 2.
        (f"P,g1,r1,.,./g9,.,.,.,.{EMPTY} 5,11 11,10 A -", -1, "a2"),
        # A safe take is preferred when overfilling is no better.
        (f"P,g1,r1,.,./g9,.,.,.,.{EMPTY} 5,11 9,9 A -", -1, "b1"),
        (f"P,g1,r1,.,./.,.,.,.,.{EMPTY} 11,11 0,0 A -", 2, None),
        (f"P,g1,r1,.,./.,.,.,.,.{EMPTY} 12,0 0,0 A -", -1, None),
        (f"P,.,.,.,./.,g1,.,.,.{EMPTY} 3,0 0,3 B -", 0, None),
    ],
)
def test_odd_positions(position, value, move):
    assert solve(position).to_json() == {"value": value, "move": move}


def test_a_face_down_orchard_is_not_solved():
    with pytest.raises(IllegalMoveError):
        solve(deal(1, long=True))


def test_stops_when_told_to():
    stop = threading.Event()
    timer = threading.Timer(0.05, stop.set)
    timer.start()
    with pytest.raises(StoppedError):
        solve(oracle.SMALL_TOKENS, all_moves=True, stop=stop)
    timer.join()


def test_a_scheduler_gets_its_turn_between_slices_and_may_end_the_search():
    searching, seen = open_search(state := State.parse(oracle.SMALL_TOKENS)), [0]

    def between():
        seen.append(searching.nodes)
        if searching.nodes > 4 * search._SLICE:
            raise TimeoutError

    context = copy_context()
    context.run(BETWEEN_SLICES.set, between)
    with pytest.raises(TimeoutError):
        context.run(searching.move_values, state)
    assert max(b - a for a, b in pairwise(seen)) == search._SLICE


def test_a_search_out_of_work_can_be_asked_again():
    state = deal(2, dog=True)
    bounded = open_search(state)
    with pytest.raises(OutOfWork), bounded.until(1000):
        bounded.value(state, "B")
    assert bounded.value(state, "B") == solve(state).value


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_a_long_search(jobs):
    solve(deal(1, dog=True))  # so that the other process finds the kernel compiled
    code = f"""
import _thread, threading
from foxapple.apples.bots.levels import warm_up
from foxapple.apples.solver import solve_many
warm_up()
threading.Timer(0.2, _thread.interrupt_main).start()
try:
    list(solve_many([{oracle.SMALL_TOKENS!r}] * 9, True, {jobs}))
except KeyboardInterrupt:
    print("stopped", [t.name for t in threading.enumerate() if t.name.startswith("solver")])
"""
    assert python(code) == "stopped []"


@pytest.mark.parametrize("jobs", [1, 3])
def test_many_come_in_order_from_an_endless_stream(jobs):
    found = islice(solve_many((deal(seed) for seed in count()), jobs=jobs), 20)
    assert list(found) == [solve(deal(seed)) for seed in range(20)]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("parse", [str, State.parse])
def test_a_bad_position_is_refused_after_the_answers_before_it(jobs, parse):
    answers = solve_many(map(parse, [str(deal(1)), str(deal(2)), "?", str(deal(3))]), jobs=jobs)
    assert len(list(islice(answers, 2))) == 2
    with pytest.raises(NotationError):
        next(answers)


def test_jobs_are_checked():
    with pytest.raises(OptionError, match="jobs"):
        solve_many([], jobs=0)


def test_kernels_keep_within_bounds_and_start_again_from_their_cache(tmp_path):
    code = """
from foxapple.apples import State, deal
from foxapple.apples.solver import open_search, solve
from foxapple.apples.solver.limits import OutOfWork
states = [deal(1), deal(1, long=True).play("row 8"), deal(1, dog=True)]
print([solve(state).value for state in states])
for dog in "?-":  # the deepest stack that a position can need
    state = State.parse(%r[:-1] + dog)
    try:
        with (search := open_search(state)).until(2_000_000):
            search.move_values(state)
    except OutOfWork:
        pass
""".replace("%r", repr(oracle.SMALL_TOKENS))
    env = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    states = [deal(1), deal(1, long=True).play("row 8"), deal(1, dog=True)]
    values = str([solve(state).value for state in states])
    stamps = []
    for _ in range(2):
        assert python(code, **env) == values
        stamps.append({path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")})
    assert stamps[0] == stamps[1] != {}


def test_numba_waits_for_a_search():
    code = """
import sys
from foxapple.apples.bots import levels
from foxapple.apples.coach import advice
from foxapple.apples import chosen_deals
from foxapple.apples import deal, puzzles, solver
chosen_deals.deal_kinds({"dog": True})
for name in ("random", "easy"):
    state = deal(1, dog=True, long=True)
    while not state.result:
        state = state.play(levels.make_bot(name, 1).move(state.view(state.to_act[0])))
print("numba" in sys.modules)
"""
    assert python(code) == "False"
