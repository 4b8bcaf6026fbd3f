import os
import shutil
import subprocess
import sys

import psutil
import pytest

from foxapple.games import GAMES
from foxapple.kernel import precompile
from foxapple.kernel.cache import cache_folder


def children_started(games):
    before = set(psutil.Process().children())
    precompile.start(games)
    return set(psutil.Process().children()) - before


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A cache that has the kernels of 22 Apples, to save time, but no note that it is warm."""
    GAMES["apples"].warm_up()
    shutil.copytree(cache_folder(), tmp_path / "cache", ignore=shutil.ignore_patterns("*.warm"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    yield tmp_path / "cache"
    precompile.stop()


def test_a_child_starts_only_until_one_has_finished_for_this_install(folder, monkeypatch):
    [child] = children_started(["apples"])
    child.wait()
    assert (folder / "apples.warm").exists() and not children_started(["apples"])
    monkeypatch.setattr(sys, "version", "another")
    assert children_started(["apples"])


def test_stop_ends_the_children(folder):
    children = children_started(GAMES)
    precompile.stop()
    assert len(children) == len(GAMES) and not any(child.is_running() for child in children)
    assert not list(folder.glob("*.warm"))


def test_the_parent_stays_small(tmp_path):
    code = (
        "import sys; from foxapple.kernel import precompile; precompile.start(['duet']);"
        "precompile.stop(); print({'numba', 'numpy', 'llvmlite'} & set(sys.modules))"
    )
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=env).strip() == b"set()"
