"""What the page's frame does for every screen: presses, people's text, sharing, announcing."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.games import LAST_TAKE, apples
from tests.browser.player import PHONE

_LEFT_OF = """(element, word) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes(word));
  const range = new Range(), at = texts.currentNode.data.indexOf(word);
  range.setStart(texts.currentNode, at);
  range.setEnd(texts.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
}"""


def test_a_move_made_under_a_dialog_is_announced_and_a_new_language_empties_the_log(arrive):
    player = arrive().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    player.press("Settings")
    tab = player.new_tab()
    tab.goto(player.page.url)
    tab.click('[data-move="c1"]')
    log = player.page.locator("dialog[open] [role=log]")  # all else is inert
    expect(log).to_contain_text("takes 1 green apple")
    player.page.get_by_label("Русский").click()
    expect(log).to_be_empty()
    player.page.keyboard.press("Escape")
    player.play(player.legal()[0])
    expect(player.page.locator("body > [role=log]")).to_contain_text("Игрок B")


def test_touching_a_card_in_a_lesson_leaves_the_instruction(arrive):
    player = arrive(size=PHONE, has_touch=True).visit("learn/duet")
    while not player.page.locator(".held.legal").count():
        words = player.prompt.inner_text()
        player.button("Next").press("Enter")
        expect(player.prompt).not_to_have_text(words)
    instruction = player.prompt.inner_text()
    player.page.locator(".held.legal").first.tap()
    expect(player.prompt).to_contain_text("Tap it again")
    assert instruction in player.prompt.inner_text()


@pytest.mark.parametrize("action", ["Copy", "Send"])
def test_text_that_the_browser_will_not_pass_on_is_left_selected(arrive, action):
    player = arrive()
    player.page.add_init_script(
        """const refuse = () => Promise.reject(new DOMException('', 'NotAllowedError'));
        navigator.share = navigator.clipboard.writeText = refuse;
        document.execCommand = () => false;"""
    )
    player.open_table(game="apples", partner="friend").dialog("Invite a friend")
    player.press(action)
    expect(player.notice).to_contain_text("by hand")
    selected = "(field) => field.value.slice(field.selectionStart, field.selectionEnd)"
    assert "#/join/" in player.page.locator(".link:focus").evaluate(selected)


def test_no_field_hears_the_enter_that_confirms_a_word_in_an_input_method(arrive):
    heard = (
        arrive()
        .visit("analysis")
        .page.evaluate(
            """() => {
              const field = document.querySelector('input[type=text]'), heard = [];
              field.addEventListener('keydown', ({ code }) => heard.push(code));
              for (const key of [
                { code: 'in Chrome', isComposing: true },
                { code: 'in Safari', keyCode: 229 },
                { code: 'plain', keyCode: 13 },
              ]) field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ...key }));
              return heard;
            }"""
        )
    )
    assert heard == ["plain"]


def test_hebrew_names_keep_their_places_in_a_sentence_and_a_score(arrive):
    names = {"A": "דנה", "B": "יוסי"}
    player = arrive().open_table(
        game="apples", partner="local", names=names, series={"points": 5}, seed=1
    )
    player.press("More")
    player.press("Resign")
    player.dialog("Resign?")
    player.press("Resign")
    series = player.page.locator(".series")
    assert series.evaluate(_LEFT_OF, names["A"]) < series.evaluate(_LEFT_OF, names["B"])
    why = player.page.locator(".why")
    first, second = re.findall("[א-ת]+", why.inner_text())
    assert f"\u2068{first}\u2069" in why.inner_text()
    assert why.evaluate(_LEFT_OF, first) < why.evaluate(_LEFT_OF, second)


def test_the_safe_answer_is_prominent_and_no_run_of_taps_gives_the_other(arrive):
    player = arrive(size=PHONE, has_touch=True)
    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    player.control("d1").tap()
    player.dialog("That is too many apples")
    expect(player.page.locator("dialog .primary")).to_have_text("Choose another")
    box = player.button("Take it anyway").bounding_box()
    player.page.keyboard.press("Escape")

    # A finger drums on the place where the risky answer will appear, while the question opens.
    player.page.evaluate("import('./js/lib/storage.js').then((s) => { s.settings.pace = 0.3; })")
    touch = player.context.new_cdp_session(player.page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    player.page.evaluate("addEventListener('touchend', () => { window.taps = -~window.taps; })")
    player.page.clock.install()
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000") + 60)
    player.control("d1").press("Enter")
    player.dialog("That is too many apples")
    now = time.time()
    for tap in range(5):
        for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": points, "timestamp": now + tap * 0.3}
            touch.send("Input.dispatchTouchEvent", event)
        player.page.clock.run_for(200)
    expect(player.button("Take it anyway")).to_be_enabled()
    assert (player.page.evaluate("taps"), player.view()["events"]) == (5, [])


def test_the_board_editor_names_only_the_cause_and_starts_afresh_with_no_name(arrive):
    player = arrive().visit("board")
    name = player.page.get_by_label("The board's name")
    name.fill("Mine")
    player.press("Gentle")
    expect(name).not_to_have_value("Mine")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": b'{"tiles": 3}'}
    player.page.set_input_files("[type=file]", file)
    assert not player.notice.inner_text().lower().startswith("board")
