"""The offline app in Chromium: its size, start, searches, memory, durability and smoothness.

python benchmarks/offline_app.py [PART ...] [--site DIR] [--tabs N] [--starts N]

With no part named, all are run. The app is installed once, and its server is then cut off.
"""

import argparse
import gzip
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1]))

import offline_tools as tools
from playwright.sync_api import sync_playwright
from server_tools import print_table

from tests.servers import Server
from tests.site import seeded
from tests.site.app import WEIGHT, AppPlayer
from tests.site.engine import Engine
from tests.site.hosting import FileServer, build_site

SEARCHES = {
    "100 base openings": "[solve(deal(seed)) for seed in range(9000, 9100)]",
    "10 dog openings": "[solve(deal(seed, dog=True)) for seed in range(9000, 9010)]",
    "Duet experts, Basic 2": "moves('duet', {'rules': 'basic', 'level': 2}, ['expert'] * 2, 9000)",
    "Duet experts, Full 3": "moves('duet', {'rules': 'full', 'level': 3}, ['expert'] * 2, 9000)",
}
EXPERTS = {
    "Apples": {"game": "apples"},
    "Apples, dog and long": {"game": "apples", "options": {"dog": True, "long": True}},
    "Duet, Full 3": {"game": "duet", "options": {"rules": "full", "level": 3}},
}
_TIMED = """
import time
def timed(work):
    began = time.perf_counter()
    eval(work)
    return time.perf_counter() - began
"""


def size(run):
    """What a first visit downloads. One language's sheets follow in the background."""
    files = [path for path in run.site.rglob("[!.]*") if path.is_file()]
    contents = [path.read_bytes() for path in files if path.suffix != ".pdf"]
    packed = sum(min(len(data), len(gzip.compress(data))) for data in contents)
    sheets = sum(path.stat().st_size for path in files if path.name.endswith("-ru-a4.pdf"))
    yield "Download, from a host that compresses", f"{packed / 1e6:.1f} MB"
    yield "Download, from one that does not", f"{sum(map(len, contents)) / 1e6:.1f} MB"
    yield "The PDFs of one language and paper", f"{sheets / 1e6:.1f} MB"


def start(run):
    """Open a new tab, press the home page's link to a saved game at once, and await a move."""
    player = run.player
    for name in ("Apples", "Duet, Full 3"):
        table = player.open_table(**EXPERTS[name], partner="expert", first="A", seed=9000).table_id
        player.visit().page.wait_for_timeout(1000)
        times = []
        for _ in range(run.starts):
            player.page.close()
            player.page = page = player.new_tab()
            spent = tools.processor_time()
            page.goto(f"{player.url}/", wait_until="commit")
            shown = page.evaluate(tools.RESUME, table)
            times.append([*shown, 1000 * (tools.processor_time() - spent)])
        home, move, work = (statistics.median(column) / 1000 for column in zip(*times, strict=True))
        yield f"{name}: home page, first move possible", f"{home:.2f} s, {move:.2f} s"
        yield f"{name}: the browser's processor time until then", f"{work:.2f} s"


def served(run):
    """At a server that hands out the engine: a first visit, then openings at a game, and a sync."""
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--site", run.site) as server:
        browser = tools.OnDisk(run.playwright, Path(folder, "profile"))
        player = AppPlayer(browser, server.url, served=True)
        player.visit().page.click("[data-game=apples] .primary")
        move = player.legal()[0]
        yield "A first visit, until its first move", f"{player.page.evaluate(WEIGHT) / 1e3:.0f} kB"
        player.play(move)
        player.wait_until_kept()
        player.wait_until_cached("snapshot/memory")
        table, times = player.table_id, []
        for _ in range(run.starts):
            player.page.wait_for_timeout(2000)
            player.page.close()
            player.page = page = player.new_tab()
            page.goto(f"{player.url}/#/table/{table}", wait_until="commit")
            times.append(page.evaluate(tools.OPEN_AT_TABLE))
        shown, ready, synced = (statistics.median(each) / 1000 for each in zip(*times, strict=True))
        yield "Opening at a game: position, engine", f"{shown:.2f} s, {ready:.2f} s"
        yield "A sync with nothing new", f"{synced:.2f} s"
        player.context.close()


def searches(run):
    run.server.cut = False
    engine = Engine(run.player.context, run.server.url)
    engine.run(Path(seeded.__file__).read_text("utf-8") + _TIMED)
    run.server.cut = True
    exec(_TIMED, native := dict(vars(seeded)))
    for name, work in SEARCHES.items():
        there = min(engine.run(f"timed({work!r})") for _ in range(2))
        here = min(native["timed"](work) for _ in range(2))
        yield name, f"{there:.2f} s, {there / here:.2f} times native"
    engine.page.close()


def play(run):
    """Play and review a game of each kind, while a timer in the page notes how late it runs."""
    page = run.player.reopen().page
    run.player.status("installed")
    page.evaluate(tools.WATCH_DELAYS)
    most = (0, 0)
    for setup in EXPERTS.values():
        table = page.evaluate(tools.PLAY_EXPERT, [setup | {"seed": 9001}, 1000])["id"]
        run.player.ask(f"GET tables/{table}/review")
        most = max(most, tools.tab_memory())
    yield "The page's longest delay during searches", f"{page.evaluate('longestDelay'):.0f} ms"
    yield "The tab's own memory (USS), after a game", f"{most[0] / 1e6:.0f} MB"
    yield "With the browser's shared code (RSS)", f"{most[1] / 1e6:.0f} MB"


def slow(run):
    """Let the browser run a quarter of the time. Chromium's own throttle spares workers."""
    page = run.player.reopen().page
    run.player.status("installed")
    [worker] = page.workers
    usual, _ = worker.evaluate(tools.FIXED_LOOP)
    with tools.starved(4):
        slowed, _ = worker.evaluate(tools.FIXED_LOOP)
        yield "A fixed loop in the worker", f"{slowed / usual:.1f} times slower"
        for name, setup in EXPERTS.items():
            waits = page.evaluate(tools.PLAY_EXPERT, [setup | {"seed": 9002}, 15])["waits"]
            mean, worst = statistics.mean(waits) / 1000, max(waits) / 1000
            yield f"{name}: an expert's answer, slowed", f"{mean:.2f} s mean, {worst:.2f} s worst"


def closes(run):
    """Two tabs at a time move as fast as they can, and each is closed at a random moment."""
    chance, player, told = random.Random(1), run.player, {}
    player.page.close()
    lost = moves = 0

    def hear(message):
        nonlocal moves
        if message.text.startswith("shown "):
            _, table, version = message.text.split()
            told[table], moves = int(version), moves + 1

    def missing(page):
        views = {table: player.send(f"GET tables/{table}", page=page) for table in dict(told)}
        return sum(
            max(0, told.pop(t) - view["body"].get("version", 0)) for t, view in views.items()
        )

    for _ in range(run.tabs // 2):
        pages = [player.new_tab(), player.new_tab()]
        for page in pages:
            page.on("console", hear)
            page.goto(f"{player.url}/", wait_until="commit")
        for page in pages:
            page.wait_for_selector('.device[data-state="installed"]')
        lost += missing(pages[0])
        for page in pages:
            page.evaluate(tools.KEEP_MOVING)
        for page in pages:
            page.wait_for_timeout(chance.uniform(0, 150))
            page.close()
    player.page = player.new_tab()
    lost += missing(player.visit().page)
    yield f"{run.tabs // 2 * 2} tabs closed in mid-play", f"{lost} of {moves} changes lost"
    yield "SQLite's check of the stored file", tools.integrity(player.stored_file())


PARTS = {part.__name__: part for part in (size, start, served, searches, play, slow, closes)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--site", type=Path, help="a built site; by default, build one")
    parser.add_argument("--tabs", type=int, default=100)
    parser.add_argument("--starts", type=int, default=3)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = asked.site or build_site(Path(folder, "site"))
        with FileServer(site) as server:
            player = AppPlayer(tools.OnDisk(playwright, Path(folder, "profile")), server.url)
            player.install()
            server.cut = True
            run = SimpleNamespace(**vars(asked) | {"site": site}, server=server, player=player)
            run.playwright = playwright
            for name in asked.parts or PARTS:
                began, rows = time.monotonic(), list(PARTS[name](run))
                print_table((f"{name} ({time.monotonic() - began:.0f} s)", "Result"), *rows)
            player.context.close()


if __name__ == "__main__":
    main()
