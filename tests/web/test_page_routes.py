"""The routes that only the page uses: files, visitors, study and paper."""

import http.client

import pytest

from foxapple.tables import Setup, Tables, Visitor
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


def test_a_visitor_is_known_by_header_or_by_cookie(api):
    hello = api.get("/api/hello")
    assert "httponly" in hello.headers["set-cookie"].lower() and not ok(hello)["shared"]
    (seat,) = api.create(game="apples")
    ok(api.put("/api/preferences/set-up", json={"dog": True}))
    with Api(api.server) as other:
        assert listed(other) == [] and ok(other.get("/api/preferences/set-up")) is None
        assert refusal(other.delete(seat.path)) == (403, "error.http.visitor")
        other.headers["X-Visitor"] = ok(hello)["visitor"]
        assert ok(other.get("/api/preferences/set-up")) == {"dog": True}
        other.headers["X-Visitor"] = "someone else"
        assert seat.id not in listed(other)
        ok(Seat(other, seat.id, seat.token).post("/claim"))
        ok(api.delete(seat.path))
        assert seat.id in listed(other) and seat.id not in listed(api)


def test_the_terminals_games_show_on_this_machine_but_not_through_a_proxy(api, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", str(api.server.folder))
    ok(api.get("/api/hello"))
    with Tables() as terminal:
        typed, (clicked,) = (
            terminal.create(Setup("duet"), Visitor.terminal()),
            api.create(game="duet"),
        )
        assert terminal.games(Visitor.terminal())[0]["tokens"] == {"A": clicked.token}
    assert listed(api) == [clicked.id, typed.id]
    assert listed(api, **{"X-Forwarded-For": "127.0.0.1"}) == [clicked.id]
    ok(api.delete(f"/api/tables/{typed.id}"))


def test_a_rematch_a_hint_and_a_review(api):
    (seat,) = api.create(game="apples", first="A", series={"games": 2})
    assert ok(seat.post("/hint"))["move"] in seat.view()["legal"]
    assert ok(seat.post("/resign"))["assisted"]
    following = Seat(api, ok(seat.post("/rematch"))["next"], seat.token)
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
    daily = ok(api.get("/api/puzzles/daily?date=2027-01-04"))
    assert daily == ok(api.get(f"/api/puzzles/{daily['grade']}/20270104"))
    assert refusal(api.get("/api/puzzles/4/1")) == (422, "error.option.range")


def test_options_qr_codes_and_paper(api):
    checked = api.post("/api/options", json={"game": "Duet", "options": {"RULES": " full"}})
    assert ok(checked) == {"options": {"rules": "full", "level": 1}}
    assert set(ok(api.get("/api/games"))) == {"apples", "duet"}
    code = ok(api.post("/api/qr", json={"text": "fox"}))
    assert code["size"] == 21 + 8 and code["path"].startswith("M4 4h1v1h-1z")
    assert api.get("/api/print/duet-rules?lang=uk&paper=letter").content.startswith(b"%PDF-")
    assert refusal(api.get("/api/print/apples?faces=g2")) == (422, "error.apples.faces")
