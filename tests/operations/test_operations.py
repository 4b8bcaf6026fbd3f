"""The operations, called as plain functions: with no server and no thread."""

import subprocess
import sys
import threading

import pytest

from tests.operations.calling import play_on


def test_importing_them_loads_no_web_framework():
    code = "import sys, foxapple.operations; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "foxapple.operations.play" in loaded
    assert not loaded & {"fastapi", "pydantic", "starlette", "uvicorn", "numba", "reportlab"}


@pytest.mark.parametrize("setup", [{"game": "apples", "deal": "winnable"}, {"game": "duet"}])
def test_a_whole_game_with_a_hint_and_a_review_starts_no_thread(ann, monkeypatch, setup):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    id = ann("POST tables", partner="medium", **setup)["id"]
    table = f"tables/{id}"
    assert ann(f"POST {table}/hint")["move"] in ann(f"GET {table}")["legal"]
    moves = play_on(id, ann).record.moves
    assert len(ann(f"GET {table}/review")["verdicts"]) == len(moves)
    assert ann.games()[0]["outcome"]["reason"] == ann(f"GET {table}")["outcome"]["reason"]
