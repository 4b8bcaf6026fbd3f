"""What two devices ask of each other, and the links that bring them together."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_lifetime import lose_answer
from tests.browser.test_two_devices import link_of, seat_two


def test_two_requests_stand_together_and_both_learn_how_each_ends(arrive):
    host, guest = seat_two(arrive, game="apples", hints_for=["B"])
    host.play(host.legal()[0])
    host.press("Undo")
    undo = guest.page.get_by_role("group", name="Ann asks to take a move back.")
    undo.get_by_role("button", name="No, thanks").click()
    for player in (host, guest):
        expect(player.notice).to_have_text("Bo says no to an undo.")
    host.page.reload()
    expect(host.notice).to_have_text("Bo says no to an undo.")
    assert "Ann asks to take a move back." in guest.page.locator("#live").text_content()
    expect(guest.prompt).to_have_text("Ann suggests hints for: Bo.")
    with guest.page.expect_request("**/answer") as sent:
        guest.press("Agree")
    assert sent.value.post_data_json["request"] == 1
    expect(host.notice).to_have_text("Hints are now on for: Bo.")


def test_both_are_warned_of_an_undo_that_costs_the_best_score(arrive):
    host, guest = seat_two(arrive, game="duet")
    host.play(host.legal()[0])
    guest.play(guest.legal()[0])
    expect(host.page.locator(".slot .card")).to_have_count(2)
    host.press("Undo")
    host.press("Take it back")
    for player in (host, guest):
        expect(player.prompt).to_contain_text("marked as played with help")


def test_a_chosen_deal_is_shown_to_both_and_one_tap_play_reuses_neither_it_nor_a_series(arrive):
    host, guest = arrive().visit("new/apples").unfold(), arrive()
    for label in ("A friend", "Winnable for the other"):
        host.choose(label)
    host.press("Series and house rules")
    host.choose("To 5 points")
    host.press("Start the game")
    host.press("Continue")
    guest.page.goto(link_of(host))
    for player in (host, guest):
        expect(player.page.locator("main")).to_contain_text("with best play, Player B wins")
    host.visit().from_menu("apples", "Play as two", "Play with a friend")
    link_of(host)
    assert (host.view()["deal"], host.view()["series"]) == ("random", None)


def test_a_table_that_was_called_off_seats_nobody(arrive):
    host, guest = arrive().open_table(game="apples", partner="friend"), arrive()
    link = link_of(host)
    for label in ("Close", "More", "Call the game off", "Call it off"):
        host.press(label)
    expect(host.prompt).to_contain_text("called off")
    guest.page.goto(link)
    expect(guest.page.locator("main")).to_contain_text("called off")
    expect(host.visit().page.locator(".games li")).to_contain_text("Called off")


@pytest.mark.parametrize(("old", "new"), [("$", ")."), ("#", "%23")])
def test_an_invitation_survives_a_chat_app_and_a_lost_answer(arrive, old, new):
    host, guest = arrive().open_table(game="apples", partner="friend"), arrive()
    guest.page.goto(re.sub(old, new, link_of(host)))
    lose_answer(guest, "**/join")
    guest.press("Join")
    guest.press("Try again")
    guest.page.wait_for_selector(".stage")
    assert guest.view()["seat"] == "B"


TAP_AS_IT_MOVES = """() => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('.actions .button')) return;
    observer.disconnect();
    const token = document.querySelector('.legal');
    token.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true, pointerType: 'touch' }));
    const tap = new MouseEvent('click', { bubbles: true, cancelable: true, detail: 1 });
    window.counted = token.dispatchEvent(tap);
  }).observe(document.querySelector('.prompt-bar'), { childList: true, subtree: true });
}"""


def test_a_tap_that_a_friends_request_moves_the_board_under_takes_nothing(arrive):
    host, guest = seat_two(arrive, game="apples", first="A")
    host.play(host.legal()[0])
    moves = guest.legal()
    guest.page.evaluate(TAP_AS_IT_MOVES)
    host.press("Undo")
    guest.page.wait_for_function("() => 'counted' in window")
    assert guest.page.evaluate("counted") is False and guest.legal() == moves
    guest.play(moves[0])
