"""The floor holds on the screens hardest to fit, across sizes, languages and text sizes."""

import pytest

from tests.browser.floor import Display, breaches
from tests.browser.games import LAST_TAKE, MISSED_WIN, apples, before, full_duet, given_up_duet

SMALL_PHONE = (375, 553)
ON_ITS_SIDE = [(667, 375), (640, 360), (844, 340)]
DISPLAYS = [
    *((320, 480), SMALL_PHONE, (390, 844), (480, 320), (568, 320), *ON_ITS_SIDE, (1366, 690)),
    *((320, 480, 200), (375, 553, 150), (667, 375, 200), (1366, 690, 200)),
]
AIDS = {"previews": True, "tracker": True}
NAMES = {"A": "Олександра-Анастасія Вишневецька", "B": "W" * 40}
JOURNEY = ("journey/duet", "stage/duet/edge", "daily/apples", "board")
LONGEST_PATH = {"score": 5, "tiles": 9, "spaces": {str(space): "9+" for space in range(-9, 10)}}


def hint(player):
    player.legal()
    player.page.locator(".tools .tool").nth(1).click()
    player.page.wait_for_selector(".marked")


def apples_screens(player):
    options = {"long": True, "dog": True}
    player.open_table(game="apples", partner="easy", options=options, series={"points": 5}, seed=1)
    yield "face down"
    player.play("row 2")
    hint(player)
    yield "a hint in the long orchard"
    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE), names=NAMES)
    player.control("c4").click()
    player.notice.wait_for()
    yield "a refusal"
    player.play("b1")
    player.page.wait_for_selector(".ending")
    yield "ending"
    player.open_table(game="apples", partner="local", record=MISSED_WIN, names=NAMES)
    player.visit(f"review/{player.table_id}").page.wait_for_selector(".chart svg")
    yield "review"
    player.visit(f"analysis/{LAST_TAKE.replace('/', '%2F')}").page.wait_for_selector(".outcome")
    yield "analysis"


def duet_screens(player):
    player.open_table(game="duet", partner="easy", options={"rules": "full", "level": 3}, seed=1)
    hint(player)
    yield "a hint over eleven cards"
    player.open_table(game="duet", partner="easy", options={"board": LONGEST_PATH}, seed=1)
    yield "the longest path"
    record = before(full_duet(), "swap")
    player.open_table(
        game="duet", partner="local", record=record, names=NAMES, hints_for=["A", "B"]
    )
    yield "curtain"
    player.lift(".curtain button")
    hint(player)
    yield "a hint during Foxes"
    player.open_table(game="duet", partner="local", record=given_up_duet())
    player.visit(f"review/{player.table_id}").page.wait_for_selector(".chart svg")
    player.page.locator(".chart input").fill("3")
    yield "review"
    player.visit("learn/duet")
    yield "lesson"
    player.visit("idea/duet/cage")
    yield "an idea"


def other_screens(player):
    player.open_table(game="duet", partner="friend").page.wait_for_selector(".link")
    yield "invitation"
    for route in ("", "new/duet", "rules/apples", "rules/duet", "analysis", *JOURNEY):
        player.visit(route)
        yield f"#/{route}"


@pytest.mark.parametrize(
    ("screens", "locale"),
    [
        (apples_screens, "ru-RU"),
        (duet_screens, "uk-UA"),
        (other_screens, "ru-RU"),
    ],
)
def test_the_floor_holds(arrive, screens, locale):
    player = arrive(locale=locale, aids=AIDS)
    display = Display(player.page)
    found = {}
    for screen in screens(player):
        for size in DISPLAYS:
            display.set(*size)
            found[screen, size] = breaches(player.page)
        display.set(*SMALL_PHONE)
    assert {where: faults for where, faults in found.items() if faults} == {}


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU", "uk-UA"])
def test_ordinary_play_needs_no_scrolling_on_a_small_phone_either_way_up(arrive, locale):
    player = arrive(locale=locale)
    display = Display(player.page)
    for game, options in [
        ("apples", {"dog": True}),
        ("apples", {"long": True}),
        ("duet", {"rules": "full", "level": 3}),
    ]:
        player.open_table(game=game, partner="easy", options=options, seed=1).legal()
        for size in [SMALL_PHONE, *ON_ITS_SIDE]:
            display.set(*size)
            assert player.overflow() == [0, 0], (game, options, size)


def test_larger_browser_text_makes_the_words_larger(arrive):
    player = arrive().open_table(game="duet", partner="easy", options={"rules": "full"}, seed=1)
    display = Display(player.page)
    sizes = []
    for text in (100, 200):
        display.set(*SMALL_PHONE, text)
        sizes.append(
            player.page.eval_on_selector_all(
                ".prompt, .power, .tool, .name",
                "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))",
            )
        )
    assert min(large / usual for usual, large in zip(*sizes, strict=True)) > 1.7


@pytest.mark.parametrize(
    ("selector", "style", "rule"),
    [
        (".orchard", "width: 100px", "small square"),
        (".count", "font-size: 8px", "small words"),
        (".prompt", "scale: 0.5", "small words"),
        (".tools", "min-width: 2000px", "sideways scroll"),
        (".prompt", "overflow: hidden; height: 5px", "clipped"),
        (".tool span", "translate: 0 -40px", "spills"),
        (".near", "position: fixed; inset: 0; z-index: 5; pointer-events: none", "covered"),
    ],
)
def test_the_probe_sees_each_kind_of_breach(arrive, selector, style, rule):
    player = arrive().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    assert breaches(player.page) == []
    player.page.eval_on_selector(selector, "(each, css) => { each.style.cssText = css; }", style)
    assert rule in {fault.split(":")[0] for fault in breaches(player.page)}
