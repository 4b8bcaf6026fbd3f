import os
import subprocess
import sys
import time

import psutil
import pytest

from foxapple.games import GAMES
from foxapple.kernel import native, precompile
from foxapple.kernel.cache import compiling
from foxapple.kernel.discovery import find_kernels
from tests.kernel.samples import fresh_answer, write_sample


@pytest.fixture(autouse=True)
def cold(tmp_path, monkeypatch):
    write_sample(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(native, "compile_kernel", lambda kernel: pytest.fail("compiled twice"))
    fresh_answer()
    yield
    precompile.stop()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_every_game_has_kernels_to_find():
    for name in ("apples", "duet"):
        assert name in GAMES
        assert sum(map(len, find_kernels(f"foxapple.{name}").values())) >= 2


def test_a_child_starts_only_while_the_cache_is_cold(tmp_path):
    assert precompile.start_package("sample").wait() == 0
    assert precompile.start_package("sample") is None
    assert fresh_answer()(10) == 123
    [path] = (tmp_path / "cache").glob("*.bin")
    path.write_bytes(b"")
    assert precompile.start_package("sample").wait() == 0
    assert fresh_answer()(10) == 123
    (tmp_path / "sample" / "constants.py").write_text("STEP, ODD, BASE = 1, (0, 0), 0")
    assert precompile.start_package("sample").wait() == 0
    assert fresh_answer()(10) == 10


def test_a_search_waits_for_the_child(tmp_path):
    child = precompile.start_package("sample")
    assert os.name == "nt" or psutil.Process(child.pid).nice() >= 10
    until(lambda: list(tmp_path.glob("cache/*.lock")))
    assert not list(tmp_path.glob("cache/*.bin"))
    assert fresh_answer()(10) == 123


def test_the_child_leaves_alone_what_a_search_is_compiling(tmp_path):
    with compiling("sample.kernels", 0) as locked:
        assert locked
        assert precompile.start_package("sample").wait() == 0
    assert [path.suffix for path in tmp_path.glob("cache/*")] in ([], [".lock"])


def test_stop_ends_the_children():
    before = set(psutil.Process().children())
    precompile.start([*GAMES, "unknown"])
    children = set(psutil.Process().children()) - before
    precompile.stop()
    assert len(children) >= 2
    assert not any(child.is_running() for child in children)


def test_the_parent_stays_small_and_its_death_ends_the_child(tmp_path):
    code = (
        "import sys; from foxapple.kernel import precompile; precompile.start(['duet']);"
        "print({'numba', 'numpy', 'llvmlite'} & set(sys.modules), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        assert parent.stdout.readline() == "set()\n"
        child = psutil.Process(parent.pid).children(recursive=True)[-1]
        until(lambda: list(tmp_path.glob("cache/*.lock")))
        parent.kill()

    def gone():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(gone)
    assert not list(tmp_path.glob("cache/*.bin"))
