"""Nothing typed, earned or stored is lost, and what the page says of a game is so."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.games import LAST_TAKE, MISSED_WIN, apples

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
    player.page.locator("label:has([name=rival])").last.click()
    player.page.reload()
    expect(player.page.locator("[name=rival]").last).to_be_checked()
    assert "faces=r2%2Cg2" in printed(player)


def test_brown_faces_that_the_first_release_stored_half_typed_are_finished_by_tapping(arrive):
    player = arrive().visit()
    choices = {"options": {"rotten": True, "faces": "R9 g"}}
    player.ask("PATCH player", settings={"setup-apples": choices})
    player.visit()
    assert "faces" not in printed(player)
    expect(player.page.locator("main")).to_contain_text("the usual ones are printed")
    expect(player.visit("faces").page.locator(".brush").first).to_have_accessible_name(
        "9 red apples"
    )
    assert "faces=r9" in printed(player)


def test_a_change_waits_out_a_network_cut_and_a_reload_and_a_refusal_is_told(arrive):
    player = arrive().visit("profile")
    name = player.page.get_by_label("Your name")
    player.page.route("**/api/player", lambda route: route.abort())
    name.fill("Ann")
    player.page.reload()
    expect(name).to_have_value("Ann")
    assert player.ask("GET player/file")["player"]["name"] == ""
    with player.page.expect_response("**/api/player"):
        player.page.unroute("**/api/player")
        player.page.reload()
    assert player.ask("GET player/file")["player"]["name"] == "Ann"
    name.evaluate("(field) => field.removeAttribute('maxlength')")
    name.fill("A" * 41)
    expect(player.notice).to_contain_text("was not saved. A name must be")


def test_two_tabs_keep_each_others_settings(arrive):
    player = arrive().visit()
    tabs = [player.page, player.new_tab()]
    for player.page in tabs:
        player.visit().press("Settings")
    for player.page, choice in zip(tabs, ("Dark", "Українська"), strict=True):
        player.choose(choice)
    for tab in tabs:
        expect(tab.locator("html[lang=uk]")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("cookies", [True, False])
def test_with_storage_blocked_the_cookie_keeps_the_seat_or_the_page_warns(arrive, cookies):
    player = arrive()
    player.page.add_init_script(NO_STORAGE)

    def without_cookies(route):
        answer = route.fetch()
        player.context.clear_cookies()
        route.fulfill(json=answer.json())

    if not cookies:
        player.page.route("**/api/device/*", without_cookies)
    assert ("a reload loses your games" in player.visit().page.inner_text("#app")) != cookies
    if cookies:
        player.open_table(game="apples", partner="easy")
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


def test_an_exported_game_comes_back_once_and_with_its_bot(arrive):
    player = arrive().open_table(game="apples", partner="medium", record=MISSED_WIN)
    player.press("More")
    with player.page.expect_download() as saved:
        player.press("Export the record")
    for each in (player, arrive(), player):
        each.visit("profile").page.get_by_label("Open a copy").set_input_files(saved.value.path())
        expect(each.page.locator(".far .name")).to_have_text("Medium bot")
        assert len(each.ask("GET tables")["tables"]) == 1


def test_a_series_is_resumed_between_its_games_with_the_score(arrive):
    record = apples(LAST_TAKE, "b1")
    player = arrive().open_table(game="apples", record=record, series={"games": 2})
    big = player.visit().page.locator("[data-game=apples] .primary")
    expect(big).to_contain_text(re.compile(r"Series [1-9] : 0"))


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


def as_a_release_left_it(player, number):
    """Fill a browser's storage before its first visit, and return the table of its ticket."""
    text = (Path(__file__).parent / "stored" / f"release-{number}.json").read_text("utf-8")
    api, request = f"{player.url}/api", player.context.request
    table = request.post(f"{api}/tables", data={"game": "duet", "partner": "friend"}).json()
    for name in ("id", "token", "invite"):
        text = text.replace(f'{name.upper()}"', f'{table[name]}"')
    stored = json.loads(text)
    who = {"X-Device": stored["storage"]["visitor"]}
    who["X-Player"] = request.post(f"{api}/device/any", headers=who).json()["player"]
    file = {"format": "foxapple-profile", "version": 1, "preferences": stored["preferences"]}
    assert request.post(f"{api}/player/file", data=file, headers=who).ok
    player.context.clear_cookies()
    player.page.goto(f"{player.url}/manifest.json")
    player.page.evaluate(
        """(stored) => Object.entries(stored).forEach(([name, value]) =>
          localStorage.setItem(`foxapple.${name}`, JSON.stringify(value)))""",
        stored["storage"],
    )
    player.page.goto("about:blank")
    return table


def test_what_the_first_release_stored_still_opens(arrive):
    player = arrive()
    table, page = as_a_release_left_it(player, 1), player.visit("profile").page
    expect(page.locator("html[lang=uk]")).to_have_attribute("data-theme", "dark")
    expect(page.locator("[type=text]")).to_have_value("Ann")
    expect(player.visit("faces").page.get_by_role("button", name="4 ")).to_have_count(8)
    player.visit("new/apples").page.click(".go .primary")
    expect(page.locator("dialog [type=text]")).to_have_value("Bo")
    player.visit(f"table/{table['id']}")
    expect(page.locator(".held")).to_have_count(11)
    player.visit().page.click("[data-game=duet] .primary")
    page.wait_for_selector(".stage")
    assert player.view()["options"] == {"rules": "full", "level": 2}
    assert player.ask("GET player/file")["player"]["settings"]["aids"] == {"tracker": True}


def test_what_the_second_release_had_yet_to_send_is_delivered(arrive):
    player, friend = arrive(), arrive()
    table, page = as_a_release_left_it(player, 2), player.visit().page
    expect(page.locator("[data-game=apples] .step").first).to_contain_text("3.")
    expect(page.locator("[data-game=apples] .primary")).to_contain_text("Expert bot")
    expect(player.visit("puzzles").page.locator(".grade .about").first).to_have_text("Solved: 1")
    player.visit(f"table/{table['id']}").dialog("Invite a friend")
    friend.visit(f"join/{table['id']}/{table['invite']}")
    expect(friend.page.locator("main h2")).to_have_text("Annie invites you to play")
    friend.press("Join")
    expect(player.button("Say")).to_be_visible()
    page.reload()
    player.press("Say")
    expect(page.get_by_label("Your own words")).to_have_value("See you at six")
