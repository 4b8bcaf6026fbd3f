import json
import shutil
from pathlib import Path

import pytest

from tests.duet.games import LARGEST
from tests.site import seeded
from tests.site.engine import Engine
from tests.site.hosting import serving

WIDE = {"rules": "full", "paws": "both", "board": LARGEST | {"tiles": 2}}


@pytest.fixture(scope="module")
def engine(browser, site_url):
    engine = Engine(browser, site_url)
    engine.run(Path(seeded.__file__).read_text("utf-8"))
    return engine


@pytest.mark.parametrize(
    "work",
    [
        "solved(20)",
        "solved(4, dog=True)",
        "moves('apples', {}, ('expert', 'medium'))",
        "moves('apples', {'dog': True, 'long': True, 'rotten': True}, ('easy', 'expert'))",
        "moves('duet', {'rules': 'basic', 'level': 2}, ('expert', 'expert'))",
        "moves('duet', {'rules': 'full', 'level': 1}, ('medium', 'expert'))",
        "moves('duet', {'rules': 'full', 'level': 'gentle'}, ('expert', 'easy'))",
        "coached('apples', {})",
        "coached('duet', {'rules': 'full', 'level': 3}, moves=12)",
        "chosen('apples', {})",
        "puzzles(2, 7)",
        # NumPy's own integers have 32 bits in the engine, and this board's masks need more.
        pytest.param(f"moves('duet', {WIDE}, ('expert', 'random'))", id="the widest board"),
    ],
)
def test_seeded_work_equals_the_native(engine, work):
    native = json.loads(json.dumps(eval(work, vars(seeded))))
    assert native
    assert engine.evaluate(work) == native


def test_a_kernel_refuses_an_array_of_another_type(engine):
    answer = engine.ask(
        "import numpy; from foxapple.apples.solver import kernels\n"
        "kernels.fill_lookup(numpy.zeros(kernels.LOOKUP_SIZE, int))"
    )
    assert "TypeError: expected a contiguous" in answer["error"]


def test_the_operations_keep_a_table_in_its_sqlite(engine):
    engine.run("""
from foxapple.operations import Caller, find
from foxapple.tables import Tables

def perform(method, path, body=None, token=None):
    operation, arguments = find(method, path)
    with Tables("sqlite:////tmp/games.db") as tables:
        return operation.perform(Caller(tables, token), arguments, {}, body)

table = perform("POST", "tables", {"game": "duet", "partner": "local", "seed": 1})
path, token = f"tables/{table['id']}", table["tokens"]["A"]
view = perform("GET", path, token=token)
answer = perform("POST", f"{path}/moves", {"move": view["legal"][0], "version": 1}, token)
""")
    assert engine.evaluate("perform('GET', path)['to_act']") == ["B"]


def test_progress_counts_up_to_the_whole_download(engine, site):
    progress = engine.ask("0")["progress"]
    size = sum(path.stat().st_size for path in site.glob("engine/*.bin"))
    loaded = [step["loaded"] for step in progress]
    assert {step["total"] for step in progress} == {size}
    assert loaded == sorted(loaded) and (loaded[0], loaded[-1]) == (0, size)
    assert size < 12e6


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        lambda path: path.write_text("<html>Sign in to this Wi-Fi</html>"),
    ],
    ids=["missing", "cut short", "replaced"],
)
def test_a_broken_download_is_reported_as_one(browser, site, tmp_path, damage):
    copy = shutil.copytree(site, tmp_path / "copy")
    damage(next(copy.glob("engine/foxapple-*")))
    with serving(copy) as url:
        assert Engine(browser, url).ask("0")["reason"] == "download"


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        ("delete globalThis.WebAssembly;", "unsupported"),
        ("delete globalThis.DecompressionStream;", "unsupported"),
        (
            "WebAssembly.instantiateStreaming = () => WebAssembly.compile(new Uint8Array(9));",
            "unsupported",
        ),
        ("WebAssembly.instantiateStreaming = async () => new ArrayBuffer(2 ** 53);", "start"),
    ],
    ids=["no WebAssembly", "no gzip", "older WebAssembly", "out of memory"],
)
def test_a_browser_that_cannot_run_it_is_told_so(browser, site_url, before, reason):
    assert Engine(browser, site_url, before).ask("0")["reason"] == reason
