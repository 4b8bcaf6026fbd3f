"""Nothing is lost to a closed tab, a second tab, a full device or a later version."""

import gzip
import json
from pathlib import Path

from playwright.sync_api import expect

from foxapple.locales import say
from tests.site.app import ERASE

FIXTURE = Path(__file__).parents[1] / "fixtures" / "offline-v1.json.gz"
ROOM = 2_000_000
"""Enough for games, but not for the engine or its snapshot."""

RECORDS = """async (name) => {
  const done = (asked) => new Promise((resolve) => asked.onsuccess = () => resolve(asked.result));
  const database = await done(indexedDB.open(name));
  const read = (store) => done(database.transaction(store).objectStore(store).getAll());
  const blocks = (await read('blocks'))
    .map((b) => ({ ...b, bytes: btoa(String.fromCharCode(...b.bytes)) }));
  const [head] = await read('head');
  database.close();
  return { version: database.version, head, blocks };
}"""
_LAY_OUT = """([name, { version, head, blocks }]) => new Promise((resolve) => {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore('head').put(head, 'head');
    const store = opening.result.createObjectStore('blocks', { keyPath: 'offset' });
    store.createIndex('generation', 'generation');
    for (const block of blocks) {
      store.put({ ...block, bytes: Uint8Array.from(atob(block.bytes), (c) => c.charCodeAt(0)) });
    }
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""
# Chromium remembers the free space for 30 seconds, unless a write is larger than that.
_OVERFILL = """(bytes) => new Promise((resolve) => {
  const opening = indexedDB.open('filler');
  opening.onupgradeneeded = () => opening.result.createObjectStore('filler');
  opening.onsuccess = () => {
    const writing = opening.result.transaction('filler', 'readwrite');
    writing.objectStore('filler').put(new Uint8Array(bytes), 1);
    writing.onabort = writing.oncomplete = () => resolve(writing.error?.name);
  };
})"""
_RACE = """async ([tab, until]) => {
  const { send } = await import('./js/lib/api.js');
  const { pageLife: life } = await import('./js/lib/lifetime.js');
  for (let n = 0; n < until; n++) {
    await send('PATCH', 'player', { body: { settings: { [`race ${tab}${n}`]: n } }, life });
  }
}"""


def lay_out(player, records):
    player.page.goto(f"{player.url}/licences.txt")
    player.page.evaluate(_LAY_OUT, [player.database, records])
    player.page.goto("about:blank")


def test_the_first_stored_format_opens_whole_and_a_bot_takes_up_its_turn(server, arrive):
    fixture = json.loads(gzip.decompress(FIXTURE.read_bytes()))
    player = arrive(server.url)
    lay_out(player, fixture["stored"])
    expect(player.install().page.locator(".games li")).to_have_count(len(fixture["versions"]))
    assert player.ask("GET player/file")["player"]["name"] == "Ґанна"
    for table, version in fixture["versions"].items():
        assert player.ask(f"GET tables/{table}")["version"] == version
    assert player.ask(f"GET tables/{fixture['bot_due']}")["to_act"] == ["B"]
    assert player.visit(f"table/{fixture['bot_due']}").legal()

    player.visit().page.evaluate(ERASE, player.database)
    assert player.reopen().status("cleared").startswith(say("en", "page.device.cleared"))
    expect(player.page.locator(".games li")).to_have_count(0)


def test_a_later_format_is_left_alone_and_explained(server, arrive):
    player = arrive(server.url)
    later = {"version": 2, "head": {"generation": 7}, "blocks": []}
    lay_out(player, later)
    assert player.visit().status("failed").startswith(say("en", "page.device.newer"))
    assert player.page.evaluate(RECORDS, player.database) == later


def test_two_tabs_see_each_others_moves_and_lose_none_of_their_changes(server, arrive):
    player = arrive(server.url).visit().open_table(game="apples", partner="local", seed=1)
    first, table = player.page, player.table_id
    player.page = second = player.new_tab()
    player.visit(f"table/{table}")
    for mover, watcher in ((first, second), (second, first)):
        player.page = mover
        move = player.legal()[0]
        watcher.wait_for_selector(f'.legal[data-move="{move}"]')
        player.play(move)
        watcher.wait_for_selector(f'.legal[data-move="{move}"]', state="detached")
    first.evaluate(f"(given) => {{ window.race = ({_RACE})(given); }}", ["a", 25])
    second.evaluate(_RACE, ["b", 25])
    first.evaluate("race")
    assert str(player.ask("GET player/file")["player"]["settings"]).count("race ") == 50


def test_a_move_is_stored_before_it_shows_and_one_that_cannot_be_is_refused(server, arrive):
    player = arrive(server.url)
    browser, origin = player.context.new_cdp_session(player.new_tab()), {"origin": server.origin}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": ROOM})
    player.visit().status("not-installed")
    player.open_table(game="apples", partner="local", seed=1).play(player.legal()[0])
    stored = player.page.evaluate(RECORDS, player.database)
    written = [b for b in stored["blocks"] if b["generation"] == stored["head"]["generation"]]
    assert 0 < len(written) < len(stored["blocks"]) / 3
    shown = player.legal()
    assert player.reopen(f"table/{player.table_id}").legal() == shown

    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    assert player.page.evaluate(_OVERFILL, 2 * ROOM) == "QuotaExceededError"
    version = player.view()["version"]
    player.control(shown[0]).click()
    expect(player.notice).to_contain_text(say("en", "page.device.full"))
    assert (player.legal(), player.view()["version"]) == (shown, version)
    browser.send("Storage.overrideQuotaForOrigin", origin)
    player.press("Try again")
    player.page.wait_for_selector(f'.legal[data-move="{shown[0]}"]', state="detached")
    assert player.view()["version"] == version + 1
