"""The static site from its first visit on: it installs, and then works with no network."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from foxapple.games import GAMES
from foxapple.locales import LANGUAGES, say
from foxapple.paper import SHEETS
from tests.browser.floor import looks_right
from tests.site.app import GIVE_UP, AppPlayer, words
from tests.site.hosting import FileServer


@pytest.fixture(scope="module")
def installed(browser, site):
    """A player who has opened the link once, and now opens the app with no network."""
    with FileServer(site) as server:
        player = AppPlayer(browser, server.url)
        player.requests = []
        player.context.on("request", lambda request: player.requests.append(request.url))
        player.install()
        player.wait_until_cached(*(f"print/{name}-en-a4.pdf" for name in SHEETS), "snapshot/memory")
        player.server, server.cut = server, True
        yield player.reopen()
        player.context.close()


@pytest.fixture
def player(installed):
    yield installed.visit() if installed.page.url.split("#/")[1] else installed
    errors, installed.errors[:] = installed.errors[:], []
    assert errors == []
    own = (installed.url, "blob:", "data:")
    assert [url for url in installed.requests if not f"{url}/".startswith(own)] == []


def test_the_home_page_comes_before_the_engine_and_a_press_waits_for_it(server, arrive):
    server.engine_flows.clear()
    player = arrive(server.url)
    player.page.goto(f"{server.url}#/puzzle/1/1")
    assert player.status("loading") == words("loading", percent="0%")
    assert player.reopen().status("loading") == words("loading", percent="0%")
    expect(player.page.locator(".cover")).to_have_count(len(GAMES))
    looks_right(player)
    player.page.click("[data-game=apples] .primary")
    server.engine_flows.set()
    player.page.wait_for_selector(".stage")
    assert player.page.locator(".device").count() == 0
    assert player.visit().status("installed") == words("installed")
    looks_right(player)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_the_expert_is_finished_and_reviewed(player, game):
    player.open_table(game=game, partner="expert", seed=1).finish()
    table = player.table_id
    assert player.view()["outcome"]
    player.visit(f"review/{table}")
    assert player.ask(f"GET tables/{table}/review")["verdicts"]
    expect(player.visit().page.locator(f'.games a[href$="{table}"]')).to_be_visible()


@pytest.mark.parametrize(
    "route",
    [
        *(f"{screen}/{game}" for screen in ("new", "rules", "learn") for game in GAMES),
        *("journey/duet", "idea/duet/den", "daily/apples", "puzzle/duet/3/1", "board", "progress"),
        *("puzzles", "puzzle/1/1", "analysis", "print", "profile"),
    ],
)
def test_each_screen_opens(player, route):
    assert not player.visit(route).page.title().startswith(say("en", "page.error.title"))


def test_the_headings_have_their_font(player):
    assert player.page.evaluate(
        "async () => (await document.fonts.load('bold 1em Headings')).length"
    )


def test_every_language_is_on_the_device(player):
    fetch = "async (lang) => (await (await fetch(`locales/${lang}.json`)).json())['page.home']"
    for lang in LANGUAGES:
        assert player.page.evaluate(fetch, lang) == say(lang, "page.home")


def test_a_second_tab_follows_a_new_game_a_deletion_and_a_file(player):
    first = player.named("Ann").page
    games = first.locator(".games li")
    player.page = player.new_tab()
    table = player.open_table(game="duet", partner="easy").table_id
    expect(games.first.locator("a")).to_have_attribute("href", f"#/table/{table}")
    with player.page.expect_download() as saved:
        player.visit("profile").press("Save a copy")
    player.press("Delete the profile")
    player.press("Delete everything")
    expect(games).to_have_count(0)
    player.visit("profile").page.get_by_label("Open a copy").set_input_files(saved.value.path())
    expect(games.first).to_contain_text("Ann")
    player.page.close()
    player.page = first


def test_a_search_that_is_given_up_is_stopped(player):
    player.ask("GET tables?before=1")
    assert player.page.evaluate(GIVE_UP) == ["given up", 0]


def test_nothing_that_needs_a_second_device_is_offered(player):
    player.named("Ann").page.locator("[data-game=apples]").get_by_text("Play as two").click()
    expect(player.button(say("en", "page.partner.local"))).to_be_visible()
    assert player.button("Play with a friend").count() == 0
    player.press(say("en", "page.partner.local"))
    player.dialog("Who else is playing?")
    player.press("Continue")
    player.page.wait_for_selector(".stage")
    assert player.view()["partner"] == "local"
    player.open_table(game="apples", partner="easy").press("More")
    player.page.wait_for_selector("dialog[open]")
    expect(player.button(say("en", "page.export"))).to_be_visible()
    assert player.button(say("en", "page.share.watch")).count() == 0
    player.visit("profile")
    for key in ("page.share.device", "page.recovery.make", "page.passkey.add"):
        assert player.button(say("en", key)).count() == 0


def test_the_players_sheets_need_no_network_and_the_others_need_it_once(player, site):
    assert len(list(site.glob("print/*.pdf"))) == len(SHEETS) * len(LANGUAGES) * 2
    fetch = "async (name) => (await fetch(name).catch(() => null))?.ok ?? false"
    assert all(player.page.evaluate(fetch, f"print/{name}-en-a4.pdf") for name in SHEETS)
    with player.page.expect_download() as download:
        player.visit("print").press(say("en", "page.print.make"))
    assert (
        Path(download.value.path()).read_bytes() == (site / "print/apples-en-a4.pdf").read_bytes()
    )
    other = "GET print/apples?lang=uk&paper=letter"
    assert player.send(other)["body"]["error"]["key"] == "page.device.print.network"
    for player.server.cut in (False, True):
        assert player.send(other)["status"] == 200


def test_the_address_opens_without_its_last_slash(player):
    player.page.goto(player.url)
    player.status("installed")
    player.visit()


def test_a_first_visit_that_is_cut_speaks_of_the_download(server, arrive):
    player = arrive(server.url).visit()
    server.cut = True
    player.page.evaluate("location.hash = '#/rules/duet'")
    expect(player.page.locator("main [role=alert]")).to_have_text(words("download"))
    player.page.close()
    player.errors[:] = [error for error in player.errors if "fetching the script" not in error]


def test_an_iphone_is_told_that_the_home_screen_app_starts_empty(server, arrive):
    server.engine_flows.clear()
    player = arrive(server.url)
    player.context.add_init_script(
        "navigator.standalone = false;"
        "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
    )
    expect(player.visit().page.locator(".device-footer")).to_contain_text(words("evictable.ios"))


def test_the_licences_open_from_the_home_page(player):
    with player.page.expect_popup() as popup:
        player.press(words("licences"))
    expect(popup.value.locator("body")).to_contain_text("Pyodide")
    popup.value.close()


def test_the_policy_blocks_a_script_that_is_not_the_sites_own(player):
    inline = "document.head.appendChild(document.createElement('script')).text = 'ran = 1'"
    assert player.page.evaluate(f"{inline}, window.ran") is None
    player.errors[:] = [error for error in player.errors if "Content Security" not in error]


def test_the_service_worker_lists_every_file(site):
    build = json.loads(re.match(r"const BUILD = (.*?);\n", (site / "sw.js").read_text(), re.S)[1])
    files = {path.relative_to(site).as_posix() for path in site.rglob("[!.]*") if path.is_file()}
    assert {*build["files"], *build["onDemand"], "sw.js"} == files


def test_plain_http_is_explained(site, arrive):
    player = arrive("http://games.test/")
    player.context.route(
        "**/*",
        lambda route: route.fulfill(
            path=site / (route.request.url.split("/", 3)[3] or "index.html")
        ),
    )
    assert player.visit().status("failed") == words("insecure")
    player.page.click("[data-game=apples] .primary")
    expect(player.notice).to_contain_text(words("insecure"))


def test_a_browser_without_webassembly_is_told_so(site, server, arrive):
    player = arrive(server.url)
    code = "delete globalThis.WebAssembly;" + (site / "offline" / "boot.js").read_text("utf-8")
    player.context.route(
        "**/offline/boot.js", lambda route: route.fulfill(body=code, content_type="text/javascript")
    )
    assert player.visit().status("failed").startswith(words("unsupported"))
    looks_right(player)
