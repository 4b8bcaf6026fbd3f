import os
import subprocess
import sys

import pytest
from numba.core import event

from foxapple.kernel import cache
from tests.kernel.samples import fresh_answer, write_sample


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Counts the kernels compiled during a test, which has an install and a home of its own."""
    write_sample(tmp_path)
    (tmp_path / "install").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "install" / "cache.py"))
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    with event.install_recorder("numba:compile") as recorder:
        yield lambda: sum(
            each.is_start and each.data["dispatcher"].__name__ == "answer"
            for _, each in recorder.buffer
        )


def stored(folder):
    return list(folder.rglob("*.nbc"))


def test_a_second_run_loads_the_code_whatever_its_home(compiles, tmp_path, monkeypatch):
    assert fresh_answer()(10) == 123
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "another"))
    assert fresh_answer()(10) == 123
    assert compiles() == 1
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "answer", "again"),
    [
        ("helpers", "+ ODD", "- ODD", 117, True),
        ("constants", "STEP = 2", "STEP = 3", 133, True),
        ("constants", "1, 3, 5", "1, 4, 5", 124, True),
        ("constants", "BASE = 100", "BASE = 200", 223, True),
        ("kernels", "scaled(number)", "scaled(number) + 1", 124, True),
        ("helpers", "@helper", "# Only a remark.\n@helper", 123, False),
    ],
)
def test_a_change_in_any_file_is_noticed(compiles, tmp_path, file, old, new, answer, again):
    assert fresh_answer()(10) == 123
    path = tmp_path / "sample" / f"{file}.py"
    path.write_text(path.read_text().replace(old, new))
    assert fresh_answer()(10) == answer
    assert compiles() == 1 + again
    assert len(stored(tmp_path)) == 1


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: bytes(len(b))],
    ids=["emptied", "cut", "zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_mended(compiles, tmp_path, damage):
    fresh_answer()(10)
    [path] = stored(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    assert [fresh_answer()(10) for _ in range(3)] == [123] * 3
    assert compiles() == 3 and len(stored(tmp_path)) == 1


# A file in a folder's place stops even root, whom permissions do not.
def test_an_install_that_cannot_be_written_caches_in_the_data_folder(compiles, tmp_path):
    (tmp_path / "install" / "__pycache__").touch()
    assert [fresh_answer()(10), fresh_answer()(10)] == [123, 123]
    assert compiles() == len(stored(tmp_path / "home")) == 1
    assert os.name == "nt" or (tmp_path / "home").stat().st_mode & 0o077 == 0


def test_with_nowhere_to_write_there_is_no_cache(compiles, tmp_path):
    (tmp_path / "install" / "__pycache__").touch()
    (tmp_path / "home").touch()
    answer = fresh_answer()
    assert [answer(10), answer(0), fresh_answer()(10)] == [123, 103, 123]
    assert compiles() == 2


def test_an_account_with_no_home_at_all_can_search(compiles, tmp_path, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", "~no-such-user/data")
    assert fresh_answer()(10) == 123


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on the size of files")
def test_a_full_disk_leaves_an_answer_and_no_litter(tmp_path):
    write_sample(tmp_path)
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100));"
        "from sample.kernels import answer; print(answer(10))"
    )
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "full")}
    done = subprocess.run(
        [sys.executable, "-B", "-c", code], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("123\n", "")
    assert {path.suffix for path in tmp_path.glob("full/**/*") if path.is_file()} <= {".lock"}
