"""A child who cannot read, and what gives a game its character: voice, sound and the rivals."""

import json
import re

import pytest
from playwright.sync_api import expect

from foxapple.page import FOLDER
from tests.browser.floor import breaches
from tests.browser.games import LAST_TAKE, apples
from tests.browser.player import SMALL_PHONE

_JOURNEY = FOLDER.parent / "apples" / "journey.json"
_DEVICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.assign(speechSynthesis, {
  getVoices: () => [
    { lang: 'uk-UA', localService: false },
    { lang: 'ru_RU', localService: true },
    { lang: 'en-US', localService: true },
  ],
  speak(words) { if (words.text) said.push(words.text); words.onend(); },
});
window.heard = { notes: 0, vibrations: 0 };
navigator.audioSession = {};
navigator.vibrate = () => heard.vibrations++;
const { start } = AudioScheduledSourceNode.prototype;
OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };
"""
_ONE_SHORT = LAST_TAKE.replace("6,11", "6,8")
"""A fills the green basket with b1, and overflows the red one with d1."""


@pytest.fixture
def phone(arrive):
    """A phone with English and Russian voices, which notes what it says and plays."""

    def take(child=True, pace=0, **context):
        settings = {"child": child}
        player = arrive(size=SMALL_PHONE, has_touch=True, pace=pace, settings=settings, **context)
        player.page.add_init_script(_DEVICE)
        return player

    return take


def said(player):
    return player.page.evaluate("said.splice(0)")


def test_a_child_looks_is_warned_counts_and_wins_by_picture_and_voice(phone):
    player = phone().open_table(game="apples", partner="local", record=apples(LAST_TAKE))
    page, basket = player.page, player.page.locator(".near .basket")
    expect(page.locator(".cue .pointing")).to_be_visible()
    assert said(player) == [player.prompt.inner_text()]
    assert page.locator(".tool:visible").all_inner_texts() == ["Undo", "Rules"]
    assert [basket.first.locator(part).count() for part in (".hollow", ".apple")] == [11, 6]

    player.control("d1").tap()
    expect(basket.locator(".spill .coming")).to_have_count(5)
    assert said(player) == ["5 red apples: too many! Find another."]
    player.control("d1").tap()
    expect(page.locator("dialog .spill .coming")).to_have_count(5)
    assert said(player) == page.locator("dialog h2, .sheet-body > p").all_inner_texts()
    page.locator("dialog .primary:has(.icon)").tap()

    player.control("b1").tap()
    expect(basket.locator(".lining .coming")).to_have_count(5)
    assert (player.view()["events"], breaches(page)) == ([], [])
    said(player)
    player.control("b1").tap()
    player.dialog("Player A wins")
    why = page.inner_text(".why")
    assert said(player) == ["7", "8", "9", "10", "11", "Player A wins", why]
    page.tap(".why")
    assert said(player) == [why]
    assert page.locator("dialog .button:visible:not(:has(.icon))").count() == 0
    expect(player.button("Review")).to_be_hidden()


@pytest.mark.parametrize(
    ("child", "locale", "speaks"),
    [(True, "ru-RU", True), (True, "uk-UA", False), (False, "en-GB", False)],
)
def test_only_a_child_is_spoken_to_and_never_by_a_voice_from_the_network(
    phone, child, locale, speaks
):
    player = phone(child, locale=locale).visit("stage/apples/frog")
    player.page.tap(".stage-card > p")
    story = player.page.inner_text(".stage-card > p")
    assert said(player)[-1:] == [story] * speaks
    assert ("тво" in story) == child


def test_a_hint_is_not_read_out_to_the_partner_at_one_screen(phone):
    player = phone().open_table(game="duet", partner="local", hints_for=["A", "B"], seed=1)
    player.lift(".curtain button")
    player.legal()
    assert said(player)
    hint = {"move": player.legal()[0], "moves": {}, "reason": {"key": "page.thinking"}}
    player.page.route("**/hint", lambda route: route.fulfill(json=hint))
    player.press("Hint")
    expect(player.page.locator("#live")).to_contain_text("Try this")
    assert said(player) == []


def test_a_token_that_spills_is_set_apart_only_for_a_player_with_help(arrive):
    player = arrive().open_table(game="apples", partner="easy", record=apples(LAST_TAKE))
    fill = "(ring) => getComputedStyle(ring).fill"
    rings = [player.control(square).locator(".ring") for square in ("b1", "d1")]
    assert len({ring.evaluate(fill) for ring in rings}) == 2
    player.control("b1").hover()
    expect(player.page.locator(".near .coming")).to_have_count(5)
    player.open_table(game="apples", partner="local", record=apples(LAST_TAKE), hints_for=[])
    assert len({ring.evaluate(fill) for ring in rings}) == 1


def test_sound_is_on_from_the_first_tap_until_it_is_switched_off(phone):
    player = phone(child=False).open_table(game="apples", partner="local", seed=1)
    player.play(player.legal()[0])
    player.legal()
    assert min(player.page.evaluate("heard").values()) > 0
    assert player.page.evaluate("navigator.audioSession.type") == "ambient"
    player.press("Sound")
    player.page.reload()
    expect(player.button("Sound")).to_have_attribute("aria-pressed", "false")
    player.play(player.legal()[0])
    player.legal()
    assert player.page.evaluate("heard") == {"notes": 0, "vibrations": 0}


def test_a_rival_answers_what_happened_with_its_own_face_and_words(phone):
    player = phone(pace=0.1).open_table(game="apples", partner="frog", record=apples(_ONE_SHORT))
    face, log = player.page.locator(".far .bot"), player.page.locator("#live")
    expect(face).to_have_attribute("src", re.compile("/frog.svg$"))
    expect(log).to_contain_text("Frog: Ribbit! Hop to it!")
    player.control("b1").click()
    expect(face).to_have_attribute("src", re.compile("/frog-worried.svg$"))
    expect(log).to_contain_text("Frog: Croak! When did you fill that?")
    assert "Croak! When did you fill that?" in said(player)


def test_every_face_has_both_expressions():
    faces = {
        FOLDER / f"{stage['picture']}.svg" for stage in json.loads(_JOURNEY.read_bytes())["stages"]
    }
    moods = [
        face.with_stem(f"{face.stem}-{mood}") for face in faces for mood in ("happy", "worried")
    ]
    assert len({file.read_text("utf-8") for file in (*faces, *moods)}) == 36


def test_the_tune_grows_with_the_gems_and_the_partner_speaks_of_what_both_saw(arrive):
    lengths, lines = (
        arrive()
        .visit()
        .page.evaluate(
            """async () => {
              const { renderer } = await import('./games/duet/renderer.js');
              const board = { spaces: { 1: '9' } };
              const gathering = (left) => renderer.frames(
                { board, gems: { 1: left } }, { kind: 'gem', space: 1 })[0].sound.length;
              const after = (left, kinds) => renderer.remark({
                round: 1, gems: { 1: left },
                events: kinds.split(' ').map((kind, n) => ({ kind, n })),
                get hand() { throw new Error('A remark must not depend on a hand'); },
              })?.text ?? null;
              return [[9, 6, 3, 1].map(gathering), [
                after(8, 'trick gem'), after(8, 'trick gem trick move'), after(9, 'trick off tile'),
                after(6, 'trick gem trick gem trick gem'), after(1, 'trick gem trick gem'),
              ]];
            }"""
        )
    )
    assert lengths == sorted(set(lengths))
    assert [line and line.split()[0] for line in lines] == ["A", None, "Oops,", "Three", "Only"]
