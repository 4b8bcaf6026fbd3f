"""Lessons, hints and printing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.floor import breaches
from tests.browser.player import PHONE

LESSONS = {
    "apples": ("> d3 e1 > b2 a4 d5 b4", "Twenty-two apples!"),
    "duet": (">,>,A D8,A R1,A R4,A S8,A S10,A D10,>,A S6", "The musician is free!"),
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
            player.page.click(f'.legal[data-move="{step}"]')
        expect(player.page.locator("progress")).to_have_attribute("value", str(number))
        assert breaches(player.page) == []
    expect(player.prompt).to_contain_text(last_words)
    won = player.page.locator('.near .basket.full, [aria-label="Gems left: 0"]')
    assert won.count() == (2 if lesson == "apples" else 1)
    player.press("Play a game")
    expect(player.page).to_have_url(re.compile("#/table/"))
    assert player.view().get("switches", {}).get("abilities", False) == ("abilities" in lesson)


def test_a_lesson_explains_an_illegal_move_and_points_after_a_poor_one(arrive):
    player = arrive().visit("learn/apples")
    player.press("Next")
    player.legal()
    player.control("a1").click()
    expect(player.notice).to_have_text(re.compile("^The picker cannot reach a1"))
    player.control("b3").click()
    expect(player.prompt).to_contain_text("you would have 1 green and 0 red")
    expect(player.page.locator(".marked")).to_have_attribute("data-move", "d3")


def test_a_lesson_is_resumed_after_a_reload_and_warns_of_a_take_that_loses(arrive):
    player = arrive().visit("learn/apples")
    for step in (">", "d3", "e1", ">"):
        player.press("Next") if step == ">" else player.page.click(f".legal[data-move={step}]")
        player.page.wait_for_selector(".legal, .actions .primary:not([aria-busy])")
    expect(player.prompt).to_contain_text("Only one token")
    player.page.reload()
    player.page.click(".legal[data-move=d2]")
    expect(player.prompt).to_contain_text(
        "would hold 13. It holds only 11, so you would lose at once"
    )
    player.press("Restart")
    expect(player.prompt).to_contain_text("To win, fill")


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
    expect(player.prompt).to_have_text(re.compile(r"^Try this: .+ \d+\. .{30,}"))


@pytest.mark.parametrize("game", ["apples", "duet"])
def test_after_a_hint_another_move_is_asked_about_by_touch_and_not_played(arrive, game):
    player = arrive(size=PHONE, has_touch=True).open_table(game=game, partner="easy", seed=1)
    legal = player.legal()
    player.press("Hint")
    best = player.page.locator(".marked").get_attribute("data-move")
    other = next(move for move in legal if move != best)
    player.press("Why not this one?")
    expect(player.prompt).to_contain_text("I will compare it")
    for _ in range(2 if game == "duet" else 1):
        player.control(other).tap()
    expect(player.control(best)).to_have_attribute("data-mark", "best")
    expect(player.control(other)).to_have_attribute("data-mark", re.compile("worse|played"))
    expect(player.prompt).to_have_text(re.compile(r"^(What about .+\?|\w+ as good: .+\.) .+\.$"))
    assert (player.view()["legal"], breaches(player.page)) == (legal, [])
    player.press("Back to the game")
    player.play(best)
    assert player.view()["legal"] != legal


def test_the_set_is_printed_from_the_page(arrive):
    player = arrive().visit()
    player.visit("real-table").press("Print")
    with player.page.expect_download() as download:
        player.press("Download the PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")
