"""Two people who play every evening: a name, a friend, what waits, talk, and a second phone."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.floor import Display, breaches
from tests.browser.player import PHONE, SMALL_PHONE


def sound(player):
    """The screen passes axe, and the floor at the smallest size with the largest words."""
    player.page.wait_for_selector("body:not(.loading) main > *")
    assert Axe().run(player.page).response["violations"] == []
    display = Display(player.page)
    for size in ((320, 480, 200), (375, 553, 100)):
        display.set(*size)
        assert breaches(player.page) == []


@pytest.fixture
def pair(arrive):
    """Ann has invited Bo to 22 Apples, each has been asked for a name, and both are seated."""
    ann, bo = arrive(size=SMALL_PHONE).visit(), arrive(size=SMALL_PHONE)
    ann.from_menu("apples", "Play as two", "Play with a friend")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.choose("Hare")
    ann.press("Continue")
    bo.page.goto(ann.page.locator("dialog .link").input_value())
    bo.page.get_by_label("Your name").fill("<i>Bo")
    expect(bo.button("Join")).to_be_in_viewport(ratio=1)
    bo.press("Join")
    expect(bo.page.locator(".plate[data-seat=A] img")).to_have_attribute("src", re.compile("hare"))
    expect(ann.page.locator("dialog[open]")).to_have_count(0)
    return ann, bo


def resign(player):
    player.press("More")
    player.press("Resign")
    player.dialog("Resign?")
    player.press("Resign")
    player.page.wait_for_selector("dialog .ending")


def test_the_next_game_is_one_tap_and_waits_on_whichever_screen(pair):
    ann, bo = pair
    resign(bo)
    bo.visit("rules/apples")
    ann.visit().press("The Duet: invite <i>Bo")
    expect(ann.prompt).to_contain_text("<i>Bo has not joined yet")
    bo.press("Home. Waiting for you: 1")
    expect(bo.page.locator("main section").first).to_contain_text("Ann invites you to play")
    sound(bo)
    bo.press("No, thanks")
    expect(ann.prompt).to_contain_text("called off")

    bo.page.get_by_text("Your score and games").click()
    expect(bo.page.locator(".versus")).to_contain_text("You0 pointsWins: 0 of 1Ann2 points")
    sound(bo)
    ann.visit()
    bo.press("22 Apples: invite Ann")
    ann.press("22 Apples: invite <i>Bo")  # the two invitations cross, and make one game
    expect(bo.page.locator(".presence.here")).to_be_visible()

    ann.visit().page.get_by_text("Your score and games").click()
    ann.press("Remove this friend")
    ann.press("Remove")
    expect(bo.prompt).to_contain_text("called off")
    expect(ann.page.locator(".covers")).to_be_visible()
    expect(ann.page.locator(".friends, .inbox")).to_have_count(0)


def test_words_are_kept_for_an_absent_friend_and_stay_text(pair):
    ann, bo = pair
    resign(bo)
    ann.visit("profile")
    with ann.page.expect_response("**/preferences/player"):
        ann.page.get_by_label("Your name").fill("Annie")
    ann.visit()
    bo.visit(f"table/{bo.table_id}").page.reload()
    expect(bo.page.locator(".plate[data-seat=A] .name")).to_have_text("Annie")
    bo.press("Say")
    bo.page.get_by_label("Your own words").fill("<b>Again</b> tomorrow?")
    bo.page.reload()
    bo.press("Say")
    bo.page.get_by_label("Your own words").press("Enter")
    expect(bo.page.locator(".chat li")).to_have_count(1)
    expect(bo.page.get_by_label("Your own words")).to_have_value("")
    ann.page.locator(".inbox").get_by_text("A message").click()
    ann.press("New: 1")
    expect(ann.page.locator(".chat")).to_contain_text("<b>Again</b> tomorrow?")
    sound(ann)
    ann.press("Close")
    expect(ann.button("Say")).to_be_visible()


def test_a_code_brings_the_profile_to_a_new_phone_which_can_be_signed_out(pair, arrive):
    ann, _ = pair
    table = ann.table_id
    phone = arrive(size=PHONE).open_table(game="duet").visit("profile")
    ann.visit().press("Settings")
    ann.choose("Dark")
    ann.press("Close")
    ann.press("Profile")
    ann.press("Add a device")
    code = ann.page.locator(".code").inner_text()
    sound(ann)
    phone.press("Enter a code")
    phone.page.get_by_label("The code, 12 digits").fill(code)
    phone.press("Continue")
    expect(phone.page.locator("main")).to_contain_text("(games: 1, friends: 0) will become part")
    sound(phone)
    phone.press("Yes, it is mine")
    expect(phone.page.locator(".friends")).to_contain_text("<i>Bo")
    expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert phone.visit(f"table/{table}").view()["seat"] == "A"

    ann.press("Close")
    sound(ann)
    ann.page.locator(".line", has_not_text="This one").get_by_text("Sign out").click()
    ann.press("Sign out")
    expect(phone.notice).to_contain_text("signed out")
    assert phone.view()["seat"] is None


def test_a_partner_is_invited_back_into_a_lost_seat(pair, arrive):
    ann, _ = pair
    ann.press("More")
    ann.press("Invite them back")
    new = arrive()
    new.page.goto(ann.page.locator("dialog .link").input_value())
    new.press("Join")
    new.page.wait_for_selector(".stage")
    assert (new.view()["seat"], new.view()["names"]["B"]) == ("B", "<i>Bo")


def test_a_file_outlives_a_deleted_profile(arrive, tmp_path):
    ann = arrive().open_table(game="apples").visit("profile")
    ann.page.get_by_label("Your name").fill("Оля")
    with ann.page.expect_download() as saved:
        ann.press("Save a copy")
    ann.press("Delete the profile")
    ann.press("Delete everything")
    expect(ann.page.get_by_text("Games that you start are saved here")).to_be_visible()

    text, copy = saved.value.path().read_text("utf-8"), tmp_path / "copy.json"
    chooser = ann.visit("profile").page.get_by_label("Open a copy")
    copy.write_text(text[:-20], "utf-8")
    chooser.set_input_files(copy)
    expect(ann.notice).to_contain_text("not a whole profile file")
    data = json.loads(text)
    data["games"] = [data["games"][0] | {"id": f"{number:020}"} for number in range(201)]
    copy.write_text(json.dumps(data, indent=1, ensure_ascii=False), "utf-16", newline="\r\n")
    chooser.set_input_files(copy)
    expect(ann.notice).to_contain_text("New games: 201")
    expect(ann.page.get_by_label("Your name")).to_have_value("Оля")


def test_where_notifications_cannot_work_it_says_what_would_make_them(arrive, server):
    iphone = arrive()
    iphone.context.add_init_script("navigator.standalone = false; delete window.PushManager")
    expect(iphone.visit("profile").page.locator("main")).to_contain_text("Add to Home Screen")
    plain = arrive()
    plain.context.add_init_script(
        "Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    expect(plain.visit("profile").page.locator("main")).to_contain_text("begins with https://")


def test_a_push_is_shown_and_a_tap_on_it_opens_the_game(arrive):
    ann = arrive().open_table(game="apples")
    table = ann.table_id
    with ann.context.expect_event("serviceworker") as started:
        ann.visit().page.evaluate(
            "navigator.serviceWorker.register('push-worker.js').then(() => 1)"
        )
    shown = started.value.evaluate(
        """(content) => {
          let shown;
          registration.showNotification = async (title, options) => (shown = { title, ...options });
          const waitUntil = (work) => work.catch(() => {});
          const fire = (type, fields) =>
            dispatchEvent(Object.assign(new Event(type), { waitUntil }, fields));
          fire("push", { data: { json: () => content } });
          fire("notificationclick", { notification: { data: shown.data, close() {} } });
          return shown;
        }""",
        {"title": "22 Apples", "body": "Your turn", "route": f"table/{table}", "tag": table},
    )
    assert (shown["title"], shown["body"], shown["tag"]) == ("22 Apples", "Your turn", table)
    expect(ann.page.locator(".stage")).to_be_visible()
