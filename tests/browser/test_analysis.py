"""The analysis board and its editor."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.games import LAST_TAKE

REAL = "r3,r2,r5,g3,r1/.,.,.,r5,./.,.,g2,.,./g3,r3,r1,g3,P/g5,.,g1,.,. 11,8 8,8 A -"
CHANGED = LAST_TAKE.replace("/.,.,.,.,r2", "/g5,.,.,.,r2")


def field(player):
    return player.unfold("Copy or paste").page.get_by_label("The position as text")


def brush(player, name):
    player.page.locator(".brushes").get_by_role("button", name=name).click()


def analyse(player, position):
    return player.visit(f"analysis/{quote(position, safe='')}")


def test_a_position_is_pasted_changed_by_tapping_and_explored(arrive):
    player = arrive().visit("analysis")
    field(player).fill("P,g5")
    player.press("Analyse")
    expect(player.notice).to_contain_text("A position has 5 parts")
    brush(player, "5 green apples")
    field(player).fill(LAST_TAKE)
    player.control("a5").click()
    expect(field(player)).to_have_value(CHANGED)
    player.press("Analyse")
    expect(player.control("a5")).to_have_accessible_name(re.compile("wins with 11 and 11"))
    player.play("a5")
    expect(player.prompt).to_contain_text("Player A wins with exactly")
    player.page.reload()
    expect(player.prompt).to_contain_text("Player A wins with exactly")
    player.press("Undo")
    player.press("Play on")
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert player.view()["position"] == CHANGED


def test_taps_wait_for_a_late_reading_of_pasted_text_and_are_not_undone(arrive):
    player = arrive().visit("analysis")
    brush(player, "9 red apples")
    held = []
    player.page.route("**/study/steps", lambda route: held.append(route))
    field(player).fill(LAST_TAKE.upper())
    player.control("b5").click()
    brush(player, "5 green apples")
    player.control("a5").click()
    assert len(held) == 1
    held[0].continue_()
    expect(field(player)).to_have_value(CHANGED.replace("/g5,.,", "/g5,r9,"))


def test_the_editor_loses_nothing_to_a_reload_back_the_other_orchard_or_clear(arrive):
    player = analyse(arrive(), LAST_TAKE)
    player.press("Edit")
    brush(player, "5 green apples")
    player.control("a5").click()
    expect(field(player)).to_have_value(CHANGED)
    player.page.reload()
    expect(field(player)).to_have_value(CHANGED)
    player.page.go_back()
    player.page.wait_for_selector(".stage")
    player.visit("analysis").choose("Long orchard")
    player.control("c8").click()
    player.choose("5 × 5")
    expect(field(player)).to_have_value(CHANGED)
    player.choose("Long orchard")
    expect(field(player)).to_have_value(re.compile(r"/\.,\.,g1 "))
    player.choose("5 × 5")
    player.press("Clear")
    expect(field(player)).to_have_value("/".join([".,.,.,.,."] * 5) + " 0,0 0,0 A -")
    player.press("Undo")
    expect(field(player)).to_have_value(CHANGED)
    field(player).fill("half typed")
    player.page.reload()
    expect(field(player)).to_have_value("half typed")


def test_a_position_that_no_game_reaches_is_said_to_be_so(arrive):
    player = analyse(arrive(), REAL)
    expect(player.prompt).to_have_text(re.compile("^Best for Player A: b4"))
    analyse(player, REAL.replace("8,8", "0,0"))
    expect(player.prompt).to_have_text(
        re.compile(r"^No game with the usual tokens reaches this position\. .+ Best for")
    )


def test_a_failed_request_says_so_and_is_tried_again(arrive):
    player = arrive()
    player.page.route("**/study/hint", lambda route: route.abort(), times=1)
    expect(analyse(player, REAL).prompt).to_contain_text("could not work this position out")
    player.press("Try again")
    expect(player.prompt).to_contain_text("Best for Player A: b4")


def test_two_presses_within_one_frame_take_back_no_more_than_there_is(arrive):
    player = analyse(arrive(), LAST_TAKE)
    player.play("b1")
    expect(player.button("Undo")).to_be_enabled()
    player.button("Undo").evaluate(
        """async (undo) => {
          for (const type of ['mousedown', 'click', 'mousedown', 'click']) {
            undo.dispatchEvent(new MouseEvent(type, { bubbles: true }));
            for (let tick = 0; tick < 20; tick++) await null;  // the handler ends, but no frame
          }
        }"""
    )
    assert "b1" in player.legal()
