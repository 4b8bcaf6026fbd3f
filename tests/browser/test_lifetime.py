"""Work ends with its screen, and a lost request, a double tap or a failed start does no harm."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from foxapple.page import FOLDER
from tests.browser.games import LAST_TAKE, apples
from tests.browser.player import PHONE


def lose_answer(player, pattern):
    """The next such POST reaches the server, and its answer is lost. A GET may come at any time."""
    lost = []

    def lose(route):
        if lost or route.request.method != "POST":
            return route.fallback()
        lost.append(route)
        route.fetch()
        return route.abort()

    player.page.route(pattern, lose)


def test_a_move_with_no_answer_shows_sending_gives_up_and_is_retried(arrive):
    player = arrive()
    player.page.clock.install()
    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    held = []
    player.page.route("**/moves", lambda route: held.append(route), times=1)
    player.control("b1").click()
    expect(player.prompt).to_have_text("Sending…")
    player.page.clock.fast_forward(10_000)
    expect(player.notice).to_contain_text("does not answer")
    player.press("Try again")
    player.dialog("Player A wins")


def test_an_undo_whose_answer_is_lost_is_retried_and_counts_once(arrive):
    player = arrive()
    player.page.route_web_socket("**/socket", lambda socket: None)
    player.open_table(game="apples", partner="local", seed=1)
    for _ in range(2):
        player.play(player.legal()[0])
    lose_answer(player, "**/requests")
    player.press("Undo")
    player.press("Try again")
    expect(player.page.locator("#live")).to_contain_text("The move is taken back.")
    assert len(player.view()["events"]) == 1
    assert player.notice.count() == 0


def test_a_start_whose_answer_is_lost_makes_one_table(arrive):
    player = arrive().visit()
    lose_answer(player, "**/api/tables")
    player.page.click("[data-game=apples] .primary")
    player.press("Try again")
    player.legal()
    expect(player.visit().page.locator(".games li")).to_have_count(1)


@pytest.mark.parametrize("late", ["requests", "qr"])
def test_a_late_answer_does_nothing_to_the_next_screen(arrive, late):
    player, held = arrive(), []
    player.page.route(f"**/{late}", lambda route: held.append(route))
    with player.page.expect_request(f"**/{late}"):
        if late == "qr":
            player.open_table(game="apples", partner="friend")
        else:
            player.open_table(game="apples", partner="local", record=apples(LAST_TAKE, "b1"))
            player.press("Play again")
    with player.page.expect_event("requestfailed", lambda request: request == held[0].request):
        player.visit()  # gives the request up, so that no answer can follow
    assert player.page.url.endswith("/#/")
    assert player.page.locator("dialog[open]").count() == 0


def test_back_closes_a_sheet_and_a_closed_sheet_costs_no_back(arrive):
    player = arrive().open_table(game="apples", partner="local")
    table = player.page.url
    player.press("More")
    player.page.go_back()
    expect(player.page.locator("dialog")).to_be_hidden()
    assert player.page.url == table
    player.press("More")
    player.press("Close")
    player.page.go_back()
    expect(player.page.locator(".covers")).to_be_visible()


def test_a_double_tap_does_not_land_on_the_sheet_that_it_opens(arrive):
    player = arrive(size=PHONE, has_touch=True)
    player.page.add_init_script(
        "addEventListener('click', () => { document.body.dataset.taps += '|'; }, true)"
    )
    box = player.visit().button("Settings").bounding_box()
    touch = player.context.new_cdp_session(player.page)
    point = {"x": box["x"] + 20, "y": box["y"] + 20}
    now = player.page.evaluate("Date.now() / 1000")
    for step, (kind, points) in enumerate([("touchStart", [point]), ("touchEnd", [])] * 2):
        event = {"type": kind, "touchPoints": points, "timestamp": now + step * 0.06}
        touch.send("Input.dispatchTouchEvent", event)
        player.page.wait_for_selector("dialog[open]" if step == 1 else "main")
    player.page.wait_for_selector("body[data-taps$='||']")
    assert player.page.locator("dialog[open]").count() == 1


def test_many_redraws_in_a_frame_draw_once(arrive):
    drawn = (
        arrive()
        .visit()
        .page.evaluate(
            """async () => {
          const { redraw, showScreen } = await import('./js/lib/app.js');
          const frame = () => new Promise(requestAnimationFrame);
          let count = 0;
          showScreen({ title: () => 'Count', draw: () => count++ });
          await frame();
          count = 0;
          for (let i = 0; i < 20; i++) redraw();
          await frame();
          return count;
        }"""
        )
    )
    assert drawn == 1


@pytest.mark.parametrize("missing", ["**/locales/*.json", "**/js/lib/dom.js", "**/api/hello"])
def test_a_failed_start_says_so_with_a_button_that_helps(arrive, missing):
    player = arrive()
    player.page.route(missing, lambda route: route.abort())
    player.page.goto(player.url)
    expect(player.notice).to_contain_text("Your games are saved")
    player.page.unroute(missing)
    player.page.get_by_role("button", name="Try again").click()
    expect(player.page.locator(".covers")).to_be_visible()
    player.errors.clear()  # the failure itself is logged


def test_a_browser_with_no_subgrid_is_told_so_in_three_languages(arrive):
    player = arrive()
    player.page.add_init_script("CSS.supports = (what) => !what.includes('subgrid')")
    player.page.goto(player.url)
    expect(player.notice).to_contain_text(re.compile("too old.*старый.*застарий.*Safari 16.5"))
    code = re.sub(r"//.*|/\*.*?\*/", "", (FOLDER / "js" / "boot.js").read_text("utf-8"))
    assert not re.search(r"=>|`|\?\.|\?\?|\b(const|let|class|import|await)\b|,\s*\)", code)


def test_a_new_release_is_announced_with_a_reload(arrive):
    player = arrive().open_table(game="apples", partner="local")

    def from_next_release(route):
        answer = route.fetch()
        route.fulfill(response=answer, headers=answer.headers | {"x-foxapple-release": "next"})

    player.page.route("**/moves", from_next_release)
    player.play(player.legal()[0])
    expect(player.page.get_by_role("status")).to_contain_text("has been updated")
    with player.page.expect_event("load"):
        player.press("Reload")
    player.legal()


def test_a_translated_page_keeps_updating(arrive):
    player = arrive().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    player.page.evaluate(
        """() => {
          const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
          const texts = [];
          while (walker.nextNode()) texts.push(walker.currentNode);
          for (const text of texts) {
            const font = document.createElement('font');
            font.textContent = `«${text.data}»`;
            text.replaceWith(font);
          }
        }"""
    )
    player.play("c1")
    expect(player.prompt).to_have_text(re.compile("^Player B: "))
    expect(player.page.locator(".near .basket.g .tally")).to_contain_text("7")
    expect(player.page.locator(".tools")).to_contain_text("«Undo»")


def test_only_the_transport_talks_to_the_host_and_no_address_starts_at_the_root():
    sources = {path: path.read_text("utf-8") for path in FOLDER.rglob("*.js")}
    talking = re.compile(r"new WebSocket|[\"'`/]api/[\"'`$\w]")
    talkers = {Path(p).name for p, text in sources.items() if talking.search(text)}
    assert talkers == {"transport.js", "sw.js"}  # the worker runs with no page open
    rooted = re.compile(r"(?:fetch|import|URL)\([\"'`]/|from \"/")
    assert [path.name for path, text in sources.items() if rooted.search(text)] == []


def test_trying_again_with_no_network_keeps_the_page(arrive):
    player = arrive().visit("rules/apples")
    player.context.set_offline(True)
    player.visit("print").press("Try again")
    expect(player.page.locator(".notice")).to_contain_text("does not answer")
