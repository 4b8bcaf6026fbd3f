"""People who type nothing still have a name and a face, and a child is guided at any table."""

import re

from playwright.sync_api import expect

from tests.browser.player import SMALL_PHONE


def test_a_guest_who_types_no_name_is_called_by_a_face_that_the_host_does_not_have(arrive):
    ann, guest = arrive().visit(), arrive(size=SMALL_PHONE)
    ann.from_menu("apples", "Play as two", "Play with a friend")
    ann.press("Continue")
    guest.page.goto(ann.page.locator("dialog .link").input_value())
    guest.press("Join")
    expect(ann.page.locator(".plate .name")).to_have_text(["Hare", "Fox"])


def test_a_child_is_guided_at_a_parents_screen_and_a_game_to_finish_shows_its_rival(arrive):
    ann = arrive(size=SMALL_PHONE).named("Ann")
    kid = ann.page.evaluate(
        "async (kid) => (await import('./js/profile/device.js')).addPlayer(kid)",
        {"name": "Kid", "child": True},
    )
    ann.open_table(game="apples", partner="local", other=kid)
    expect(ann.page.locator(".cue .pointing")).to_be_visible()
    ann.visit().open_table(game="apples", partner="frog").legal()
    expect(ann.page.locator(".cue")).to_have_count(0)
    face = ann.visit().page.locator("[data-game=apples] .primary img")
    expect(face).to_have_attribute("src", re.compile("frog"))
