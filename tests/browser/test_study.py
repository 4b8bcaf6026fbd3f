"""Lessons, hints, reviews, puzzles, the analysis board and printing."""

import re

import pytest
from playwright.sync_api import expect

from foxapple.apples.puzzles import make_puzzle
from tests.browser.games import LAST_TAKE, MISSED_WIN, apples, full_duet
from tests.browser.player import PHONE

LESSONS = {
    "apples": ("> d3 e1 > e3 b3 b3 d2", "Twenty-two apples!"),
    "duet": (">,>,A D8,A R1,A R4,A S6,A S10,A D10,>,A S8", "The musician is free!"),
    "duet/abilities": (
        ">,A D8,A move 2,A D10,A move -3,A R3,A foxes A,A swap R2,A R6,A S7,A give S4",
        "five gems!",
    ),
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_played_to_a_won_game(arrive, lesson):
    script, last_words = LESSONS[lesson]
    player = arrive(size=PHONE).visit(f"learn/{lesson}")
    for number, step in enumerate(script.split("," if "," in script else " "), 2):
        if step == ">":
            player.press("Next")
        else:
            player.control(step).click()
        expect(player.page.locator("progress")).to_have_attribute("value", str(number))
        assert player.overflow() == [0, 0]
    expect(player.prompt).to_contain_text(last_words)
    won = player.page.locator('.near .basket.full, [aria-label="Gems left: 0"]')
    assert won.count() == (2 if lesson == "apples" else 1)


def test_a_lesson_explains_an_illegal_move_and_points_after_a_poor_one(arrive):
    player = arrive().visit("learn/apples")
    player.press("Next")
    player.control("a1").click()
    expect(player.notice).to_have_text(re.compile("^The picker cannot reach a1"))
    player.control("b3").click()
    expect(player.notice).to_contain_text("there is a better move")
    expect(player.page.locator(".marked")).to_have_attribute("data-move", "d3")


def test_a_hint_and_the_overlay_mark_the_game(arrive):
    player = arrive().open_table(game="apples", partner="easy")
    expect(player.page.locator(".banner")).not_to_contain_text("With help")
    player.press("Hint")
    move = player.page.locator(".marked").get_attribute("data-move")
    expect(player.prompt).to_contain_text(f"Try this: {move}.")
    expect(player.page.locator(".banner")).to_contain_text("With help")
    player.press("More")
    player.page.get_by_label("Show each move's outcome").check()
    player.press("Close")
    player.play(move)
    expect(player.page.locator(".outcome")).to_have_count(len(player.legal()))


def test_a_duet_hint_gives_its_reason(arrive):
    player = arrive().open_table(game="duet", partner="expert", seed=1)
    player.legal()
    player.press("Hint")
    expect(player.page.locator(".held.marked")).to_have_count(1)
    expect(player.prompt).to_contain_text("marker")


def test_an_apples_review_finds_the_deciding_move_and_offers_another_try(arrive):
    player = arrive().open_table(game="apples", partner="local", record=MISSED_WIN)
    player.press("Review")
    expect(player.prompt).to_contain_text("d1: this decided the game")
    expect(player.page.locator(".chart .flagged")).to_have_count(1)
    player.press("Show the better line")
    expect(player.prompt).to_contain_text("exactly 11 green and 11 red")
    player.press("Back to the game")
    player.press("Try again from here")
    player.legal()
    assert player.view()["position"] == LAST_TAKE


def test_a_duet_review_opens_both_hands_and_deals_them_again(arrive):
    record = full_duet()
    player = arrive().open_table(game="duet", partner="local", record=record)
    player.press("Review")
    expect(player.page.locator(".chart svg")).to_be_visible()
    player.page.get_by_role("slider").fill("0")
    expect(player.page.locator(".chip")).to_have_count(22)
    player.press("Forward")
    expect(player.page.locator(".chip")).to_have_count(21)
    expect(player.page.locator(".standing")).to_contain_text("Chance to win")
    player.page.locator(".notes").get_by_role("button", name="Play this deal again").click()
    expect(player.page.locator(".banner")).to_contain_text("With help")
    assert player.view()["round"] == 1


def test_a_puzzle_refutes_a_wrong_move_and_keeps_progress(arrive):
    puzzle = make_puzzle(1, 1)
    player = arrive().visit("puzzles")
    player.press("Solve: Blossom")
    player.control(next(move for move in player.legal() if move != puzzle.line[0])).click()
    expect(player.prompt).to_contain_text("lets the win slip")
    player.press("Try again")
    for move in puzzle.line[::2]:
        expect(player.prompt).to_have_text(re.compile("Your move|Right!"))
        player.play(move)
    expect(player.prompt).to_contain_text("Solved!")
    player.press("Puzzles")
    expect(player.page.locator(".grade").nth(1)).to_contain_text("Solved: 1")


def test_a_position_is_pasted_changed_by_tapping_and_explored(arrive):
    player = arrive().visit("analysis")
    text = player.page.get_by_label("The position as text")
    text.fill("P,g5")
    player.press("Analyse")
    expect(player.notice).to_contain_text("A position has 5 parts")
    text.fill(LAST_TAKE.upper())
    text.blur()
    expect(text).to_have_value(LAST_TAKE)
    player.page.locator(".brushes").get_by_role("button", name="5 green apples").click()
    player.control("a5").click()
    changed = LAST_TAKE.replace("/.,.,.,.,r2", "/g5,.,.,.,r2")
    expect(text).to_have_value(changed)
    player.press("Analyse")
    expect(player.control("a5")).to_have_accessible_name(re.compile("wins 2 points"))
    player.play("a5")
    expect(player.prompt).to_contain_text("Player A wins with exactly")
    player.press("Undo")
    player.press("Play on")
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert player.view()["position"] == apples(changed)["start"]


def test_the_daily_deal_is_the_same_for_everyone(arrive):
    hands = []
    for player in (arrive(), arrive()):
        player.visit().press("Daily deal")
        player.page.wait_for_selector(".held")
        hands.append(player.view()["hand"])
    assert hands[0] == hands[1]


def test_the_set_is_printed_from_the_page(arrive):
    player = arrive().visit()
    player.press("Print")
    with player.page.expect_download() as download:
        player.press("Download the PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")
