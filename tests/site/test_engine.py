import json
import shutil
from pathlib import Path

import pytest

from foxapple.storage import migrations
from tests.duet.games import LARGEST
from tests.site import seeded
from tests.site.app import CACHED
from tests.site.engine import Engine
from tests.site.hosting import serving

WIDE = {"rules": "full", "paws": "both", "board": LARGEST | {"tiles": 2}}
# Only Python's own module is large: the others must work, for the download to be unpacked.
BREAKING = """const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (bytes, given) =>
  bytes.byteLength > 1e6 ? %s : instantiate(bytes, given);"""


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


def test_alembic_loads_only_for_an_older_database_and_runs_every_migration(engine):
    engine.run("""
import sqlite3, sys
from foxapple.offline import Host

def opened(path):
    answer = Host(path).request("POST", "device/offline")[:14]
    names = sqlite3.connect(path).execute("SELECT name FROM sqlite_master ORDER BY name")
    return answer, names.fetchall()
""")
    new = engine.evaluate("opened('/tmp/new.db')")
    assert new[0] == '{"status":200,'
    assert not engine.run("'alembic' in sys.modules")
    engine.run(f"""
import sqlalchemy
from {migrations.__name__} import upgrade

with sqlalchemy.create_engine("sqlite:////tmp/old.db").begin() as connection:
    upgrade(connection, "0001")
""")
    assert engine.evaluate("opened('/tmp/old.db')") == new


def test_a_later_start_resumes_a_snapshot_with_fresh_chance_unless_it_is_damaged(browser, site_url):
    draw = "import random, secrets; f'{random.random()} {secrets.token_hex()}'"
    with browser.new_context() as context:

        def start():
            engine = Engine(context, site_url)
            answer = engine.ask(draw)
            engine.page.evaluate(CACHED, ["snapshot/memory"])
            return engine, answer["value"].split(), bool(answer["progress"])

        engines, draws, downloaded = zip(start(), start(), start(), strict=True)
        assert downloaded == (True, False, False)
        assert len({part for parts in draws for part in parts}) == 6
        engines[-1].run(Path(seeded.__file__).read_text("utf-8"))
        assert engines[-1].evaluate("solved(2)") == json.loads(json.dumps(seeded.solved(2)))
        engines[-1].page.evaluate(
            "async () => (await caches.open((await caches.keys())[0]))"
            ".put('snapshot/memory', new Response('damaged'))"
        )
        assert start()[2]


def test_safari_18_starts_without_webassemblys_garbage_collection(browser, site_url):
    safari = """
delete globalThis.URLPattern;
Object.defineProperty(navigator, "userAgent", { value: "(Macintosh) AppleWebKit/605.1.15 Safari" });
const { Instance, instantiate } = WebAssembly;
globalThis.made = [];
const noted = (instance) => (made.push(...Object.keys(instance.exports ?? {})), instance);
WebAssembly.Instance = new Proxy(Instance, { construct: (_, a) => noted(new Instance(...a)) });
WebAssembly.instantiate = async (...given) => noted(await instantiate(...given));
"""
    engine = Engine(browser, site_url, safari)
    made = engine.run("import js, numpy; js.made.join()").split(",")
    assert "PyInit__multiarray_umath" in made
    assert {"trampoline_call", "JsvError_Check"}.isdisjoint(made)


def test_progress_counts_up_to_the_whole_download(engine, site):
    progress = engine.ask("0")["progress"]
    size = sum(path.stat().st_size for path in site.glob("engine/*.bin"))
    loaded = [step["loaded"] for step in progress]
    assert {step["total"] for step in progress} == {size}
    assert loaded == sorted(loaded) and (loaded[0], loaded[-1]) == (0, size)
    assert size < 7.5e6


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
        (BREAKING % "WebAssembly.compile(new Uint8Array(9))", "unsupported"),
        (BREAKING % "new ArrayBuffer(2 ** 53)", "start"),
    ],
    ids=["no WebAssembly", "older WebAssembly", "out of memory"],
)
def test_a_browser_that_cannot_run_it_is_told_so(browser, site_url, before, reason):
    assert Engine(browser, site_url, before).ask("0")["reason"] == reason
