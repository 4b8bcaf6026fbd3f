"""The app in real WebKit and Firefox: it installs, and plays with its server gone."""

import pytest

from tests.engines.drivers import ENGINES
from tests.engines.test_play import SCREENS, play_out
from tests.engines.visitor import Visitor
from tests.site.app import GIVE_UP, storage_prefix

_SETTINGS = "localStorage[arguments[0] + '.settings'] = JSON.stringify({ pace: 0, lang: 'uk' })"


@pytest.mark.parametrize("engine", ENGINES)
def test_it_installs_and_finishes_a_game_of_each_with_no_network(server, tmp_path, engine):
    with ENGINES[engine](tmp_path) as driver:
        visitor = Visitor(driver, server.url)
        driver.get(f"{server.url}licences.txt")
        driver.execute_script(_SETTINGS, storage_prefix(server.url))
        visitor.open(server.url)
        visitor.wait('.device:not([data-state="loading"])')
        visitor.wait('.device[data-state="installed"]')
        server.cut = True
        visitor.open(server.url)
        for game, (_, *size) in SCREENS.items():
            visitor.resize(*size)
            visitor.press(f"[data-game={game}] .primary")
            visitor.wait(".stage", ".sheet")
            play_out(visitor)
            driver.execute_script("location.hash = '#/'")
            visitor.wait(".games")
        assert driver.execute_script(f"return ({GIVE_UP})()") == ["given up", 0]
