"""Updates, broken downloads, and two copies of the site on one origin."""

import argparse
import shutil

import pytest
from playwright.sync_api import expect

from foxapple.locales import say
from foxapple.offline.builder.__main__ import read_options
from foxapple.offline.builder.page import write_page
from foxapple.offline.builder.release import write_release
from tests.site.hosting import FileServer

_LOOK_FOR_UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.getRegistration()).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === 'installing') await new Promise((done) => setTimeout(done, 20));
  return worker?.state ?? 'redundant';
}"""
_WAITS = "serviceWorker.state === 'installed'"
_UNTIL_ONE_TAB = """async () => {
  while ((await clients.matchAll({ includeUncontrolled: true })).length > 1);
}"""
_RELEASE = "async () => (await fetch('offline/release.js')).text()"


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "copy")


def name_a_server(site):
    """Make a new version, in which one script differs."""
    write_page(site, argparse.Namespace(server="https://games.example.org/fox"))
    write_release(site)


def test_an_update_arrives_whole_and_waits_until_no_game_is_open(copy, arrive):
    with FileServer(copy) as server:
        server.changing = True
        player = arrive(server.url).install().open_table(game="apples", partner="local", seed=1)
        table, old = player.table_id, player.page.evaluate(_RELEASE)
        name_a_server(copy)
        changed = copy / "js" / "lib" / "hosting.js"
        whole = changed.read_bytes()
        changed.write_bytes(whole[:-20])
        assert player.page.evaluate(_LOOK_FOR_UPDATE) == "redundant"
        assert len(player.page.evaluate("caches.keys()")) == 1

        changed.write_bytes(whole)
        server.asked.clear()
        assert player.page.evaluate(_LOOK_FOR_UPDATE) == "installed"
        assert not any(path.endswith(".bin") for path in server.asked)
        server.cut = True
        player.play(player.legal()[0])
        shown, playing = player.legal(), player.page
        assert playing.locator(".device, .update").count() == 0

        player.page = player.new_tab()
        player.visit().status("update")
        player.press("Update")
        expect(player.page.locator(".device")).to_contain_text(say("en", "page.device.update.tabs"))
        assert playing.evaluate(_RELEASE) == old
        playing.close()
        [worker] = [each for each in player.context.service_workers if each.evaluate(_WAITS)]
        worker.evaluate(_UNTIL_ONE_TAB)
        player.button("Update").press("Enter")  # a second click would be half of a double tap
        player.status("installed")
        assert player.page.evaluate(_RELEASE) != old
        assert len(player.page.evaluate("caches.keys()")) == 1
        expect(player.button(say("en", "page.device.friend.go"))).to_be_visible()
        assert player.visit(f"table/{table}").legal() == shown


def test_a_broken_first_download_is_tried_again_and_two_copies_keep_apart(site, copy, arrive):
    inner = shutil.copytree(site, copy / "inner")
    name_a_server(inner)
    part = next(copy.glob("engine/foxapple-*"))
    hidden = part.rename(copy / "hidden")
    with FileServer(copy) as server:
        player = arrive(server.url).visit()
        assert player.status("failed").startswith(say("en", "page.device.download"))
        hidden.rename(part)
        player.press("Try again")
        player.status("installed")
        table, outer = player.open_table(game="apples", partner="easy").table_id, player.url

        player.url = f"{outer}/inner"
        assert player.install().ask("GET tables")["tables"] == []
        player.ask("POST tables", game="duet", partner="easy")
        player.url, server.cut = outer, True
        player.reopen().status("installed")
        assert [saved["id"] for saved in player.ask("GET tables")["tables"]] == [table]


@pytest.mark.parametrize("address", ["example.org", "javascript:1", "https://a/#b", "https://a:b"])
def test_a_server_must_be_a_plain_web_address(address, capsys):
    with pytest.raises(SystemExit):
        read_options(["folder", "--server", address])
    assert "--server" in capsys.readouterr().err
