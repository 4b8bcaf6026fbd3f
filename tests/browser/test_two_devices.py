"""Two people, each in a browser context of their own."""

import json
import re
import socket
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from foxapple.games import read_record
from tests.browser.games import LAST_TAKE, apples, before, full_duet
from tests.browser.player import PHONE
from tests.servers import Server

HOSTILE = "<img src=x onerror=f()>"


def link_of(player):
    return player.page.locator("dialog .link").input_value()


def seat_two(arrive, guest_name="Bo", url=None, **request):
    host = arrive(url).named("Ann").open_table(partner="friend", **request)
    guest = arrive(url, size=PHONE)
    guest.page.goto(link_of(host))
    guest.page.get_by_label("Your name").fill(guest_name)
    guest.press("Join")
    guest.page.wait_for_selector(".stage")
    expect(host.page.locator("dialog")).to_be_hidden()
    return host, guest


def test_an_invitation_seats_one_person_once_and_only_by_the_button(arrive):
    host = arrive().visit()
    host.from_menu("apples", "Play as two", "Play with a friend")
    host.press("Continue")  # no name is needed
    expect(host.page.locator("dialog")).to_contain_text("opens only on this computer")
    expect(host.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    old = link_of(host)
    host.press("New link")
    expect(host.page.locator("dialog .link")).not_to_have_value(old)
    link = link_of(host)

    guest = arrive()
    guest.page.goto(old)
    expect(guest.page.locator("main")).to_contain_text("This invite is not valid")
    assert guest.page.get_by_label("Your name").count() == 0
    guest.page.goto(link)
    guest.page.reload()
    expect(guest.button("Join")).to_be_visible()
    assert host.view()["status"] == "waiting" and not host.view()["legal"]
    guest.press("Join")
    expect(host.page.locator(".presence")).to_have_text("here")

    late = arrive()
    late.page.goto(link)
    expect(late.page.locator("main")).to_contain_text("already taken")
    expect(late.button("I have played here before")).to_be_visible()
    guest.page.close()
    expect(host.page.locator(".presence")).to_have_text("away")


def test_moves_phrases_undo_and_a_rematch_cross_between_devices(arrive):
    host, guest = seat_two(arrive, HOSTILE, game="apples", record=apples(LAST_TAKE))
    expect(host.page.locator(".far .name")).to_have_text(HOSTILE)
    expect(host.page).to_have_title(re.compile("Your turn"))
    assert "Your turn" not in guest.page.title()
    assert host.button("Hint").count() == 0

    host.play("c1")
    expect(guest.page).to_have_title(re.compile("Your turn"))
    host.page.set_viewport_size(PHONE)
    orchards = [each.page.locator(".field-box") for each in (host, guest)]
    guest.press("Say")
    still = [each.bounding_box() for each in orchards]
    guest.press("Well played!")
    expect(host.page.locator(".bubble")).to_have_text("Well played!")
    expect(guest.page.locator(".bubble")).to_contain_text("Well played!")
    assert [each.bounding_box() for each in orchards] == still

    host.press("Undo")
    expect(guest.prompt).to_contain_text(
        re.compile("Ann asks to take a move back. This goes: .*c1")
    )
    guest.press("Agree")
    host.play("b1")
    host.dialog("You win!")
    guest.dialog("Ann wins")

    first = host.page.url
    guest.press("Play again")
    host.press("Agree")
    expect(host.page).not_to_have_url(first)
    expect(guest.page).to_have_url(host.page.url)
    assert guest.legal(), "the start alternates"


def test_a_greeting_that_outruns_the_news_of_a_new_friend_is_shown(arrive):
    host, guest, held = arrive().named("Ann"), arrive().named("Bo"), []
    table = host.open_table(game="apples", partner="friend").table_id
    host.page.route("**/talk", lambda route: held.append(route))
    invite = host.ask(f"POST tables/{table}/invite")["invite"]
    with host.page.expect_request("**/talk"):
        guest.ask(f"POST tables/{table}/join", invite=invite)
    friend = guest.ask("GET inbox")["friends"][0]["id"]
    guest.ask(f"POST friends/{friend}/talk", phrase="hello", key="first")
    host.page.unroute("**/talk")
    expect(host.page.locator(".bubble")).to_have_text("Hello!")


def test_hints_go_to_one_seat_once_both_agree(arrive):
    host, guest = seat_two(arrive, game="apples", first="B")
    host.press("More")
    host.page.get_by_role("radio", name="Bo", exact=True).click()
    expect(guest.prompt).to_have_text("Ann suggests hints for: Bo.")
    guest.press("Agree")
    guest.press("Hint")
    expect(guest.page.locator(".square.marked")).to_have_count(1)
    expect(host.page.locator(".banner")).to_contain_text("With help")
    assert host.button("Hint").count() == 0


def test_between_rounds_they_agree_on_the_forest_and_both_get_ready(arrive):
    record = before(full_duet(), "forest")
    players = dict(zip("AB", seat_two(arrive, game="duet", record=record), strict=True))
    seat = read_record(record).state.to_act[0]
    leader, partner = players.pop(seat), *players.values()
    partner.press("Tile by Ann?")
    expect(leader.page.locator(".bubble")).to_have_text("Tile by Ann?")
    leader.page.reload()
    expect(leader.page.locator(".bubble")).to_have_text("Tile by Ann?")
    expect(leader.page.locator(".choice.marked")).to_have_attribute("data-move", f"{seat} forest A")
    expect(leader.page.locator(".space .proposed")).to_have_count(1)
    leader.play(f"{seat} forest A")
    leader.press("Next round")
    expect(leader.prompt).to_contain_text("when both are ready")
    assert leader.page.locator(".held").count() == 0
    partner.press("Next round")
    expect(leader.page.locator(".held")).to_have_count(11)

    partner.press("Say")
    expect(partner.page.locator("dialog")).to_contain_text("No talk during a round")
    partner.press("Oops!")
    expect(partner.page.locator("dialog")).to_be_hidden()
    friend = leader.ask("GET inbox")["friends"][0]
    assert leader.ask(f"GET friends/{friend['id']}/talk")["messages"] == []
    partner.press("More")
    partner.press("Give up")
    partner.press("Give up")
    leader.press("Agree")
    partner.dialog("Not this time")
    expect(leader.page.locator("dialog .ending .chat")).to_contain_text("Oops!")


def test_cards_that_a_seat_cannot_see_change_nothing_in_its_page(arrive):
    record = full_duet() | {"first": "A", "moves": []}
    cards = record["deals"][0]
    swapped = [*cards[:11], *cards[23:], *cards[18:23], *cards[11:18]]
    pages = []
    for deals in (record["deals"], [swapped, *record["deals"][:0:-1]]):
        host, _ = seat_two(arrive, game="duet", record=record | {"deals": deals})
        watcher = arrive()
        pushed = []
        for player in (host, watcher):
            player.page.on("websocket", lambda s, to=pushed: s.on("framereceived", to.append))
        watcher.visit(f"table/{host.table_id}")
        host.visit(f"table/{host.table_id}")
        expect(host.page.locator(".presence.here")).to_have_count(1)
        expect(watcher.page.locator(".presence.here")).to_have_count(2)
        pages.append([player.page.locator("main").aria_snapshot() for player in (host, watcher)])
        assert watcher.page.locator(".held").count() == 0
        named = set(re.findall(r'"([DRS]\d+)"', "".join(pushed)))
        assert named == {*cards[:11], cards[22]}
        host.press("More")
        assert host.button("Export the record").count() == 0
    assert pages[0] == pages[1]


def test_one_seat_in_two_tabs_makes_one_move_and_both_show_it(arrive):
    host, guest = seat_two(arrive, game="apples")
    tabs = [host.page, host.new_tab()]
    tabs[1].goto(host.page.url)
    held = []
    for tab, move in zip(tabs, host.legal(), strict=False):
        tab.route("**/moves", lambda route: held.append(route))
        with tab.expect_request("**/moves"):
            tab.click(f'.legal[data-move="{move}"]')
    while len(held) < 2:
        tabs[1].wait_for_timeout(20)
    for route in held:
        route.continue_()
    guest.legal()
    (take,) = guest.view()["events"]
    for tab in tabs:
        expect(tab.locator(f'[data-move="{take["square"]}"]')).to_have_accessible_name(
            f"{take['square']}, the picker"
        )
    refused = [route.request.response().status == 409 for route in held]
    assert sorted(refused) == [False, True]
    expect(held[refused.index(True)].request.frame.page.get_by_role("alert")).to_be_visible()


def test_both_seats_go_on_after_a_restart_before_the_dogs_move(arrive, server):
    host, guest = seat_two(arrive, game="apples", options={"dog": True})
    guest.play(guest.legal()[0])
    host.play(host.legal()[0])
    server.restart()
    host.play(host.legal()[0])
    assert guest.legal() == guest.view()["legal"]
    assert host.view()["position"] == guest.view()["position"]


def test_a_programs_token_opens_its_table_but_takes_no_partners_seat(arrive):
    player, guest = arrive().visit(), arrive()
    setup = {"game": "duet", "partner": "friend"}
    table = player.context.request.post(f"{player.url}/api/tables", data=setup).json()
    seat = f"seat/{table['id']}/{table['token']}"
    guest.page.goto(link_of(player.visit(seat)))
    guest.press("Join")
    assert player.legal()
    assert player.table_id == table["id"], "the token has left the address"
    expect(guest.visit(seat).notice).to_contain_text("already have the other seat")
    assert guest.view()["seat"] == "B"


def test_an_open_game_follows_a_database_that_is_restored(arrive, tmp_path):
    with Server(tmp_path) as server:
        player = arrive(server.url).open_table(game="apples", partner="local", seed=1)
        opening, file = player.legal(), tmp_path / "games.db"
        with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as copy:
            live.backup(copy)
            for _ in range(2):
                player.play(player.legal()[0])
            server.kill()
            copy.backup(live)
        server.start()
        expect(player.page.locator(".token")).to_have_count(24)
        assert player.legal() == opening
        player.play(opening[0])


@pytest.fixture
def home_server(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Server(tmp_path, "--public-url", f"http://home.test:{port}")
    server.port = port
    with server:
        yield f"http://home.test:{port}"


def test_a_link_is_copied_on_a_plain_http_address(arrive, home_server):
    host = arrive(home_server).open_table(game="apples", partner="friend")
    assert not host.page.evaluate("isSecureContext || 'clipboard' in navigator")
    link = link_of(host)
    assert link.startswith(home_server)
    host.press("Copy")
    expect(host.button("Copied")).to_be_visible()
    host.visit("profile")
    name = host.page.get_by_label("Your name")
    name.evaluate("(field) => field.removeAttribute('maxlength')")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(link)


def test_games_resume_after_the_port_changes(arrive, tmp_path):
    with Server(tmp_path) as server:
        player = arrive(server.url).open_table(game="duet", partner="easy")
        hand = player.legal()
        player.url = server.restart(port=0).url
        player.visit().page.get_by_role("link", name="Go on playing").click()
        assert player.legal() == hand
        assert json.loads(player.page.evaluate("localStorage['foxapple.visitor']"))
