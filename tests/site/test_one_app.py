"""A server that hands out the engine: the same address works on line and off, and catches up."""

import argparse
import json
import shutil

import pytest
from playwright.sync_api import expect

from foxapple.core.errors import OptionError
from foxapple.locales import say
from foxapple.offline.builder.page import write_page
from foxapple.offline.builder.release import write_release
from foxapple.page.site import FOR_SERVER
from foxapple.web.site import read_site
from tests.browser.floor import looks_right
from tests.servers import Server
from tests.site.app import ERASE, SAVING_DATA, WEIGHT, words
from tests.site.hosting import FileServer


@pytest.fixture(scope="module")
def running(site, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), "--site", str(site)) as server:
        yield server


@pytest.fixture
def served(running):
    return running if running.process.poll() is None else running.start()


@pytest.fixture
def light(arrive, served):
    """Makes a player whose browser asks to save data, and so plays on the server."""

    def light():
        player = arrive(served.url, served=True)
        player.context.add_init_script(SAVING_DATA)
        return player

    return light


def second_device(player, other):
    code = player.ask("POST links", kind="device")["code"]
    other.visit(f"link/{code}").press(say("en", "page.transfer.yes"))
    other.page.wait_for_selector(".covers")
    return other


def games(player):
    """The moves of each of a player's games."""
    ids = [each["id"] for each in player.ask("GET tables")["tables"]]
    return sorted(player.ask(f"GET tables/{id}/record")["moves"] for id in ids)


def test_a_light_first_visit_plays_on_offline_and_two_devices_converge(arrive, served, light):
    ann = arrive(served.url, served=True)
    ann.visit().page.click("[data-game=apples] .primary")
    ann.legal()
    assert 100_000 < ann.page.evaluate(WEIGHT) < 400_000
    # Giving hints makes a version and no move, so the two hosts count this table differently.
    table = ann.open_table(game="apples", partner="local", seed=1).table_id
    for seats in (["A"], ["A", "B"]):
        ann.send(f"POST tables/{table}/requests", {"kind": "coach", "seats": seats}, seat="A")
    ann.reopen(f"table/{table}").play(ann.legal()[0])
    ann.wait_until_kept()
    served.kill()
    ann.play(ann.legal()[0])
    assert ann.page.locator(".device, .alarm, .notice").count() == 0

    shown = ann.legal()
    ann.wait_until_remembered()
    with ann.holding_the_engine():
        assert ann.reopen(f"table/{table}").legal() == shown
        ann.control(shown[0]).click()
    ann.page.wait_for_selector(f'.legal[data-move="{shown[0]}"]', state="detached")
    ann.visit("stage/apples/mouse").press("Play")
    ann.legal()
    ann.finish()
    stars = sum(ann.view()["earned"]["goals"])
    ann.visit("profile")
    looks_right(ann)

    served.start()
    laptop = second_device(ann, light())
    expect(laptop.button(words("keep"))).to_be_visible()
    expect(laptop.visit("journey/apples").page.locator(".star.won")).to_have_count(stars)
    assert games(laptop) == games(ann) and len(games(ann)) == 3

    ann.visit(f"table/{table}").context.set_offline(True)
    one, two = ann.legal()[:2]
    ann.play(one)
    laptop.visit(f"table/{table}").play(two)
    laptop.visit()
    ann.visit().context.set_offline(False)
    for device in (laptop, ann):
        expect(device.page.locator(".games li")).to_have_count(4)
    assert games(laptop) == games(ann)
    assert {one, two} <= {moves[3] for moves in games(ann) if len(moves) == 4}
    assert laptop.page.workers == []


def test_a_friends_game_waits_offline_and_all_goes_at_a_sign_out(arrive, served, light):
    ann, bo = arrive(served.url, served=True).named("Ann"), light().named("Bo")
    solo = ann.open_table(game="apples", partner="local", seed=1).table_id
    ann.play(ann.legal()[0])
    made = ann.ask("POST tables", game="duet", partner="friend", first="A")
    table = made["id"]
    invite = ann.ask(f"POST tables/{table}/invite")["invite"]
    bo.ask(f"POST tables/{table}/join", invite=invite)
    ann.visit().wait_until_kept()
    ann.page.wait_for_function("(key) => key in localStorage", arg=ann.kept_view(table))
    served.kill()
    assert ann.reopen().status("away") == words("away")
    ann.page.locator(f'a[href$="{table}"]').first.click()
    ann.control(ann.legal()[0]).click()
    expect(ann.notice).to_contain_text(words("network"))
    assert ann.status("away") == words("away")
    looks_right(ann)
    kept = json.loads(ann.page.evaluate("(key) => localStorage[key]", ann.kept_view(table)))
    assert kept["body"]["seat"] == "A"
    rows = [row for row in ann.stored_rows().splitlines() if row.startswith('INSERT INTO "tables"')]
    assert len(rows) == 1 and solo in rows[0]
    served.start()
    expect(ann.page.locator(".device")).to_have_count(0)

    ann.visit().page.evaluate(ERASE, ann.database)
    assert ann.reopen().status("cleared").startswith(words("cleared.server"))
    ann.wait_until_kept()
    expect(ann.page.locator(".panel:not(.inbox, .friends) .games li")).to_have_count(2)

    laptop = second_device(ann, light())
    phone = next(d for d in laptop.ask("GET player/access")["devices"] if not d["current"])
    ann.page.wait_for_function("() => localStorage['foxapple.answers'].includes('\"Ann')")
    laptop.ask(f"DELETE player/devices/{phone['id']}")
    expect(ann.notice).to_contain_text(say("en", "error.player.signed-out"))
    assert '"Ann' not in ann.page.evaluate("localStorage['foxapple.answers']")
    ann.wait_until_kept()
    expect(ann.page.locator(".games li")).to_have_count(0)
    stored = ann.page.evaluate("JSON.stringify(localStorage)") + ann.stored_rows()
    assert [text for text in (solo, table, '"Ann', "'Ann'") if text in stored] == []


def test_a_static_site_carries_its_players_to_its_server(site, tmp_path, arrive, served):
    write_page(
        copy := shutil.copytree(site, tmp_path / "copy"), argparse.Namespace(server=served.url)
    )
    write_release(copy)
    with FileServer(copy) as static:
        ann = arrive(static.url).install().named("Ann")
        bo = ann.ask("POST players", name="Bo")["id"]
        ann.open_table(game="apples", partner="local", other=bo, seed=1).play(ann.legal()[0])
        before = games(ann)
        ann.reopen().from_menu("duet", "Play as two", "Play with a friend")
        with ann.page.expect_popup() as popup:
            ann.press(words("friend.go"))
        ann.page, ann.url = popup.value, served.url
        expect(ann.page.locator("main h2")).to_have_text(["Ann", "Bo"])
        expect(ann.page.get_by_role("status")).to_contain_text(static.origin.split("//")[1])
        looks_right(ann)
        assert games(ann) == []
        ann.press(say("en", "page.carry.yes"))
        ann.page.wait_for_url("**/#/new/duet")
        assert games(ann) == before
        expect(ann.visit().page.locator(".people bdi")).to_have_text(["Ann", "Bo"])


def test_a_device_follows_an_upgraded_server_unasked(site, tmp_path, arrive):
    copy = shutil.copytree(site, tmp_path / "copy")
    with Server(tmp_path, "--site", str(copy)) as server:
        ann = arrive(server.url, served=True).open_table(game="apples", partner="local", seed=1)
        ann.play(ann.legal()[0])
        ann.wait_until_kept()
        server.kill()
        ann.play(ann.legal()[0])
        table, shown = ann.table_id, ann.legal()
        with (copy / "offline" / "main.js").open("a") as script:
            script.write("document.documentElement.dataset.upgraded = '';")
        write_release(copy)
        ann.page.goto("about:blank")
        server.start()
        ann.page.goto(f"{server.url}/#/")
        ann.page.wait_for_selector("html[data-upgraded] .covers")
        assert ann.visit(f"table/{table}").legal() == shown


def test_only_a_whole_build_of_this_release_is_served(site, tmp_path):
    def refusal(folder):
        with pytest.raises(OptionError) as error:
            read_site(str(folder))
        return error.value.message.key.removeprefix("error.serve.site.")

    assert refusal(tmp_path) == refusal(site / "index.html") == "missing"
    copy = shutil.copytree(site, tmp_path / "copy")
    next(copy.glob("engine/foxapple-*")).write_bytes(b"cut")
    assert refusal(copy) == "damaged"
    build = json.loads((copy / FOR_SERVER).read_text())
    (copy / FOR_SERVER).write_text(json.dumps(build | {"source": "0"}))
    assert refusal(copy) == "release"
    (copy / FOR_SERVER).unlink()
    assert refusal(copy) == "release"
