"""The one right next thing, a pair's journey, a head start, practice, and a child's home page."""

import re

from playwright.sync_api import expect

from foxapple import make_bot
from foxapple.play import seating
from foxapple.play.service import Tables
from foxapple.tables.setup import Setup
from foxapple.terminal.lobby import sign_in
from tests.browser.floor import looks_right
from tests.browser.player import SMALL_PHONE
from tests.operations.calling import Device, play_on
from tests.servers import Server


def big(player, game):
    return player.visit().page.locator(f"[data-game={game}] .primary")


def add_child(player, name="Kid"):
    player.named("Ann").visit("profile").press("Add a player")
    dialog = player.page.locator("dialog[open]")
    dialog.get_by_role("textbox").fill(name)
    dialog.get_by_label("A child who cannot read yet").check()
    dialog.locator(".primary").click()
    expect(player.page.locator(":root[data-child] .covers")).to_be_visible()


def pass_gate(player):
    player.dialog("For grown-ups")
    player.page.get_by_label("What is three times four?").fill("12")


def test_the_big_button_is_an_even_game_a_game_to_finish_or_the_next_stage(arrive):
    ann = arrive(size=SMALL_PHONE)
    first = big(ann, "apples").locator("small").inner_text()
    looks_right(ann)
    big(ann, "apples").click()
    ann.legal()
    table = ann.table_id
    expect(big(ann, "apples")).to_contain_text("Go on playing")
    big(ann, "apples").click()
    ann.legal()
    assert ann.table_id == table
    ann.play_out(lambda legal: legal[-1])
    expect(ann.page.locator("dialog .points")).to_have_count(0)
    ann.press("Play again")
    expect(ann.page).not_to_have_url(re.compile(table))
    assert not first.lower().startswith(ann.view()["partner"])  # one result moves a newcomer far

    ann.visit("progress")
    expect(ann.page.get_by_text("Your rating is about")).to_be_visible()
    ann.visit("daily/apples/2026-11-21")  # a Saturday's has the dog
    expect(ann.page.get_by_text("the day's game is a gentle one")).to_be_visible()
    ann.press("Play")
    ann.legal()
    assert not ann.view()["options"]["dog"]
    expect(ann.visit("daily/apples/2026-11-21").button("Go on playing")).to_be_visible()

    ann.visit("stage/apples/mouse").press("Play")
    ann.play_out()
    expect(big(ann, "apples")).to_contain_text("On with the journey")


def test_a_game_from_the_terminal_is_listed_but_leaves_the_big_button_alone(
    arrive, tmp_path, monkeypatch
):
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path))
    with Server(tmp_path) as server, Tables(server.db) as tables:
        seating.create(tables, sign_in(tables), Setup("apples"))
        ann = arrive(server.url)
        expect(ann.visit().page.locator(".games li")).to_have_count(1)
        expect(big(ann, "apples")).not_to_contain_text("Go on playing")


def test_a_childs_home_leads_only_into_games_and_a_head_start_is_offered_and_used(arrive):
    tablet = arrive(size=SMALL_PHONE)
    add_child(tablet)
    page = tablet.page
    links = page.locator("main a:visible").evaluate_all("all => all.map((a) => a.hash)")
    assert links and all(re.match("#/(stage|daily)/", link) for link in links)
    expect(tablet.button("Settings")).to_be_hidden()
    looks_right(tablet)
    page.locator("[data-game=apples] .primary").click()
    expect(page.locator(".go .button")).to_have_text(["Play"])  # and no lesson to read
    tablet.press("Play")
    tablet.legal()
    tablet.press("Hint")
    expect(tablet.prompt).to_have_text("Try this one!")
    tablet.visit("profile").dialog("For grown-ups")
    looks_right(tablet)
    tablet.press("Back")
    expect(page.locator(".covers")).to_be_visible()
    tablet.press("Ann")
    pass_gate(tablet)

    tablet.from_menu("apples", "Play as two", "Two on one screen")
    tablet.press("Kid")
    tablet.dialog("Make it even?")
    looks_right(tablet)
    tablet.press("With a head start")
    expect(tablet.prompt).to_contain_text("Kid has a head start: a lucky deal")
    given = tablet.view()["head_start"]
    expect(tablet.prompt).to_contain_text("Take a token")
    tablet.play(tablet.legal()[0])
    tablet.press(f"Hint · {given['hints']}")
    expect(tablet.prompt).to_have_text("Try this one!")
    before = tablet.legal()
    tablet.play(before[0])
    tablet.press(f"Undo · {given['take_backs']}")
    expect(tablet.button(f"Undo · {given['take_backs']}")).to_have_count(0)
    expect(tablet.control(before[0])).to_have_class(re.compile("legal"))


def test_a_pair_has_its_own_journey_and_goes_on_with_one_tap(arrive, server):
    ann = arrive(size=SMALL_PHONE).named("Ann")
    bo = ann.ask("POST players", name="Bo")["id"]
    ann.ask("POST games/duet/learnt", topic="basics")
    ann.page.reload()
    ann.visit("journey/duet").press("Bo")
    expect(ann.page).to_have_url(re.compile(f"journey/duet/{bo}$"))
    looks_right(ann)
    ann.page.locator("main .primary").click()
    ann.press("Play")
    ann.page.wait_for_selector(".stage")
    with Tables(server.db) as tables:
        device = Device(tables, ann.page.evaluate("JSON.parse(localStorage['foxapple.visitor'])"))
        id, bot = ann.table_id, make_bot("duet", "medium", 1)
        ann.visit()
        play_on(id, device, choose=lambda view: bot.move(tables.get(id).view(view["seat"])))
    expect(big(ann, "duet")).to_contain_text("Journey: you and Bo")
    big(ann, "duet").click()
    ann.page.wait_for_selector(".stage")
    view = ann.view()
    assert (view["stage"]["id"], view["players"]["B"]["id"]) == ("brook", bo)
    cy = ann.ask("POST players", name="Cy")["id"]
    expect(ann.visit(f"journey/duet/{cy}").page.locator(".stop.won")).to_have_count(0)
    expect(ann.visit(f"journey/duet/{bo}").page.locator(".stop.won")).to_have_count(1)


def test_a_hint_in_practice_counts_as_a_miss_and_the_next_drill_is_another(arrive):
    ann = arrive(size=SMALL_PHONE)
    before = ann.visit("puzzles/apples").ask("GET games/apples/progress")["puzzle_rating"]
    drill = ann.ask("GET games/apples/next-drill")
    ann.press("Practise")
    with ann.page.expect_response("**/drilled"):
        ann.press("Hint")
    for move in drill["line"][::2]:
        ann.page.click(f'.legal[data-move="{move}"]')
    with ann.page.expect_response("**/next-drill") as following:
        ann.press("Next puzzle")
    assert following.value.json()["id"] != drill["id"]
    assert ann.ask("GET games/apples/progress")["puzzle_rating"] < before
