"""Every screen, for every player: keyboards, screen readers, small screens, three languages."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.games import LAST_TAKE, MISSED_WIN, apples, before, full_duet, given_up_duet
from tests.browser.player import LAPTOP, NARROW, PHONE

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
ROUTES = (
    "new/apples rules/apples rules/duet learn/apples learn/duet puzzles puzzle/1/1 analysis"
    " print/puzzles real-table box/trick box/score"
    " profile link journey/duet stage/duet/edge idea/duet/song daily/duet board faces"
)


def tour(player):
    """Open every screen and dialog in turn, in whatever language the page speaks."""
    page = player.page
    tool = page.locator(".tools .tool")

    def dialog(name, opener):
        opener.click()
        page.wait_for_selector("dialog[open]")
        yield name
        page.keyboard.press("Escape")

    for route in [*ROUTES.split(), f"analysis/{LAST_TAKE.replace('/', '%2F')}", "nowhere"]:
        player.visit(route)
        yield route
    player.visit("rules/duet/full").page.fill("[type=search]", "5")
    page.wait_for_selector(".topic .picture")
    yield "found in the rules"
    player.visit("new/duet").page.click("summary")
    yield "new/duet"

    options = {"long": True, "dog": True}
    player.open_table(game="apples", partner="easy", options=options, series={"points": 5})
    yield "face down"
    player.play("row 2")
    player.legal()
    tool.nth(1).click()
    page.wait_for_selector(".marked")
    yield "long orchard"
    yield from dialog("menu", tool.last)
    yield from dialog("settings", page.locator("header button").last)

    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    yield from dialog("question", player.control("d1"))
    player.play("b1")
    page.wait_for_selector(".ending")
    yield "ending"
    player.open_table(game="apples", partner="easy", seed=1)  # an imported game is no progress
    player.play_out(lambda legal: min(set(legal) - set(player.view()["rash"])))
    player.visit("progress").page.wait_for_selector(".bars")
    yield "progress"

    player.open_table(game="duet", partner="easy", options={"rules": "full"})
    player.legal()
    yield "eleven cards"
    yield from dialog("rules", tool.nth(2))
    player.open_table(game="duet", partner="local", record=before(full_duet(), "move"))
    yield "curtain"
    player.lift(".curtain button")
    yield "marker's choice"

    player.open_table(game="duet", partner="friend")
    link = page.locator("dialog .link").input_value()
    yield "invitation"
    for record in (MISSED_WIN, given_up_duet()):
        player.open_table(game=record["game"], partner="local", record=record)
        player.visit(f"review/{player.table_id}").page.wait_for_selector(".chart svg")
        yield f"review of {record['game']}"
    player.visit()
    yield "home"
    yield from dialog("a game's menu", page.locator(".starts .quiet").last)
    page.evaluate("localStorage.clear()")
    player.context.clear_cookies()
    player.visit(link.split("#/")[1])
    yield "joining"


def small_targets(page):
    """Controls under 44 px. Squares and open hands' cards are as large as the board allows."""
    return page.eval_on_selector_all(
        "button:not(.chip), a, summary, label:has(input), input[type=range]",
        """(all) => all.filter((control) => {
          const { width, height } = control.getBoundingClientRect();
          return control.checkVisibility() && Math.min(width, height) < 43.5;
        }).map((control) => control.outerHTML.slice(0, 120))""",
    )


def spilling_labels(page):
    """Words that are wider than their button, and so run into the next."""
    return page.eval_on_selector_all(
        ".button:not(.round), label",
        """(all) => all.filter((control) => {
          const seen = [...control.childNodes].filter((node) => !node.matches?.('.unseen'));
          const boxes = seen.map((node) => {
            const words = new Range();
            words.selectNode(node);
            return words.getBoundingClientRect();
          }).filter(({ width }) => width);
          const width = Math.max(...boxes.map((box) => box.right))
            - Math.min(...boxes.map((box) => box.left));
          return width > control.getBoundingClientRect().width + 1;
        }).map((control) => control.textContent)""",
    )


def english(page):
    allowed = {"Foxapple", "python", "share", "English", "Letter"}
    return set(re.findall("[A-Za-z]{4,}", page.inner_text("body"))) - allowed


@pytest.mark.parametrize(
    ("size", "theme", "locale"),
    [(NARROW, "light", "uk-UA"), (LAPTOP, "dark", "en-GB")],
)
def test_every_screen_passes_axe_and_every_board_fits(arrive, size, theme, locale):
    aids = {"previews": True, "tracker": True}
    player = arrive(size=size, color_scheme=theme, locale=locale, aids=aids)
    faults = {}
    for screen in tour(player):
        report = Axe().run(player.page, options=WCAG).response
        assert "color-contrast" in {rule["id"] for rule in report["passes"]}, "axe has run"
        found = report["violations"]
        across, down = player.overflow()
        faults[screen] = [
            *((rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]),
            *small_targets(player.page),
            *spilling_labels(player.page),
            *(english(player.page) if locale != "en-GB" else []),
            *(["scrolls"] if across or (down and player.page.locator(".stage").count()) else []),
        ]
    assert {screen: found for screen, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("game", "options"), [("apples", {"dog": True}), ("duet", {"rules": "full", "level": "gentle"})]
)
def test_a_whole_game_by_keyboard_is_announced_and_never_loses_focus(arrive, game, options):
    player = arrive().open_table(game=game, partner="easy", options=options, seed=4)
    page = player.page
    page.evaluate(
        """() => {
          window.spoken = [];
          const note = (changes) => changes.forEach(({ addedNodes }) =>
            addedNodes.forEach((node) => spoken.push(node.textContent)));
          new MutationObserver(note).observe(document.getElementById('live'), { childList: true });
        }"""
    )
    ready = ".stage .legal, .actions .primary"
    page.wait_for_selector(ready)
    while not page.evaluate("document.activeElement.closest('.orchard, .hand') !== null"):
        page.keyboard.press("Tab")
    made = 0
    while not player.view()["result"]:
        assert page.evaluate("document.activeElement.closest('.stage') !== null")
        for key in ["ArrowLeft"] * 25 + ["ArrowRight"] * 25:
            if page.evaluate("(ready) => document.activeElement.matches(ready)", ready):
                break
            page.keyboard.press(key)
        before_move = page.evaluate("spoken.length")
        with page.expect_response(lambda answer: answer.request.method == "POST") as answer:
            page.keyboard.press("Enter")
        assert answer.value.ok
        page.wait_for_selector("#live p", state="attached")
        while page.evaluate("spoken.length") == before_move:
            page.wait_for_timeout(10)
        page.wait_for_selector(ready)
        made += 1
    page.wait_for_selector(".ending")
    spoken = page.evaluate("spoken")
    verb = re.compile(" takes? " if game == "apples" else " plays? [DRS]")
    moves = page.evaluate(
        "(id) => fetch(`api/tables/${id}/record`).then((r) => r.json())", player.table_id
    )
    plain = [move for move in moves["moves"] if re.fullmatch(r"[a-e]\d|[AB] [DRS]\d+", move)]
    assert len(list(filter(verb.search, spoken))) == len(plain)
    assert made > 3
    assert spoken[-1].startswith(page.inner_text(".why"))


def test_apples_baskets_and_suits_differ_by_shape_and_by_name(arrive):
    player = arrive().open_table(game="apples", partner="easy")
    for colour, word in (("g", "Green"), ("r", "Red")):
        basket = player.page.locator(f".near .basket.{colour}")
        expect(basket).to_have_accessible_name(f"{word} basket: 0 of 11")
        expect(basket.locator(".tally img")).to_have_attribute(
            "src", re.compile(f"/apple-{colour}.svg$")
        )
    differences = player.page.evaluate(
        """async (pairs) => {
          const outline = async (name) => {
            const picture = Object.assign(new Image(), { src: `games/${name}.svg` });
            await picture.decode();
            const canvas = new OffscreenCanvas(40, 40).getContext('2d');
            canvas.drawImage(picture, 0, 0, 40, 40);
            return canvas.getImageData(0, 0, 40, 40).data.filter((_, at) => at % 4 === 3);
          };
          return Promise.all(pairs.map(async (pair) => {
            const [a, b] = await Promise.all(pair.map(outline));
            const either = a.filter((alpha, at) => alpha > 127 || b[at] > 127).length;
            return a.filter((alpha, at) => alpha > 127 !== b[at] > 127).length / either;
          }));
        }""",
        [
            ["apples/art/apple-g", "apples/art/apple-r"],
            *([f"duet/art/suit-{s}" for s in pair] for pair in ("DR", "RS", "SD")),
        ],
    )
    assert min(differences) > 0.2


def test_the_language_changes_mid_game_with_right_plurals(arrive):
    player = arrive().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    player.press("Settings")
    for language, words in (
        ("Русский", ["1 зелёное яблоко", "2 зелёных яблока", "5 зелёных яблок"]),
        ("Українська", ["1 зелене яблуко", "2 зелені яблука", "5 зелених яблук"]),
    ):
        player.page.get_by_label(language).click()
        for square, name in zip(("c1", "e2", "b1"), words, strict=True):
            expect(player.control(square)).to_have_attribute(
                "aria-label", re.compile(f"{name}(,|$)")
            )
    player.page.reload()
    expect(player.page.locator("html")).to_have_attribute("lang", "uk")


def test_the_first_load_is_light_installable_and_all_our_own(arrive):
    player = arrive(size=PHONE, locale="ru-RU")
    requests = []
    player.page.on("requestfinished", lambda request: requests.append(request))
    player.visit().page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(player.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) < 400_000
    manifest = player.context.new_cdp_session(player.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert '"standalone"' in manifest["data"]
