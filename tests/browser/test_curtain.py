"""While the curtain hides the hands, the page is sent none and shows none."""

import json
import re

from playwright.sync_api import expect

from tests.browser.games import full_duet

RECORD = full_duet() | {"first": "A", "moves": []}
HANDS = {"A": RECORD["deals"][0][:11], "B": RECORD["deals"][0][11:22]}


def sit_down(player):
    """Open a table, and return a list of the seats whose views the page is sent from then on."""
    seats = []

    def note(view):
        if isinstance(view, dict) and "legal" in view and view["seat"]:
            seats.append(view["seat"])

    def answer(route):
        response = route.fetch()
        note(response.json())
        route.fulfill(response=response)

    def listen(socket):
        socket.on("framereceived", lambda text: note(json.loads(text).get("view")))

    player.page.route("**/api/tables/**", answer)
    player.page.on("websocket", listen)
    player.open_table(game="duet", partner="local", record=RECORD, hints_for=["A", "B"])
    return seats


def shown_cards(player):
    """The cards of either hand that the document names, even to a screen reader alone."""
    html = player.page.content()
    suits = {"D": "Dove", "R": "Rose", "S": "Star"}
    return {
        card
        for card in (*HANDS["A"], *HANDS["B"])
        if re.search(rf"\b({card}|{suits[card[0]]}\s{card[1:]})\b", html)
    }


def plain_card(player):
    return next(move for move in player.legal() if int(move[3:]) % 2 == 0)


def test_no_hand_is_sent_until_the_curtain_is_lifted_even_after_a_reload_or_back(arrive):
    player = arrive()
    seats = sit_down(player)
    assert seats == []
    player.press("Show my cards")
    player.legal()
    assert (seats, shown_cards(player)) == (["A"], set(HANDS["A"]))
    move = plain_card(player)
    player.play(move)
    expect(player.page.locator(".curtain")).to_contain_text("Player B, your turn")
    player.page.reload()
    player.visit().page.go_back()
    expect(player.page.locator(".curtain")).to_be_visible()
    assert (seats, shown_cards(player)) == (["A"], {move[2:]})


def test_an_undo_brings_back_neither_a_hint_nor_a_hand(arrive):
    player = arrive()
    seats = sit_down(player)
    player.press("Show my cards")
    move = plain_card(player)
    unplayed = next(each for each in player.legal() if each != move)
    hint = {"move": unplayed, "reason": {"key": "page.suggested"}, "moves": {}}
    player.page.route("**/hint", lambda route: route.fulfill(json=hint))
    player.press("Hint")
    expect(player.page.locator(".held.marked")).to_have_count(1)
    player.play(move)
    expect(player.page.locator(".curtain")).to_contain_text("Player B, your turn")
    seats.clear()
    player.press("Undo")
    expect(player.page.locator(".curtain")).to_contain_text("Player A, your turn")
    assert seats == []
    assert shown_cards(player) <= {move[2:]}


def test_giving_up_and_a_rematch_show_no_hand(arrive):
    player = arrive()
    seats = sit_down(player)
    player.press("More")
    player.press("Give up")
    player.press("Give up")
    player.dialog("Not this time")
    assert shown_cards(player) == set()
    player.press("Play again")
    expect(player.page.locator(".curtain")).to_be_visible()
    assert seats == []
