"""The app in real WebKit and Firefox: it installs, and plays with its server gone."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines.drivers import ENGINES
from tests.engines.test_play import SCREENS, play_out
from tests.engines.visitor import Visitor
from tests.site.app import GIVE_UP, PATIENCE, storage_prefix
from tests.site.hosting import FileServer

_SETTINGS = "localStorage[arguments[0] + '.settings'] = JSON.stringify({ pace: 0, lang: 'uk' })"


def open_app(visitor):
    visitor.open(f"{visitor.url}/")
    installed = '.device[data-state="installed"]'
    WebDriverWait(visitor.driver, PATIENCE / 1000).until(lambda _: visitor.find(installed))


@pytest.fixture(scope="module", params=ENGINES)
def visitor(request, site, tmp_path_factory):
    start = ENGINES[request.param]
    with FileServer(site) as server, start(tmp_path_factory.mktemp(request.param)) as driver:
        visitor = Visitor(driver, server.url)
        driver.get(f"{server.url}licences.txt")
        driver.execute_script(_SETTINGS, storage_prefix(server.url))
        open_app(visitor)
        server.cut = True
        yield visitor


def test_it_starts_again_with_no_network_and_has_kept_its_game(visitor):
    visitor.press("[data-game=apples] .primary")
    visitor.wait(".stage")
    open_app(visitor)
    visitor.press(".resume a")
    visitor.wait(".stage .legal")


@pytest.mark.parametrize("game", SCREENS)
def test_a_game_with_a_bot_is_played_to_the_end(visitor, game):
    visitor.driver.execute_script("location.hash = '#/'")
    visitor.resize(*SCREENS[game][1:])
    visitor.press(f"[data-game={game}] .primary")
    visitor.wait(".stage", ".sheet")
    play_out(visitor)


def test_a_search_that_is_given_up_is_stopped(visitor):
    assert visitor.driver.execute_script(f"return ({GIVE_UP})()") == ["given up", 0]
