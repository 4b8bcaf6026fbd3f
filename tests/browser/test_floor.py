"""The floor holds on the screens hardest to fit, across sizes, languages and text sizes."""

import pytest

from tests.browser.floor import Display, breaches
from tests.browser.games import LAST_TAKE, MISSED_WIN, apples, before, full_duet, given_up_duet

SMALL_PHONE = (375, 553)
DISPLAYS = [
    *((320, 480), (320, 568), SMALL_PHONE, (390, 720), (390, 844), (480, 320), (568, 320)),
    *((844, 340), (1366, 690)),
    *((320, 480, 200), (667, 375, 200), (1366, 690, 200)),
]
AIDS = {"previews": True, "tracker": True}
NAMES = {"A": "Олександра-Анастасія Вишневецька", "B": "W" * 40}
JOURNEY = ("journey/duet", "stage/duet/edge", "stage/apples/mouse", "daily/apples")
LONGEST_PATH = {"score": 5, "tiles": 9, "spaces": {str(space): "9+" for space in range(-9, 10)}}


def hint(player):
    player.legal()
    player.page.locator(".tools .tool").nth(1).click()
    player.page.wait_for_selector(".marked")
    player.page.mouse.move(0, 0)


def apples_screens(player):
    options = {"long": True, "dog": True}
    player.open_table(game="apples", partner="easy", options=options, series={"points": 5}, seed=1)
    yield "face down"
    player.play("row 2")
    hint(player)
    yield "a hint in the long orchard"
    player.open_table(game="apples", partner="expert", record=apples(LAST_TAKE))
    hint(player)
    yield "a hint in the square orchard"
    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE), names=NAMES)
    player.control("c4").click()
    player.notice.wait_for()
    yield "a refusal"
    player.play("b1")
    player.page.wait_for_selector(".ending")
    yield "ending"
    player.open_table(game="apples", partner="local", record=MISSED_WIN, names=NAMES)
    player.visit(f"review/{player.table_id}").page.wait_for_selector(".actions .line")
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
    player.visit(f"review/{player.table_id}/3").page.wait_for_selector(".tool.retry")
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
    draft = LONGEST_PATH | {"paws": [1] * 10}
    player.page.evaluate("(b) => localStorage['foxapple.board-draft'] = JSON.stringify(b)", draft)
    player.visit("board")
    yield "the longest path in the editor"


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
    assert not any(found.values()), [each for each in found.items() if each[1]]


@pytest.mark.parametrize("size", [(320, 568), SMALL_PHONE, (390, 720)])
def test_a_review_has_as_wide_a_board_as_the_game(arrive, size):
    player = arrive(size=dict(zip(("width", "height"), size, strict=True)), locale="ru-RU")
    square = player.page.locator(".square > .ground").first
    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    in_the_game = square.bounding_box()["width"]
    player.open_table(game="apples", partner="local", record=MISSED_WIN)
    player.visit(f"review/{player.table_id}").page.wait_for_selector(".actions .line")
    assert square.bounding_box()["width"] > in_the_game - 1
    side, count = (
        player.page.locator(each).first.bounding_box() for each in (".near", ".near .tally")
    )
    assert count["y"] + count["height"] <= side["y"] + side["height"]
    player.press("Моменты")  # a chart that has no room under the board is here
    player.page.wait_for_selector(".chart svg")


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


def test_the_probe_sees_each_kind_of_breach(arrive):
    player = arrive().open_table(game="apples", partner="easy", record=apples(LAST_TAKE))
    restyle = "(each, css) => { each.style.cssText = css; }"
    for selector, style, rule in [
        (".orchard", "width: 100px", "small square"),
        (".count", "font-size: 8px", "small words"),
        (".prompt", "scale: 0.5", "small words"),
        (".tools", "min-width: 2000px", "sideways scroll"),
        (".prompt", "overflow: hidden; height: 5px", "clipped"),
        (".tool span", "translate: 0 -40px", "spills"),
        (".near", "position: fixed; inset: 0; z-index: 5; pointer-events: none", "covered"),
        (".prompt-bar", "height: 900px", "below the fold"),
        (".far .name", "width: 20px; white-space: nowrap", "cut short"),
        (".basket", "translate: -9px -9px", "askew"),
    ]:
        assert breaches(player.page) == []
        player.page.eval_on_selector(selector, restyle, style)
        assert rule in {fault.split(":")[0] for fault in breaches(player.page)}
        player.page.eval_on_selector(selector, restyle, "")
