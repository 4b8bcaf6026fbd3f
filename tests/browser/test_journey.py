"""Journeys, the daily and the progress page, as a player meets them."""

import datetime
import re

from playwright.sync_api import expect

from foxapple.apples import State
from foxapple.games import GAMES, game_journey
from tests.browser.floor import looks_right
from tests.browser.games import MISSED_WIN
from tests.browser.player import PHONE, SMALL_PHONE

MONDAY = datetime.datetime(2027, 1, 4, 12, tzinfo=datetime.UTC)


def win(player):
    """Play 22 Apples as the expert would, with no hint."""
    expert = GAMES["apples"].make_bot("expert", 0)
    return player.play_out(lambda _: expert.move(State.parse(player.view()["position"]).view("A")))


def test_a_child_goes_from_the_home_page_through_an_idea_and_a_win_to_the_next_stage(arrive):
    player = arrive(size=SMALL_PHONE).visit()
    step = player.page.locator("[data-game=apples] .step").first
    expect(step).to_have_text("1. MouseJourney")
    step.click()
    expect(player.button("Learn first")).to_have_attribute("href", "#/learn/apples/basics")
    expect(player.button("Play")).to_be_in_viewport(ratio=1)
    player.press("Try it on the board")
    expect(player.prompt).to_contain_text("Count before you take")
    player.control(game_journey("apples").stages[0].idea["line"][0]).click()
    player.press("Play")
    expect(player.page.locator(".far .name")).to_have_text("Mouse")
    expect(player.page.locator(".far .avatar img")).to_have_attribute("src", re.compile("mouse"))
    first = player.legal()
    player.play(first[0])
    player.legal()
    player.press("Undo")
    player.page.wait_for_function("(n) => document.querySelectorAll('.token').length == n", arg=24)
    win(player)
    player.dialog("You win!")
    expect(player.page.locator(".goals .star.won")).to_have_count(2)
    expect(player.button("On with the journey")).to_be_in_viewport(ratio=1)
    looks_right(player)
    player.press("On with the journey")
    expect(player.page.locator(".stop .stars").first).to_have_accessible_name("Stars: 2 of 3")
    expect(player.page.locator("[aria-current=step]")).to_contain_text("2. Frog")
    player.visit().page.reload()
    expect(player.page.locator("[data-game=apples] .primary")).to_contain_text("2. Frog")


def test_two_people_play_a_stage_of_the_duet_and_come_back_to_it(arrive):
    player, tables = arrive().named("Ann"), set()
    player.visit("stage/duet/brook").press("Two on one screen")
    player.press("Continue")
    expect(player.page).to_have_url(re.compile(r"stage/duet/brook/\w+$"))
    for route in [player.page.url.partition("#/")[2]] * 2:
        player.visit(route).press("Play")
        expect(player.page.locator(".curtain")).to_be_visible()
        tables.add(player.table_id)
    assert len(tables) == 1
    expect(player.page.locator(".banner")).to_have_text("The brook")


def test_trying_a_stage_again_keeps_its_rival_and_says_that_it_is_practice(arrive):
    player = arrive().open_table(game="apples", stage="mouse", seed=1)
    player.play(player.legal()[0])
    player.legal()
    for name in ("More", "Resign", "Resign", "Review", "Try again from here"):
        player.press(name)
    expect(player.prompt).to_contain_text("only a whole game earns stars")
    expect(player.page.locator(".far .name")).to_have_text("Mouse")
    win(player)
    expect(player.page.locator("dialog")).to_contain_text("only a whole game earns stars")
    assert not any(player.ask("GET games/apples/progress")["stars"]["mouse"])


def test_every_stage_of_the_duet_fits_a_small_phone_and_only_the_last_frees_the_musician(arrive):
    player = arrive(size=SMALL_PHONE)
    longest = max(
        (stage for stage in game_journey("duet").stages if "board" in stage.options),
        key=lambda stage: len(stage.options["board"]["spaces"]),
    )
    player.open_table(game="duet", stage=longest.id, partner="expert").legal()
    assert player.overflow() == [0, 0]
    freed = """async (id) => (await import('./games/duet/stage.js'))
      .isFreed({ outcome: { winners: ['A', 'B'] }, stage: { id } })"""
    stages = game_journey("duet").stages
    assert [stage for stage in stages if player.page.evaluate(freed, stage.id)] == [stages[-1]]


def test_the_daily_is_the_same_whatever_the_options(arrive):
    views = []
    for level in ("Gentle", "Level 3"):
        player = arrive().visit("new/duet")
        player.choose(level)
        player.visit().page.locator("[data-game=duet] .step").last.click()
        player.press("Play")
        player.page.wait_for_selector(".held")
        views.append({name: player.view()[name] for name in ("hand", "options", "decree")})
    assert views[0] == views[1]


def test_a_daily_keeps_its_first_result_its_day_and_a_streak_and_shares_no_move(arrive):
    player = arrive(size=PHONE, timezone_id="UTC")
    player.page.clock.set_fixed_time(MONDAY)
    assert player.visit("daily/apples").page.url.endswith("apples"), "no day is pinned"
    player.press("Play")
    player.legal()
    player.page.clock.set_fixed_time(MONDAY + datetime.timedelta(days=1))
    win(player)
    expect(player.button("A new game")).to_be_visible()
    player.press("Compare and share")
    expect(player.page.locator(".results b")).to_have_text([re.compile("Won on move")] * 2)
    line = player.page.locator(".link").input_value()
    assert re.fullmatch(
        r"Foxapple · 22 Apples · .*4.* · ★★★ Won on move \d+ \S+#/daily/apples", line
    )
    looks_right(player)

    for route, start in (("daily/apples/2027-01-04", "Play again"), ("daily/apples", "Play")):
        player.visit(route).press(start)
        player.legal()
        for name in ("More", "Resign", "Resign", "Compare and share"):
            player.press(name)
        won = "Won" if start == "Play again" else "No win"
        expect(player.page.locator(".results b").first).to_contain_text(won)
    expect(player.page.locator(".streak b")).to_have_text("2 days in a row")
    player.visit("daily/apples/2027-01-06")
    expect(player.notice).to_have_text("That day has not come yet.")


def test_the_progress_page_counts_results_and_mistakes(arrive):
    player = arrive()
    player.open_table(game="apples", partner="easy", record=MISSED_WIN, at=0).play("d1")
    player.page.wait_for_selector("dialog .ending")
    player.open_table(game="apples", partner="random")
    win(player)
    won = player.table_id
    player.visit().from_menu("apples", "More", "Progress")
    lines = [re.compile("Random.*Classic[01] of 1")]  # a game from a file is no win over a bot
    expect(player.page.locator(".results-list li")).to_have_text(lines)
    # Even the expert may make a win harder for a person, which counts.
    expect(player.page.locator(".bars li")).to_have_text(["1", re.compile(r"^\d$")])
    review = player.ask(f"GET tables/{won}/review")
    own = sum(review["verdicts"][n - 1]["seat"] == "A" for n in review["mistakes"])
    assert own <= 2
    expect(player.page.locator(".bars li")).to_have_text(["1", str(own)])
