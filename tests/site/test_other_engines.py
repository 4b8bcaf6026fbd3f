"""The app in real WebKit and Firefox: it arrives during a game, and plays with its server gone."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines.drivers import ENGINES
from tests.engines.visitor import Visitor
from tests.servers import Server
from tests.site.app import GIVE_UP, PATIENCE

SCREENS = {"apples": (667, 375), "duet": (500, 553)}
_SETTINGS = "localStorage['foxapple.settings'] = JSON.stringify({ pace: 0, lang: 'uk' })"
# Firefox's driver imports modules afresh, so their state cannot be asked for.
_KEPT = "return Boolean(localStorage['foxapple.held'] && navigator.serviceWorker.controller)"
_ON_SERVER = """return (async () => {
  const who = (await import('./js/lib/request.js')).credentials();
  return (await (await fetch('api/tables', { headers: who })).json()).tables.length;
})()"""


@pytest.fixture(scope="module")
def served(site, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("served"), "--site", str(site))
    yield server
    server.kill()


@pytest.fixture(scope="module", params=ENGINES)
def visitor(request, served, tmp_path_factory):
    """One who has made a move on the server, which has gone since."""
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as driver:
        visitor = Visitor(driver, served.restart().url)
        driver.set_script_timeout(PATIENCE / 1000)
        driver.get(f"{served.url}/art/icon.svg")
        driver.execute_script(_SETTINGS)
        visitor.open(f"{served.url}/")
        visitor.press("[data-game=apples] .primary")
        visitor.press(".stage .legal")
        WebDriverWait(driver, 2 * PATIENCE / 1000).until(lambda _: driver.execute_script(_KEPT))
        served.kill()
        yield visitor


def test_the_game_goes_on_and_opens_again_with_no_network(visitor):
    move = visitor.wait(".stage .legal") and visitor.driver.execute_script(
        "return document.querySelector('.stage .legal').dataset.move"
    )
    visitor.follow(f'.legal[data-move="{move}"]', f'.stage:not(:has(.legal[data-move="{move}"]))')
    visitor.open(f"{visitor.url}/")
    visitor.wait('.device[data-state="installed"]')
    visitor.press("[data-game=apples] a.primary")
    visitor.wait(".stage .legal")


@pytest.mark.parametrize("game", SCREENS)
def test_a_game_with_a_bot_is_played_to_the_end(visitor, game):
    visitor.driver.execute_script("location.hash = '#/'")
    visitor.resize(*SCREENS[game])
    visitor.press(f"[data-game={game}] .primary")
    visitor.wait(".stage", ".sheet")
    visitor.play_out()
    visitor.check()


def test_a_search_that_is_given_up_is_stopped(visitor):
    assert visitor.driver.execute_script(f"return ({GIVE_UP})()") == ["given up", 0]


def test_the_games_reach_the_server_when_it_is_back(visitor, served):
    served.start()
    arrived = WebDriverWait(visitor.driver, PATIENCE / 1000, poll_frequency=0.2)
    arrived.until(lambda driver: driver.execute_script(_ON_SERVER) == len(SCREENS))
