import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import Player, launch
from tests.servers import Server


@pytest.fixture(scope="module")
def browser():
    # Not for the session: Playwright holds an event loop, which other tests' loops would trip on.
    with sync_playwright() as playwright:
        # A name for loopback that browsers do not trust, like a home network's address.
        yield launch(playwright, "--host-resolver-rules=MAP home.test 127.0.0.1")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def arrive(browser, server):
    """Opens the page as a new visitor. Any error in a page's console fails the test."""
    players = []

    def new_player(url=None, **options):
        players.append(Player(browser, url or server.url, **options))
        return players[-1]

    yield new_player
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []
