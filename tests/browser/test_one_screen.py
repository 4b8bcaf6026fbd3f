"""Whole games through the page, alone with a bot and two on one screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from foxapple.games import read_record
from tests.browser.games import LAST_TAKE, apples, before, full_duet
from tests.browser.player import PHONE


def export(player):
    player.press("More")
    with player.page.expect_download() as download:
        player.press("Export the record")
    player.press("Close")
    return download.value.path()


def test_a_first_duet_is_one_click_away_and_opens_with_its_story(arrive):
    player = arrive(story=True).visit()
    player.page.locator("[data-game=duet] .primary").click()
    expect(player.page.locator("dialog")).to_contain_text("fairy")
    player.press("Into the forest")
    assert player.view()["options"] == {"rules": "basic", "level": "gentle"}
    player.play(player.legal()[0])
    expect(player.page.locator(".held")).to_have_count(10)


def test_apples_with_every_variant_from_set_up_to_the_next_game_of_a_series(arrive):
    player = arrive(size=PHONE).visit("new/apples")
    for variant in ("Beware of the dog", "Long orchard", "Rotten fruit"):
        player.page.get_by_label(variant).check()
    player.press("The eight brown tokens")
    for _ in range(4):
        player.page.get_by_role("button", name=re.compile("^2 ")).first.click()
        for count in "34":
            player.page.get_by_role("button", name="One more").press("Enter")
            expect(player.page.locator("output")).to_have_text(count)
    player.press("Done")
    player.unfold().choose("I do")
    player.press("Series and house rules")
    player.choose("To 5 points")
    player.press("Start the game")
    assert player.legal() == [f"row {row}" for row in range(1, 9)]
    assert "apple-" not in player.page.locator(".orchard").inner_html()

    made = player.play_out()
    assert any(move.startswith("@") for move in made)
    result = player.view()["result"]
    expect(player.page.locator("dialog .why")).to_contain_text(
        "win" if result["winner"] else "draw"
    )
    points = [result["points"] * (result["winner"] == seat) for seat in "AB"]
    expect(player.page.locator("dialog .series b")).to_have_text(f"{points[0]} : {points[1]}")

    first = player.page.url
    player.press("Next game")
    expect(player.page).not_to_have_url(first)
    assert player.legal()[0].startswith("@"), "the bot starts now, so the player places the dog"
    assert sum(cell[1] == "4" for cell in player.view()["cells"] if cell) == 4

    player.visit("new/apples")
    expect(player.page.get_by_label("Long orchard")).to_be_checked()
    expect(player.button("A series or house rules are on")).to_be_visible()
    player.press("The eight brown tokens")
    expect(player.page.get_by_role("button", name=re.compile("^4 "))).to_have_count(8)


def test_a_full_duet_with_every_ability_behind_the_curtain(arrive):
    record = full_duet()
    player = arrive().open_table(game="duet", partner="local", record=record, at=0)
    expect(player.page.locator(".curtain")).to_be_visible()
    assert player.page.locator(".held").count() == 0
    moves = list(record["moves"])
    for at, move in enumerate(moves):
        if " give " in move and " give " not in moves[at - 1] and move[0] != moves[at - 1][0]:
            moves[at : at + 2] = moves[at + 1], move  # whoever holds the device gives first
        player.play(moves[at])
    player.dialog("You did it together!")
    score = read_record(record).state.result.score
    *parts, total = map(int, player.page.locator(".score-sheet b").all_text_contents())
    assert sum(parts) == total == score and len(parts) > 1
    expect(player.page.locator(".finale")).to_have_attribute("src", re.compile("freed"))
    player.press("Close")
    assert read_record(export(player).read_bytes()).moves == tuple(moves)


def test_the_curtain_falls_when_the_turn_passes(arrive):
    player = arrive().open_table(game="duet", partner="local", names={"A": "Ann", "B": "Bo"})
    player.press("Show my cards")
    player.play(player.legal()[0])
    expect(player.page.locator(".curtain")).to_contain_text("Bo, your turn. Ann, look away!")
    assert player.page.locator(".held").count() == 0


def test_an_overflow_asks_first_and_undo_takes_back_even_the_end(arrive):
    player = arrive().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    start = player.page.locator(".orchard").aria_snapshot()
    player.control("d1").click()
    player.dialog("That is too many apples")
    player.press("Choose another")
    assert player.view()["position"] == LAST_TAKE
    player.play("d1")
    player.dialog("Player B wins")
    expect(player.page.locator("dialog")).not_to_contain_text("point")
    player.press("Close")
    player.press("Undo")
    player.legal()
    assert player.page.locator(".orchard").aria_snapshot() == start
    player.play("b1")
    expect(player.page.locator("dialog .why")).to_contain_text("exactly 11 green and 11 red")


def test_a_move_that_is_not_allowed_says_why(arrive):
    player = arrive().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    player.control("c4").click()
    expect(player.notice).to_contain_text("cannot reach c4")

    player.open_table(game="duet", partner="easy", first="B", seed=2)
    player.legal()
    player.page.locator(".held:not(.legal)").first.click()
    expect(player.notice).to_have_text(re.compile(r"You have a \w+, so you must play one\."))


def test_a_finger_reads_a_card_with_one_tap_and_plays_it_with_a_second(arrive):
    player = arrive(size=PHONE, has_touch=True, aids={"previews": True, "tracker": True})
    player.open_table(game="duet", partner="easy", seed=2)
    card = player.control(player.legal()[0])
    card.tap()
    expect(player.prompt).to_contain_text("The fox may land on")
    assert player.page.locator(".landing").count() > 0
    assert player.page.locator(".tracker .mine").count() == len(player.view()["hand"]) == 11
    card.tap()
    expect(player.page.locator(".held")).to_have_count(10)


def test_undo_after_the_partner_has_shown_a_card_asks_and_marks_the_game(arrive):
    player = arrive().open_table(game="duet", partner="easy")
    hand = player.legal()
    player.play(hand[0])
    player.legal()
    player.press("Undo")
    player.press("Take it back")
    expect(player.page.locator(".banner")).to_contain_text("With help")
    assert player.legal() == hand


def test_a_double_click_does_not_place_the_dog(arrive):
    player = arrive().open_table(game="apples", partner="local", options={"dog": True}, seed=1)
    player.play(player.legal()[0])
    expect(player.prompt).to_contain_text("Take a token")
    player.control(player.legal()[0]).dblclick(delay=60)
    expect(player.prompt).to_contain_text("move the dog")
    assert [event["kind"] for event in player.view()["events"]] == ["dog", "take"]


def test_a_finished_trick_stays_in_sight_before_the_bot_leads(arrive):
    player = arrive(pace=1).open_table(game="duet", partner="easy", seed=2)
    player.page.evaluate(
        """() => {
          window.seen = [];
          const cards = () => document.querySelectorAll('.slot .card').length;
          const note = () => seen.push([cards(), Date.now()]);
          new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
        }"""
    )
    player.play(min(player.legal(), key=lambda move: int(move[3:])))
    expect(player.prompt).to_have_text(re.compile("Follow suit|You may play any"))
    seen = player.page.evaluate("seen")
    full = next(time for cards, time in seen if cards == 2)
    gone = next(time for cards, time in seen if cards == 1 and time > full)
    assert gone - full >= 1500


def test_a_game_is_exported_listed_resumed_and_imported(arrive, tmp_path):
    player = arrive().open_table(game="apples", partner="easy", options={"dog": True})
    player.play(player.legal()[0])
    player.legal()
    position = player.view()["position"]
    saved = tmp_path / "game.json"
    saved.write_text(export(player).read_text(), encoding="utf-16")

    player.visit().page.get_by_role("link", name="Go on playing").click()
    player.legal()
    assert player.view()["position"] == position

    other = arrive().visit()
    assert other.page.locator(".game").count() == 0
    other.page.get_by_label("Import a record").set_input_files(saved)
    other.press("Play on")
    other.legal()
    assert other.view()["position"] == position

    saved.write_text(json.dumps(apples(LAST_TAKE, "c1", "e5")))
    other.visit().page.get_by_label("Import a record").set_input_files(saved)
    expect(other.notice).to_contain_text("move 2 (e5)")


def test_an_own_board_is_loaded_changed_by_tapping_remembered_and_played(arrive, tmp_path):
    board = tmp_path / "board.json"
    player = arrive().visit("new/duet/house")
    player.press("Enter your own board")
    board.write_text('{"score": 5, "tiles": 2, "spaces": {"0": 1, "1": 1}}')
    player.page.get_by_label("Load a board").set_input_files(board)
    expect(player.notice).to_contain_text("Space -1 is missing")

    board.write_text('{"score": 5, "tiles": 1, "spaces": {"-1": 9, "0": 9, "1": 9}}')
    player.page.get_by_label("Load a board").set_input_files(board)
    expect(player.page.locator(".spot")).to_have_count(3)
    player.press("Use this board")
    expect(player.page.locator(".go [role=alert]")).to_contain_text("cannot be won: it has 27 gems")

    spaces = {"-2": "5", "-1": 0, "0": "1+", "1": 1}
    board.write_text(json.dumps({"name": "<b>Ours", "score": 5, "tiles": 2, "spaces": spaces}))
    player.page.get_by_label("Load a board").set_input_files(board)
    expect(player.page.locator(".spot")).to_have_count(4)
    player.page.get_by_label("Spaces on Player B's side").get_by_title("One more").click()
    player.press("2 (Player B's side): 0 gems")
    player.page.get_by_label("Gems on space 2").get_by_title("One more").click()
    player.page.get_by_label("Marked +").check()
    player.page.reload()
    player.press("Use this board")
    expect(player.page.get_by_role("radio", name="Own board")).to_be_checked()
    player.choose("Easy")
    player.unfold().press("Series and house rules")
    player.choose("Both cards'")
    player.press("Start the game")
    expect(player.page.locator(".space")).to_have_count(5)
    view = player.view()
    assert (view["switches"]["paws"], view["board"]["spaces"]["2"]) == ("both", "1+")
    expect(player.visit().page.locator("[data-game=duet]")).to_contain_text("<b>Ours")


def test_resigning_ends_the_game_and_says_so(arrive):
    player = arrive().open_table(game="apples", partner="easy")
    player.press("More")
    player.press("Resign")
    player.press("Resign")
    expect(player.page.locator("dialog .why")).to_have_text("You resign, so Easy bot wins.")


@pytest.mark.parametrize("kind", ["swap", "give"])
def test_a_killed_server_and_a_reload_lose_nothing_mid_ability(arrive, server, kind):
    record = before(full_duet(), kind)
    seat = read_record(record).state.to_act[0]
    player = arrive().open_table(game="duet", partner="easy", record=record, seat=seat)
    legal = player.legal()
    server.kill()
    expect(player.page.locator(".banner")).to_contain_text("Reconnecting")
    server.start()
    expect(player.page.locator(".banner")).not_to_contain_text("Reconnecting")
    player.page.reload()
    assert player.legal() == legal
    player.play(legal[0])
    assert player.legal() != legal


def test_a_hints_percentage_keeps_a_cards_warning(arrive):
    player = arrive(size=PHONE, aids={"previews": True})
    spaces = {str(space): 1 for space in range(-2, 5)}
    options = {"board": {"score": 0, "tiles": 2, "spaces": spaces}}
    player.open_table(game="duet", partner="easy", seed=2, options=options)
    warned = player.page.locator(".held .flag.off")
    expect(warned.first).to_be_visible()
    count = warned.count()
    player.press("Hint")
    expect(warned).to_have_text([re.compile(r"!\d+%")] * count)
