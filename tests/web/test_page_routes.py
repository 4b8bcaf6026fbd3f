"""The routes that only the page uses: files, devices, study and paper."""

import http.client

import pytest

from foxapple.play import seating
from foxapple.play.service import Tables
from foxapple.tables.setup import Setup
from foxapple.terminal import lobby
from tests.tables.playing import played
from tests.web.clients import Api, Seat, ok, refusal


def listed(api, **headers):
    return [entry["id"] for entry in ok(api.get("/api/tables", headers=headers))["tables"]]


def test_files_are_compressed_and_revalidated(api):
    page = api.get("/")
    assert page.headers["content-type"].startswith("text/html")
    assert page.headers["content-encoding"] == "gzip"
    assert api.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert api.get("/", headers={"Accept-Encoding": "identity"}).content == page.content
    words = ok(api.get("/locales/uk.json"))
    assert "error.table.stale" in words and not any(key.startswith("cli.") for key in words)


@pytest.mark.parametrize(
    "path", ["/../files.py", "/%2e%2e/%2e%2e/locales/en/game.json", "/art", "/locales/de.json"]
)
def test_nothing_but_the_pages_files_is_served(api, path):
    connection = http.client.HTTPConnection("127.0.0.1", api.server.port)
    connection.request("GET", path)
    assert connection.getresponse().status == 404
    connection.close()


def test_a_device_is_known_by_header_and_a_cookie_for_this_server_alone_brings_it_back(api):
    path = f"/api/device/{api('GET hello')['id']}"
    first = api.post(path)
    for part in (f"Path={path};", "HttpOnly", "SameSite=strict"):
        assert part in first.headers["set-cookie"]
    assert "cookie" not in api.build_request("POST", f"/api/device/{'0' * 20}").headers
    assert ok(api.post(path)) == ok(first)
    cookie = {"Cookie": f"foxapple_device={ok(first)['secret']}", "X-Player": ok(first)["player"]}
    assert refusal(api.get("/api/tables", headers=cookie)) == (401, "error.player.needed")
    id = api.greet()("POST tables", game="apples")["id"]
    with Api(api.server) as other:
        assert listed(other, **api.shown) == [id] and listed(other.greet()) == []
        assert refusal(other.get("/api/tables", headers={"X-Player": api.player}))[0] == 401


def test_the_cookie_of_earlier_releases_is_exchanged_for_the_new_one(api, browser):
    known = browser()
    old = {"Cookie": f"foxapple_visitor={known.shown['x-device']}"}
    answer = api.post("/api/device/id", headers=old)
    new, ended = answer.headers.get_list("set-cookie")
    assert ok(answer)["player"] == known.player and known.shown["x-device"] in new
    assert ended.startswith("foxapple_visitor=") and "Max-Age=0" in ended


def test_the_terminals_games_show_on_this_machine_but_not_through_a_proxy(browser, monkeypatch):
    one, two = browser(), browser()
    monkeypatch.setenv("FOXAPPLE_HOME", str(one.server.folder))
    with Tables() as terminal:
        typed = seating.create(terminal, lobby.sign_in(terminal), Setup("duet"))["id"]
        clicked = one("POST tables", game="duet")["id"]
        one("POST tables", game="duet", partner="friend")
        assert [each["id"] for each in lobby.saved_games(terminal)][:2] == [clicked, typed]
    assert listed(one)[1:] == [clicked, typed] and listed(two) == [typed]
    assert Seat(two, typed).view()["hand"] and "hand" not in Seat(two, clicked).view()
    assert listed(two, **{"X-Forwarded-For": "127.0.0.1"}) == []
    one(f"DELETE tables/{typed}")
    assert listed(two) == []


def test_a_rematch_a_hint_and_a_review(api, browser):
    ann = browser()
    seat = Seat(ann, ann("POST tables", game="apples", series={"games": 2})["id"])
    assert ok(seat.post("/hint"))["move"] in seat.view()["legal"]
    assert seat.ask("resign")["assisted"]
    following = Seat(ann, seat.ask("rematch")["next"])
    assert following.view()["series"]["score"] == {"A": 0, "B": 2}
    record = played("apples")
    verdicts = ok(api.create(record=str(record))[0].get("/review"))["verdicts"]
    assert tuple(verdict["move"] for verdict in verdicts) == record.moves


def test_study_needs_no_table(api):
    record = played("apples")
    early = record.undo(2)
    assert (
        ok(api.post("/api/study/hint", json={"record": str(early)}))["move"] in early.state.legal()
    )
    assert (
        refusal(api.post("/api/study/hint", json={"record": str(record)}))[1] == "error.move.over"
    )
    illegal = api.post("/api/study/steps", json={"record": early.to_json() | {"moves": ["z9"]}})
    assert illegal.status_code == 422 and "move 1" in illegal.json()["detail"]
    daily = ok(api.get("/api/games/apples/puzzles/daily?date=2027-01-04"))
    assert daily == ok(api.get(f"/api/games/apples/puzzles/{daily['grade']}/20270104"))
    assert refusal(api.get("/api/games/apples/puzzles/4/1")) == (422, "error.option.range")


def test_options_qr_codes_and_paper(api):
    checked = api.post("/api/options", json={"game": "Duet", "options": {"RULES": " full"}})
    assert ok(checked) == {"options": {"rules": "full", "level": 1}}
    assert set(ok(api.get("/api/games"))) == {"apples", "duet"}
    code = ok(api.post("/api/qr", json={"text": "fox"}))
    assert code["size"] == 21 + 8 and code["path"].startswith("M4 4h1v1h-1z")
    assert api.get("/api/print/duet-rules?lang=uk&paper=letter").content.startswith(b"%PDF-")
    assert refusal(api.get("/api/print/apples?faces=g2")) == (422, "error.apples.faces")
