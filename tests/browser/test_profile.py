"""Two people who play every evening: a name, a friend, what waits, talk, and a second phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.floor import Display, breaches, looks_right
from tests.browser.games import LAST_TAKE, apples
from tests.browser.player import PHONE, SMALL_PHONE
from tests.browser.test_two_devices import link_of

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
HIDDEN = """(value) => {
  Object.defineProperty(document, 'hidden', { value, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}"""


def sound(player):
    """The screen passes axe, and the floor at the smallest size with the largest words."""
    looks_right(player)
    display = Display(player.page)
    for size in ((320, 480, 200), (375, 553, 100)):
        display.set(*size)
        assert breaches(player.page) == []


@pytest.fixture
def pair(arrive):
    """Ann has invited Bo to 22 Apples, each has been asked for a name, and both are seated."""
    ann, bo = arrive(size=SMALL_PHONE).visit(), arrive(size=SMALL_PHONE)
    ann.from_menu("apples", "Play as two", "Play with a friend")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.choose("Hare")
    ann.press("Continue")
    bo.page.goto(ann.page.locator("dialog .link").input_value())
    bo.page.get_by_label("Your name").fill("<i>Bo")
    expect(bo.button("Join")).to_be_in_viewport(ratio=1)
    bo.press("Join")
    expect(bo.page.locator(".plate[data-seat=A] img")).to_have_attribute("src", re.compile("hare"))
    expect(ann.page.locator("dialog[open]")).to_have_count(0)
    return ann, bo


def resign(player):
    player.press("More")
    player.press("Resign")
    player.dialog("Resign?")
    player.press("Resign")
    player.page.wait_for_selector("dialog .ending")


def test_the_next_game_is_one_tap_and_waits_on_whichever_screen(pair):
    ann, bo = pair
    resign(bo)
    finished = bo.table_id
    bo.visit("rules/apples")
    ann.visit().press("The Duet: invite <i>Bo")
    expect(ann.prompt).to_contain_text("<i>Bo has not joined yet")
    bo.press("Home. Waiting for you: 1")
    expect(bo.page.locator("main section").first).to_contain_text("Ann invites you to play")
    sound(bo)
    bo.press("No, thanks")
    expect(ann.prompt).to_have_text("<i>Bo says no to this game.")

    bo.page.get_by_text("Your score and games").click()
    expect(bo.page.locator(".versus")).to_contain_text("YouWins: 0 of 1AnnWins: 1 of 1")
    ann.named("W" * 40)
    expect(bo.page.locator(".versus")).to_contain_text("W" * 40)
    expect(bo.page.locator(".games li").first).to_contain_text("W" * 40)
    sound(bo)
    ann.visit("new/apples").unfold()
    for label in ("A friend", "Winnable for the other", "The other"):
        ann.choose(label)
    ann.visit().press("22 Apples: invite <i>Bo")
    expect(ann.prompt).to_contain_text("with best play, <i>Bo wins")
    bo.press(f"22 Apples: invite {'W' * 40}")  # the two invitations cross, and make one game
    expect(bo.prompt).to_contain_text("suggests hints for: <i>Bo")

    ann.visit().page.get_by_text("Your score and games").click()
    ann.press("Remove this friend")
    ann.press("Remove")
    expect(bo.prompt).to_contain_text("called off")
    expect(ann.page.locator(".covers")).to_be_visible()
    expect(ann.page.locator(".friends, .inbox")).to_have_count(0)
    expect(bo.visit(f"table/{finished}").button("Review")).to_be_visible()
    assert bo.button("Say").count() + bo.button("Play again").count() == 0


def test_words_stay_text_and_with_their_friend_until_they_are_seen(pair, arrive):
    ann, bo = pair
    table, cy = bo.table_id, arrive()
    words = bo.page.get_by_label("Your own words")
    bo.press("Say")
    words.fill("<b>Again</b> tomorrow?")
    cy.page.goto(link_of(bo.open_table(game="apples", partner="friend")))
    cy.press("Join")
    bo.press("Say")
    expect(words).to_have_value("")

    ann.page.evaluate(HIDDEN, True)
    bo.visit(f"table/{table}").page.reload()
    bo.press("Say")
    words.press("Enter")
    expect(words).to_have_value("")
    expect(ann.button("New: 1")).to_be_visible()
    ann.page.evaluate(HIDDEN, False)
    expect(ann.page.locator(".bubble")).to_have_text("<b>Again</b> tomorrow?")
    expect(ann.button("Say")).to_be_visible()

    ann.visit()
    bo.press("Close")
    resign(bo)
    bo.press("Play again")
    bo.visit(f"table/{table}").press("Say")
    bo.press("Thank you!")
    expect(ann.page.locator(".inbox li")).to_contain_text(["Play again?", "New messages: 1"])
    ann.page.get_by_text("New messages: 1").click()
    expect(ann.page.locator(".chat li")).to_contain_text(["<b>Again</b>", "Thank you!"])
    sound(ann)
    expect(ann.visit().page.locator(".inbox li")).to_have_count(1)


def test_a_code_brings_a_player_to_a_new_phone_which_can_be_signed_out(pair, arrive):
    ann, bo = pair
    table = ann.table_id
    phone = arrive(size=PHONE).open_table(game="duet").visit("profile")
    ann.visit().press("Settings")
    ann.choose("Dark")
    ann.press("Close")
    ann.press("Profile")
    ann.press("Add a device")
    withdrawn = link_of(ann)
    ann.press("Withdraw")
    ann.press("Add a device")
    code = ann.page.locator(".code").inner_text()
    sound(ann)
    expect(bo.visit(withdrawn.split("#/")[1]).notice).to_contain_text("wrong, used or too old")
    bo.page.goto(link_of(ann))
    expect(bo.notice).to_contain_text("This is your friend!")
    phone.press("Enter a code")
    phone.page.get_by_label("The code").fill(code)
    phone.press("Continue")
    expect(phone.page.locator("main")).to_contain_text("(games: 1) becomes one player")
    sound(phone)
    phone.press("That’s me")
    expect(phone.page.locator(".friends")).to_contain_text("<i>Bo")
    expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert len(phone.ask("GET tables")["tables"]) == 2
    assert phone.visit(f"table/{table}").view()["seat"] == "A"
    second = phone.new_tab()
    second.goto(phone.url)
    expect(second.locator(".friends")).to_be_visible()

    ann.press("Close")
    sound(ann)
    ann.page.locator(".line", has_not_text="This one").get_by_text("Sign out").click()
    ann.press("Sign out")
    for tab in (phone.page, second):
        expect(tab.get_by_role("alert")).to_contain_text("signed out")
        expect(tab.locator(".stage, .friends, .games li")).to_have_count(0)
    assert phone.visit(f"table/{table}").view()["seat"] is None


def test_a_family_shares_a_tablet_and_each_has_their_own(arrive):
    tablet = arrive(size=SMALL_PHONE).visit()
    expect(tablet.page.locator(".people")).to_have_count(0)
    tablet.from_menu("apples", "Play as two", "Two on one screen")
    tablet.page.get_by_label("Your name").fill("Mum")
    tablet.press("Continue")
    tablet.dialog("Who else is playing?")
    sound(tablet)
    tablet.page.get_by_label("Name", exact=True).fill("Оля")
    tablet.choose("Frog")
    tablet.press("Continue")
    expect(tablet.page.locator(".plate .name")).to_have_text(["Оля", "Mum"])
    tablet.open_table(game="duet").visit().press("Settings")
    tablet.choose("Dark")
    tablet.press("Close")
    sound(tablet)

    games, html = tablet.page.locator("section:has(.fold) .games li"), tablet.page.locator("html")
    for name, count, theme in (("Оля", 1, "auto"), ("Mum", 2, "dark"), ("Оля", 1, "auto")):
        tablet.press(name)
        expect(tablet.button(name)).to_have_attribute("aria-pressed", "true")
        expect(games).to_have_count(count)
        expect(html).to_have_attribute("data-theme", theme)
    tablet.page.reload()
    expect(tablet.button("Оля")).to_have_attribute("aria-pressed", "true")

    code = tablet.ask("POST links", kind="device")["code"]
    expect(tablet.visit(f"link/{code}").page.locator("main")).to_contain_text("already the same")
    phone = arrive().named("Dad").visit(f"link/{code}")
    phone.press("Add as another player")
    expect(phone.page.locator(".people button")).to_contain_text(["Dad", "Оля"])
    tablet.visit("profile").press("Delete the profile")
    tablet.press("Delete everything")
    expect(games).to_have_count(2)
    assert tablet.notice.count() == 0
    expect(phone.notice).to_contain_text("signed out")


@pytest.mark.parametrize("way", ["passkey", "code"])
def test_a_cleared_browser_gets_everything_back(arrive, server, way):
    ann = arrive(f"http://localhost:{server.port}", size=SMALL_PHONE)
    browser = ann.context.new_cdp_session(ann.page)
    browser.send("WebAuthn.enable")
    browser.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    offer = ann.page.get_by_role("heading", name="Keep your progress safe")
    ann.named("Ann").open_table(game="apples", record=apples(LAST_TAKE))
    table = ann.table_id
    assert ann.visit() and offer.count() == 0
    ann.visit(f"table/{table}").play("b1")
    expect(ann.visit().button("Later")).to_be_visible()
    if way == "passkey":
        sound(ann)
        ann.press("Make a passkey")
        expect(offer).to_have_count(0)
    else:
        ann.press("Later")
        assert ann.visit() and offer.count() == 0
        ann.visit("profile").press("Get a recovery code")
        with ann.page.expect_download() as saved:
            ann.press("Save")
        code = re.search(r"(\d{4} ){5}\d{4}", saved.value.path().read_text("utf-8"))[0]
        sound(ann)
    ann.page.goto(f"{ann.url}/manifest.json")
    ann.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    ann.context.clear_cookies()
    ann.page.goto(ann.url)
    ann.press("I have played here before")
    if way == "passkey":
        ann.press("Use my passkey")
    else:
        ann.page.get_by_label("The code").fill(code)
        ann.press("Continue")
    ann.press("That’s me")
    expect(ann.page.locator(".games li")).to_contain_text("Ann")


def test_a_file_outlives_a_deleted_profile_and_a_broken_one_adds_nothing(arrive, tmp_path):
    ann = arrive().open_table(game="apples").visit("profile")
    ann.page.get_by_label("Your name").fill("Оля")
    with ann.page.expect_download() as saved:
        ann.press("Save a copy")
    ann.press("Delete the profile")
    ann.press("Delete everything")
    expect(ann.page.get_by_text("Games that you start are saved here")).to_be_visible()

    text, copy = saved.value.path().read_text("utf-8"), tmp_path / "copy.json"
    chooser = ann.page.get_by_label("Import a record")
    copy.write_text(text[:-20], "utf-8")
    chooser.set_input_files(copy)
    expect(ann.notice).to_contain_text("line 1")
    data = json.loads(text)
    lesson = {"kind": "lesson", "game": "apples", "topic": "basics"}
    data["results"] = [lesson | {"id": f"{number:090}"} for number in range(8000)]
    copy.write_text(json.dumps(data | {"games": [*data["games"], {}]}), "utf-8")
    chooser.set_input_files(copy)
    expect(ann.notice).to_contain_text("game 2")
    assert ann.ask("GET player/file")["results"] == []
    copy.write_text(json.dumps(data, indent=1, ensure_ascii=False), "utf-32", newline="\r\n")
    chooser.set_input_files(copy)
    expect(ann.notice).to_contain_text("New games: 1")
    expect(ann.page.locator(".games li")).to_contain_text("Оля")
    assert len(ann.ask("GET player/file")["results"]) == 8000


def test_where_notifications_cannot_work_it_says_what_would_make_them(arrive, server):
    iphone = arrive()
    iphone.context.add_init_script("navigator.standalone = false; delete window.PushManager")
    expect(iphone.visit("profile").page.locator("main")).to_contain_text("Add to Home Screen")
    plain = arrive()
    plain.context.add_init_script(
        "Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    expect(plain.visit("profile").page.locator("main")).to_contain_text("begins with https://")


def test_a_push_replaces_its_forerunner_opens_as_its_player_and_is_renewed(arrive):
    ann = arrive().named("Ann")
    bo = ann.ask("POST players", name="Bo")["id"]
    with ann.context.expect_event("serviceworker") as started:
        ann.page.evaluate("navigator.serviceWorker.register('sw.js?push').then(() => 1)")
    shown, renewal = started.value.evaluate(
        """async (content) => {
          let [shown, renewal] = [[], null];
          registration.getNotifications = async () => [...shown];
          registration.showNotification = async (title, options) =>
            shown.push({ title, ...options, close: () => shown.shift() });
          self.fetch = async (address, { body }) => (renewal = [address, JSON.parse(body)]);
          const fire = (type, fields) => new Promise((done) => {
            const waitUntil = (work) => work.then(done, done);
            dispatchEvent(Object.assign(new Event(type), { waitUntil }, fields));
          });
          for (const body of ['First', 'Second'])
            await fire('push', { data: { json: () => ({ ...content, body }) } });
          await fire('notificationclick', { notification: { data: shown[0].data, close() {} } });
          const newSubscription = { toJSON: () => ({ endpoint: 'new', keys: {} }) };
          await fire('pushsubscriptionchange',
            { oldSubscription: { endpoint: 'old' }, newSubscription });
          return [shown.map(({ body }) => body), renewal];
        }""",
        {"title": "22 Apples", "route": "profile", "tag": "table", "player": bo},
    )
    assert shown == ["Second"]
    assert renewal == ["api/push/renewal", {"old": "old", "endpoint": "new", "keys": {}}]
    expect(ann.page.get_by_label("Your name")).to_have_value("Bo")
