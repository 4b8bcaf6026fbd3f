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


@pytest.fixture
def served(site, tmp_path):
    with Server(tmp_path, "--site", str(site)) as server:
        yield server


@pytest.fixture(params=ENGINES)
def visitor(request, served, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as driver:
        driver.set_script_timeout(PATIENCE / 1000)
        driver.get(f"{served.url}/art/icon.svg")
        driver.execute_script(_SETTINGS)
        yield Visitor(driver, served.url)


def test_games_go_on_with_no_network_and_reach_the_server_when_it_is_back(visitor, served):
    driver = visitor.driver
    patiently = WebDriverWait(driver, 2 * PATIENCE / 1000, poll_frequency=0.2)
    visitor.open(f"{served.url}/")
    visitor.press("[data-game=apples] .primary")
    visitor.press(".stage .legal")
    patiently.until(lambda _: driver.execute_script(_KEPT))
    served.kill()

    visitor.wait(".stage .legal")
    move = driver.execute_script("return document.querySelector('.stage .legal').dataset.move")
    visitor.follow(f'.legal[data-move="{move}"]', f'.stage:not(:has(.legal[data-move="{move}"]))')
    visitor.open(f"{served.url}/")
    visitor.wait('.device[data-state="installed"]')
    visitor.wait("[data-game=apples] a.primary")  # a link, to the game that is under way

    for game, size in SCREENS.items():
        driver.execute_script("location.hash = '#/'")
        visitor.resize(*size)
        visitor.press(f"[data-game={game}] .primary")
        visitor.wait(".stage", ".sheet")
        visitor.play_out()
        visitor.check()
    assert driver.execute_script(f"return ({GIVE_UP})()") == ["given up", 0]

    served.start()
    patiently.until(lambda _: driver.execute_script(_ON_SERVER) == len(SCREENS))
