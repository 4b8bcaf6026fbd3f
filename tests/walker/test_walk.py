"""A short walk finds nothing, the walker can reach every route, and its checks can fail."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import foxapple
from tests.browser.player import launch
from tests.walker import checks, starts
from tests.walker.truth import Truth
from tests.walker.walk import Walk, serving

SEED = 1
STATIC = Path(foxapple.__file__).parent / "page"


@pytest.fixture(scope="module")
def browser_and_server(tmp_path_factory):
    with (
        serving(tmp_path_factory.mktemp("server"), SEED) as server,
        sync_playwright() as playwright,
    ):
        yield launch(playwright), server


@pytest.fixture
def walk(browser_and_server, tmp_path):
    with closing(Walk(*browser_and_server, SEED, tmp_path, stretch=12)) as walking:
        yield walking


def page_routes():
    """The keys of the page's own table of routes, and of each game's."""
    source = "\n".join(script.read_text("utf-8") for script in STATIC.rglob("*.js"))
    tables = re.findall(r"(?ms)^( *)(?:[\w ]*ROUTES =|routes:) \{\n(.*?)^\1\}", source)
    return {
        name
        for indent, table in tables
        for name in re.findall(rf'^{indent}  "?([\w-]*)"?:', table, re.MULTILINE)
    }


def test_a_short_walk_finds_nothing(walk):
    findings = [str(finding) for finding in walk.findings(48)]
    assert not findings, f"Seed {SEED}. " + "\n".join(findings)


def test_the_walker_reaches_every_route_of_the_page(walk):
    walk.add_device()
    for start in [*dict.fromkeys(starts.STARTS), *[starts.page] * len(starts.PAGES)]:
        start(walk)
        walk.device.page.wait_for_selector("body:not(.loading) main > *", state="attached")
    assert page_routes() >= {"", "table", "puzzle", "board"}
    assert page_routes() - set(walk.routes) == set()


def test_the_checks_notice_what_is_planted_in_the_page(walk, monkeypatch):
    monkeypatch.setattr(checks, "PATIENCE", 1)
    walk.add_device()
    device = walk.device
    device.player.open_table(game="duet", partner="local").page.wait_for_selector("dialog[open]")
    device.page.keyboard.press("Escape")  # the story, which a new visitor is told
    with closing(Truth(walk.server.db)) as truth:
        assert checks.faults(device, truth) == []
        card = truth.table(device.sight).state.view("A").to_json()["hand"][0]
        device.page.evaluate(
            """(card) => {
              document.querySelector('.stage').title = 'page.undo';
              document.querySelector('.stage').dataset.card = card;
              document.querySelector('.curtain button').remove();
              document.querySelector('.prompt').textContent = '…';
              document.querySelector('h1').textContent = 'דנה 2';
              console.error('planted');
            }""",
            card,
        )
        rules = {fault.split(":")[0] for fault in checks.faults(device, truth)}
    assert rules == {"secret", "raw words", "reordered", "script error", "stuck"}
