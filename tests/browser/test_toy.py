"""A third game, competitive with hidden hands, in the page with no edit to shared code."""

import json
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.servers import Server

FOLDER = Path(__file__).parents[1] / "toy" / "page"
REGISTRY_LINE = 'export { toy } from "./toy/index.js";\n'

A_WINS = "M4 S4 M3", "M1 S1 M2"
DRAWN = "M1 M2 M3", "S1 S2 S3"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = [sys.executable, "-m", "tests.toy"]
    with Server(tmp_path_factory.mktemp("server"), command=command) as running:
        yield running


@pytest.fixture
def player(arrive):
    """A visitor whose page has the toy's folder, and its line in the registry."""

    def registry(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text() + REGISTRY_LINE)

    def file(route):
        route.fulfill(path=FOLDER / route.request.url.split("/games/toy/")[1])

    player = arrive()
    player.context.route(f"{player.url}/games/index.js", registry)
    player.context.route(f"{player.url}/games/toy/**", file)
    return player.visit()


def record(hands, *moves):
    deal = {"first": "A", "cards": " ".join(hands).split()}
    return {"format": "foxapple", "version": 1, "game": "toy", "moves": moves} | deal


def in_document(player, hand):
    """The cards of `hand` that are anywhere in the document, shown or not."""
    text = player.page.evaluate(
        """() => {
          const body = document.body.cloneNode(true);
          body.querySelectorAll('svg.icon').forEach((icon) => icon.remove());
          return body.outerHTML;
        }"""
    )
    return [card for card in hand.split() if card in text]


def test_it_is_on_the_home_page_with_only_the_parts_that_it_has(player):
    cover = player.page.locator("[data-game=toy]")
    expect(cover.locator("h2")).to_have_text("High Card")
    expect(cover.locator(".step")).to_have_count(0)
    cover.get_by_role("button", name="More").click()
    expect(player.page.locator("dialog .menu > *")).to_have_text(["Options", "Rules"])
    player.press("Rules")
    expect(player.page.locator(".rules section").first).to_be_visible()
    expect(player.page.locator("main .button")).to_have_count(0)
    player.visit("learn/toy")
    expect(player.notice).to_contain_text("no such page")
    player.visit("new/toy").press("Start the game")
    expect(player.page.locator(".stage")).to_be_visible()


def test_it_plays_to_the_end_against_a_bot_and_is_reviewed(player):
    player.page.click("[data-game=toy] .primary")
    assert len(player.play_out()) == 3
    winners = "".join(player.view()["outcome"]["winners"])
    player.dialog({"A": "You win!", "B": "Expert bot wins", "": "A draw"}[winners])
    player.press("Review")
    player.page.wait_for_selector(".reviewing")
    player.press("The end")
    expect(player.page.locator(".banner")).to_have_text("Review: the end")


def test_on_one_screen_a_hand_is_in_the_document_only_for_its_owner(player):
    a, b = A_WINS
    player.open_table(game="toy", partner="local", record=record(A_WINS))
    lift = ".curtain button:not([aria-disabled])"
    expect(player.page.locator(lift)).to_be_visible()
    assert in_document(player, f"{a} {b}") == []
    player.lift(lift)
    assert in_document(player, f"{a} {b}") == a.split()
    player.play("A M4")
    expect(player.page.locator(".curtain p")).to_contain_text("Player B, your turn")
    expect(player.page.locator(lift)).to_be_visible()
    assert in_document(player, f"{a} {b}") == ["M4"]
    player.lift(lift)
    assert in_document(player, f"{a} {b}") == ["M4", *b.split()]
    for move in ("B M1", "A S4", "B S1", "A M3", "B M2"):
        player.play(move)
    player.dialog("Player A wins")


def test_the_record_is_offered_only_after_the_end(player):
    player.open_table(game="toy", partner="easy", record=record(A_WINS))
    player.press("More")
    expect(player.button("Resign")).to_be_visible()
    expect(player.button("Export the record")).to_have_count(0)
    player.press("Close")
    player.play_out()
    player.press("Close")
    player.press("More")
    with player.page.expect_download() as saved:
        player.press("Export the record")
    assert len(json.loads(saved.value.path().read_bytes())["moves"]) == 6


def test_saved_games_say_how_each_one_stands(player):
    drawn = ("A M1", "B S1", "A M2", "B S2", "A M3", "B S3")
    for partner, game in (
        ("easy", record(A_WINS, "B resign")),
        ("easy", record(A_WINS, "A resign")),
        ("local", record(DRAWN, "A resign")),
        ("local", record(DRAWN, *drawn)),
        ("easy", record(A_WINS)),
    ):
        player.open_table(game="toy", partner=partner, record=game).visit()
    expect(player.page.locator(".games .badge")).to_have_text(
        ["Your turn", "A draw", "★ Player B", "Lost", "Won"]
    )
    expect(player.page.locator("[data-game=toy] .primary")).to_contain_text("Go on playing")
    player.press("Progress")
    expect(player.page.locator("main h2")).to_contain_text(["High Card"])
    assert player.page.locator(".results-list li").count() == 0, "these games came from records"
