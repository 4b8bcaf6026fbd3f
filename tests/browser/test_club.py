"""A club room, from opening it to closing it, as a teacher and two children see it."""

import openpyxl
from playwright.sync_api import expect

from tests.browser.floor import breaches, looks_right
from tests.browser.player import NARROW, SMALL_PHONE
from tests.browser.test_everyone import WCAG

JOIN = """async ([room, name]) => {
  const headers = { 'x-device': crypto.randomUUID(), 'content-type': 'application/json' };
  const usual = { method: 'POST', headers, credentials: 'omit' };
  const post = (path, body) =>
    fetch(`api/${path}`, { ...usual, body: JSON.stringify(body) })
      .then((answer) => answer.json());
  const { secret, player } = await post('device/any', {});
  Object.assign(headers, { 'x-device': secret, 'x-player': player });
  await post(`rooms/${room}/join`, { name });
}"""


def type_in(player, label, text):
    field = player.page.get_by_label(label, exact=True).last
    field.fill(text)
    field.press("Enter")


def test_a_lesson_from_the_door_to_the_spreadsheet(arrive):
    host, ann = arrive().visit("real-table"), arrive(size=SMALL_PHONE).visit("club")
    for label in ("Club room", "22 Apples", "Open a room"):
        host.press(label)
    type_in(ann, "The number on the wall", host.page.locator(".club-code").inner_text())
    type_in(ann, "Your first name", "Ann")
    expect(ann.page.locator("main [role=status]")).to_contain_text("Ann, you’re in")
    room = host.table_id
    olya = arrive(size=NARROW, locale="uk-UA", color_scheme="dark").visit(f"room/{room}")
    type_in(olya, "Як вас звати?", "ann")
    expect(olya.notice).to_contain_text("тут уже є")
    type_in(olya, "Як вас звати?", "Оля")
    expect(olya.page.locator("main [role=status]")).to_contain_text("Оля")
    looks_right(olya, WCAG)

    host.press("Start round 1")
    first = ann.legal()
    expect(olya.page.locator(".stage")).to_contain_text("Ann")
    expect(ann.button("Undo").or_(ann.button("Hint"))).to_have_count(0)
    ann.page.reload()
    assert ann.legal() == first
    ann.play(first[0])
    looks_right(host, WCAG)
    host.press("Screen for the wall")
    expect(host.page.locator("figure .token")).to_have_count(23)
    looks_right(host, WCAG)
    host.page.set_viewport_size(NARROW)
    assert breaches(host.page) == []
    host.press("Back to the room")

    host.press("1.1 Ann — Оля")
    before = olya.page.url
    host.press("Ann wins")
    expect(olya.page).not_to_have_url(before)
    olya.page.wait_for_selector("body:not(.loading)")
    assert olya.legal() == first  # by itself, the same deal from the other side
    host.press("Оля")
    host.page.get_by_label("Sits out").click()
    expect(olya.button("Повернутися до гри")).to_be_visible()
    ann.play_out()
    ann.press("Next")
    expect(ann.page.locator("h2").last).to_contain_text("All games are played")

    host.press("Close the room")
    with host.page.expect_download() as download:
        host.press("Download the results")
    with download.value.path().open("rb") as file:
        assert [row[1] for row in openpyxl.load_workbook(file).active.values][1:] == ["Ann", "Оля"]
    host.press("Close the room")
    expect(ann.notice).to_have_text("This room has been closed.")


def test_a_wall_of_long_orchards_fits_a_projector(arrive):
    host = arrive(size={"width": 1280, "height": 720}).visit()
    room = host.ask("POST rooms", game="apples", options={"long": True})["id"]
    for number in range(11):
        host.page.evaluate(JOIN, [room, f"Pupil {number}"])
    host.ask(f"POST rooms/{room}/rounds", round=1)
    host.visit(f"wall/{room}").page.wait_for_selector("figure .token")
    expect(host.page.locator("tbody tr")).to_have_count(10)
    expect(host.page.locator("figure").last).to_be_in_viewport(ratio=1, timeout=5000)


def test_the_duets_wall_shows_the_path_and_takes_a_score_from_paper(arrive):
    host = arrive(size=SMALL_PHONE).visit("club/duet")
    host.press("Open a room")
    host.unfold("Add someone with no device")
    for name in ("Pat", "Quin"):
        type_in(host, "Name", name)
        expect(host.button(name)).to_be_visible()
    host.ask(f"POST rooms/{host.table_id}/join", name="Ann")
    host.press("Start round 1")
    host.press("2. Ann + Medium bot")
    expect(host.page.locator("dialog")).to_contain_text("still being played")
    host.press("Close")
    host.press("1. Pat + Quin · on paper")
    type_in(host, "The pair’s score (0 for a loss)", "17")
    host.press("Screen for the wall")
    expect(host.page.locator(".club-wall tbody tr").first).to_have_text("1Pat17")
    expect(host.page.locator("figure .path")).to_have_count(1)
    looks_right(host, WCAG)
