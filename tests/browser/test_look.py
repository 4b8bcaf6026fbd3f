"""What a table shows and says: sides of the path, tricks, faces, and two who sit face to face."""

import re

from playwright.sync_api import expect

from tests.browser.floor import Display, breaches
from tests.browser.games import LAST_TAKE, apples
from tests.browser.player import PHONE

STYLE = "(each, name) => getComputedStyle(each)[name]"
TABLET = {"width": 768, "height": 1024}


def test_a_round_of_the_duet_has_no_negative_number_and_one_line_a_trick(arrive):
    player = arrive(aids={"previews": True}).open_table(game="duet", partner="easy", seed=2)
    page, moods = player.page, set()
    expect(page.locator(".far .backs img")).to_have_count(11)
    for _ in range(5):
        player.play(player.legal()[0])
        player.legal()
        moods.add(page.locator(".far .avatar").get_attribute("data-mood"))
        labels = page.eval_on_selector_all("[aria-label]", "all => all.map((e) => e.ariaLabel)")
        assert not re.search(r"[-−]\d", f"{page.inner_text('main')} {labels}")
    assert "happy" in moods and len(moods) > 1
    expect(page.locator(".far .backs img")).to_have_count(player.view()["counts"]["B"])
    tricks = [event["seat"] for event in player.view()["events"] if event["kind"] == "trick"]
    told = [line for line in page.locator(".notes li").all_inner_texts() if " trick" in line]
    winners = {"A": "You win the trick", "B": "Easy bot wins the trick"}
    assert [line.split(".")[0] for line in told] == [winners[seat] for seat in tricks]
    assert set(tricks) == {"A", "B"} and page.locator(".notes li").count() < 2 * len(tricks)

    stones = [page.locator(f"[data-side={seat}] .stone").first for seat in "AB"]
    for quality in ("fill", "rx"):
        assert len({stone.evaluate(STYLE, quality) for stone in stones}) == 2


def test_the_far_panel_faces_the_far_player_and_so_does_their_prompt(arrive):
    player = arrive(size=TABLET).open_table(
        game="apples", partner="local", record=apples(LAST_TAKE)
    )

    def turned():
        parts = (".picking.far", ".picking.near", ".prompt-bar")
        return [player.page.locator(part).evaluate(STYLE, "rotate") == "180deg" for part in parts]

    assert turned() == [False, False, False]
    player.press("More")
    player.page.get_by_label("We sit face to face").check()
    player.page.reload()
    player.legal()
    assert turned() == [True, False, False]
    player.play("c1")
    expect(player.prompt).to_contain_text("Player B:")
    assert turned() == [True, False, True]
    for size in ((768, 1024), (1024, 768)):
        Display(player.page).set(*size)
        assert player.prompt.bounding_box()["y"] < size[1] / 4
        assert breaches(player.page) == []


def test_a_phone_shows_large_baskets_and_headings_in_our_own_font(arrive):
    player = arrive(size=PHONE, locale="uk-UA").open_table(game="apples", partner="easy")
    assert player.page.locator(".basket").first.bounding_box()["height"] > 80
    player.visit().page.evaluate("async () => void (await document.fonts.ready)")
    browser = player.context.new_cdp_session(player.page)
    browser.send("DOM.enable")
    browser.send("CSS.enable")
    root = browser.send("DOM.getDocument")["root"]["nodeId"]
    heading = browser.send("DOM.querySelector", {"nodeId": root, "selector": ".cover h2"})
    fonts = browser.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert [font["isCustomFont"] for font in fonts] == [True]
