"""At a real table: looking a rule up, the companion for the Duet's box, and printing."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from foxapple.core.rulebook import read_topics
from foxapple.duet.rules.options import Options
from foxapple.games import GAMES, game_part
from tests.browser.floor import breaches
from tests.browser.player import SMALL_PHONE
from tests.paper.reading import squeezed


def shown_topics(player):
    return player.page.eval_on_selector_all(".topic", "all => all.map((one) => one.dataset.topic)")


def test_the_first_screen_is_enough_to_start_and_holds_one_rule_set(arrive):
    player = arrive(size=SMALL_PHONE).visit()
    player.press("At a real table")
    player.page.locator("[data-helps=duet]").get_by_role("link", name="Rules").click()
    short = player.page.locator(".short")
    expect(short).to_contain_text("both cards’ paws")
    expect(short.locator("li", has_text="Between rounds")).to_be_in_viewport(ratio=1)
    assert "gazelle" in shown_topics(player)
    player.page.get_by_role("radio").first.check()
    player.page.reload()
    expect(short).to_contain_text("the winning card’s paws")
    assert "gazelle" not in shown_topics(player)
    player.press("Player aid")
    player.page.wait_for_url("**/print/duet-aid")


@pytest.mark.parametrize(
    ("game", "options"), [("apples", {}), ("duet", {"rules": "full", "paws": "winner"})]
)
def test_in_a_game_each_ability_and_dispute_is_two_taps_away_with_a_picture(arrive, game, options):
    player = arrive(size=SMALL_PHONE).open_table(game=game, partner="easy", options=options)
    legal = player.legal()
    player.press("Rules")
    settings = Options.read(options).switches if options else {}
    for topic in read_topics(game, "en", settings):
        if topic.part in ("abilities", "variants", "questions"):
            shown = player.page.locator(f"[data-topic={topic.name}]")
            shown.locator("summary").press("Enter")
            expect(shown.locator(".picture")).to_be_in_viewport()
            expect(shown.locator("p")).to_contain_text([one.text for one in topic.paragraphs])
    assert breaches(player.page) == []
    player.page.go_back()
    expect(player.page.locator("dialog[open]")).to_have_count(0)
    assert player.legal() == legal


@pytest.mark.parametrize(
    ("locale", "searches"),
    [
        ("en-GB", {"7": "gift", "who leads round 2?": "lead", "POINTS": "score"}),
        ("ru-RU", {"газелью": "gazelle", "счет": "score", "крайняя клетка": "edge"}),
        ("uk-UA", {"спадкоємець": "heir", "хто починає": "lead"}),
    ],
)
def test_a_search_puts_the_answer_first_whatever_the_words_endings(arrive, locale, searches):
    page = arrive(locale=locale).visit("rules/duet/full").page
    for query, topic in searches.items():
        page.fill("[type=search]", query)
        expect(page.locator(".topic[open]").first).to_have_attribute("data-topic", topic)
    page.fill("[type=search]", "(zebra*")
    expect(page.locator(".topic[open]")).to_have_count(0)
    expect(page.locator(".rules [role=status]")).not_to_be_empty()
    expect(page.locator("[data-topic=gazelle]")).to_be_visible()


def test_a_class_gets_a_page_a_pair_whose_code_opens_that_deal(arrive):
    player = arrive().visit("print")
    player.choose("A game with a pencil")
    address = player.page.get_by_label("Address for the square codes")
    expect(address).to_have_value("")  # no phone reaches this server
    address.fill(player.url)
    player.press("One fewer")
    with player.page.expect_download() as download:
        player.press("Download the PDF")
    printed = PdfReader(download.value.path()).pages
    assert len(printed) == 9
    player.page.goto(printed[8]["/Annots"][0].get_object()["/A"]["/URI"])
    expect(player.page.locator(".stage .token")).to_have_count(24)
    numbers = "".join(player.page.locator(".stage .token").all_text_contents())
    assert numbers in squeezed(printed[8].extract_text())


def test_the_companion_sets_up_referees_and_keeps_the_score_for_the_pair(arrive):
    player = arrive(size=SMALL_PHONE).visit()
    page = player.page
    player.ask("POST players", name="Bo")
    player.visit().press("At a real table")
    player.press("Companion for the box")
    player.choose("Level 2")
    expect(page.locator(".companion ol")).to_contain_text(re.compile("side B.*13 gems.*3 forest"))

    player.choose("A trick")
    for role, card in (("Led", "Rose 10"), ("Reply", "Rose 5")):
        player.press(f"{role}: Choose a card")
        player.press(card)
    expect(page.locator(".verdict")).to_contain_text(re.compile("left wins.*3 \\+ 1 = 4.*Gazelle"))
    expect(page.locator(".verdict li")).to_have_count(3)
    player.press("One step left")
    runs_off = page.locator(".verdict li", has_text="off the path")
    expect(runs_off).to_contain_text("4 steps to the left")
    assert breaches(page) == []
    runs_off.get_by_role("button").click()
    expect(page.locator(".companion .stone")).to_have_count(9)

    player.choose("Score")
    player.choose("2")
    page.get_by_role("group", name="Cards left in each hand").get_by_role("button").last.click()
    expect(page.locator(".score-sheet b").last).to_have_text("32")
    player.choose("Bo")
    player.press("Keep the result")
    player.press("Remove the result")
    player.dialog("Remove this result?")
    player.press("Remove the result")  # back to the pad, which still holds the game
    player.press("Keep the result")
    expect(page.locator(".typed li")).to_have_text(re.compile("Level 2.*Bo32"))
    player.press("Progress")
    expect(page.locator(".best li", has_text="at a real table")).to_contain_text("32")
    (friend,) = player.ask("GET inbox")["friends"]
    expect(player.visit(f"friend/{friend['id']}").page.locator(".typed li")).to_contain_text("32")
    player.press("Remove the result")
    player.dialog("Remove this result?")
    player.press("Remove the result")
    expect(page.locator(".best li")).to_have_count(0)


@pytest.mark.parametrize(
    ("sheet", "game", "idea"), [("puzzles", "apples", "frog"), ("duet-puzzles", "duet", "brook")]
)
def test_a_worksheets_code_opens_its_puzzle_to_solve(arrive, sheet, game, idea):
    player = arrive().visit(f"print/{sheet}")
    player.page.get_by_label("Idea").select_option(idea)
    player.choose("1")
    player.page.get_by_label("Address for the square codes").fill(player.url)
    with player.page.expect_download() as download:
        player.press("Download the PDF")
    link = PdfReader(download.value.path()).pages[0]["/Annots"][0].get_object()["/A"]["/URI"]
    puzzle = game_part(GAMES[game], "puzzles").open_drill(link.rsplit("/", 1)[1])
    assert puzzle.idea == idea
    player.page.goto(link)
    assert puzzle.line[0] in player.legal()
