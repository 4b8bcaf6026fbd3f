"""Nothing typed, earned or stored is lost, and what the page says of a game is so."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.games import LAST_TAKE, apples

FACES = "The eight brown tokens"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"


def printed(player):
    """Ask for the set, and return the request's address."""
    player.visit("print").page.route("**/api/print/**", lambda route: route.fulfill(body="%PDF"))
    with player.page.expect_request("**/api/print/**") as sent:
        player.press("Download the PDF")
    return sent.value.url


def test_the_set_up_form_survives_a_reload_and_back_and_print_uses_it(arrive):
    player = arrive().visit("new/apples")
    player.page.get_by_label("Rotten fruit").check()
    player.press(FACES)
    player.choose("Red")
    player.page.go_back()
    player.page.get_by_label("Your name").fill("An")
    player.page.reload()
    expect(player.page.get_by_label("Your name")).to_have_value("An")
    assert "faces=r2%2Cg2" in printed(player)


def test_brown_faces_that_the_first_release_stored_half_typed_are_finished_by_tapping(arrive):
    player = arrive().visit()
    choices = {"options": {"rotten": True, "faces": "R9 g"}}
    player.context.request.put(f"{player.url}/api/preferences/setup-apples", data=choices)
    assert "faces" not in printed(player)
    expect(player.page.locator("main")).to_contain_text("the usual ones are printed")
    expect(player.visit("faces").page.locator(".brush").first).to_have_accessible_name(
        "9 red apples"
    )
    assert "faces=r9" in printed(player)


def test_what_is_written_in_a_network_cut_is_sent_later_even_after_a_reload(arrive):
    player = arrive().visit("new/apples")
    player.page.route("**/preferences/*", lambda route: route.abort())
    player.page.get_by_label("Your name").fill("Ann")
    player.page.reload()
    expect(player.notice).to_contain_text("does not answer")
    stored = f"{player.url}/api/preferences/player"
    assert player.context.request.get(stored).json() is None
    with player.page.expect_response(lambda r: r.url == stored and r.request.method == "PATCH"):
        player.page.unroute("**/preferences/*")
        player.page.reload()
    assert player.context.request.get(stored).json() == {"name": "Ann"}


@pytest.mark.parametrize("cookies", [True, False])
def test_with_storage_blocked_the_cookie_keeps_the_seat_or_the_page_warns(arrive, cookies):
    player = arrive()
    player.page.add_init_script(NO_STORAGE)

    def without_cookies(route):
        answer = route.fetch()
        player.context.clear_cookies()
        route.fulfill(json=answer.json())

    if not cookies:
        player.page.route("**/api/hello", without_cookies)
    player.open_table(game="apples", partner="easy")
    assert ("a reload loses your seat" in player.page.inner_text("#app")) != cookies
    if cookies:
        player.page.reload()
        assert player.legal()


def test_an_unfinished_import_asks_for_the_side_and_no_bot_takes_your_move(arrive, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(apples(LAST_TAKE, "c1") | {"names": {"A": "Ann", "B": "Bo"}}))
    player = arrive().visit()
    player.page.get_by_label("Import a record").set_input_files(file)
    expect(player.page.get_by_role("radio", name="Bo", exact=True)).to_be_checked()
    player.press("Play on")
    player.legal()
    assert (player.view()["seat"], len(player.view()["events"])) == ("B", 1)


def test_a_finished_series_names_its_winner_after_a_reload(arrive):
    record = apples(LAST_TAKE, "b1")
    player = arrive().open_table(game="apples", partner="local", record=record, series={"games": 1})
    player.page.reload()
    expect(player.prompt).to_contain_text("Player A wins the series!")


def test_the_opening_and_the_chosen_row_are_announced(arrive):
    player = arrive().open_table(game="duet", partner="easy", first="B")
    spoken = player.page.locator("#live")
    expect(spoken).to_contain_text(re.compile(r"Round 1\. The decree is .*Easy bot plays"))
    player.open_table(game="apples", partner="local", options={"long": True})
    player.play("row 3")
    expect(spoken).to_contain_text("Row 3 is chosen")


def test_help_in_apples_speaks_of_no_cards(arrive):
    record = apples(LAST_TAKE) | {"assisted": True}
    player = arrive().open_table(game="apples", partner="local", record=record)
    player.play("b1")
    expect(player.page.locator("dialog .about")).to_contain_text("every move's outcome")


def test_what_the_first_release_stored_still_opens(arrive):
    text = (Path(__file__).parent / "stored" / "release-1.json").read_text("utf-8")
    player = arrive()
    api, request = f"{player.url}/api", player.context.request
    table = request.post(f"{api}/tables", data={"game": "duet", "partner": "friend"}).json()
    for name in ("id", "token", "invite"):
        text = text.replace(f'{name.upper()}"', f'{table[name]}"')
    stored = json.loads(text)
    for name, value in stored["preferences"].items():
        visitor = {"X-Visitor": stored["storage"]["visitor"]}
        assert request.put(f"{api}/preferences/{name}", data=value, headers=visitor).ok
    player.visit().page.evaluate(
        """(stored) => Object.entries(stored).forEach(([name, value]) =>
          localStorage.setItem(`foxapple.${name}`, JSON.stringify(value)))""",
        stored["storage"],
    )
    page = player.visit().page
    expect(page.locator("html")).to_have_attribute("lang", "uk")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    player.visit("new/apples")
    typed = page.eval_on_selector_all("[type=text]", "all => all.map((field) => field.value)")
    assert typed == ["Ann", "Bo"]
    expect(player.visit("faces").page.get_by_role("button", name="4 ")).to_have_count(8)
    player.visit(f"table/{table['id']}")
    expect(page.locator("dialog .link")).to_have_value(re.compile(f"{table['invite']}$"))
    expect(page.locator(".held")).to_have_count(11)
    player.visit().page.click("[data-game=duet] .primary")
    page.wait_for_selector(".stage")
    assert player.view()["options"] == {"rules": "full", "level": 2}
