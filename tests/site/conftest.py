import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import launch
from tests.site.app import AppPlayer
from tests.site.hosting import FileServer, build_site, serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site's folder. All but the first build comes from the cache in .tools."""
    return build_site(tmp_path_factory.mktemp("host") / "games")


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    # Not for the session: Playwright holds an event loop, which other tests' loops would trip on.
    with sync_playwright() as playwright:
        # Optimising the engine anew for each short visit would take a fifth of the time.
        yield launch(playwright, "--js-flags=--liftoff-only")


@pytest.fixture
def server(site):
    with FileServer(site) as server:
        yield server


@pytest.fixture
def arrive(browser):
    """Makes a player with an empty device. Their console must stay free of errors."""
    players = []

    def arrive(url, **settings):
        players.append(AppPlayer(browser, url, **settings))
        return players[-1]

    yield arrive
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []
