"""The public routes, as a stranger's script meets them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from foxapple.games import read_record
from tests.tables.playing import eventually, game_reaching
from tests.web.clients import Seat, ok, refusal

EXAMPLE = Path(__file__).parents[2] / "examples" / "http_bot.py"


@pytest.mark.parametrize(
    ("game", "options"), [("apples", {"DOG": True, "long": True}), ("duet", {"rules": "Full"})]
)
def test_two_scripts_play_a_whole_game(api, game, options):
    seats, version = api.create(game=game, options=options, partner="friend"), 0
    while not (views := [seat.view() for seat in seats])[0]["result"]:
        seat, view = next(pair for pair in zip(seats, views, strict=True) if pair[1]["legal"])
        assert view["version"] > version
        version = view["version"]
        assert ok(seat.move(view["legal"][-1].lower(), version)) == seat.view()
    record = read_record(seats[0].get("/record").content)
    assert record.state.to_json()["result"] == views[1]["result"]
    assert refusal(seats[0].move(record.moves[-1])) == (422, "error.move.over")


def test_each_refusal_has_its_status(api):
    a, b = api.create(game="duet", partner="friend")
    move, version = a.view()["legal"][0], a.view()["version"]
    spectator, stranger = Seat(api, a.id), Seat(api, a.id, "0" * 40)
    assert refusal(spectator.move(move, version)) == (401, "error.table.token")
    assert refusal(stranger.get()) == (401, "error.table.token")
    assert api.get(a.path, headers={"Authorization": a.token}).status_code == 401
    assert refusal(b.move(move)) == (403, "error.move.turn")
    assert refusal(a.move(move, version - 1)) == (409, "error.table.stale")
    assert refusal(a.move(f"A {b.view()['hand'][0]}")) == (422, "error.duet.not-held")
    assert refusal(a.move("c3")) == (422, "error.duet.move")
    assert refusal(a.post("/moves", move=move)) == (422, "error.field.missing")
    assert refusal(a.post("/moves", move=move, version=True)) == (422, "error.http.field")
    assert refusal(a.get("/record")) == (403, "error.table.secret")
    assert refusal(a.post("/join", invite="used")) == (403, "error.table.taken")
    assert refusal(Seat(api, "%00").get()) == (404, "error.table.missing")
    assert refusal(api.post("/api/tables", json={})) == (422, "error.field.missing")
    assert refusal(api.post("/api/tables", json=[])) == (422, "error.http.body")
    assert refusal(a.get("/moves")) == (405, "error.http.method")
    assert a.view()["version"] == version


def test_looking_at_an_invite_does_not_take_the_seat(api):
    host = ok(api.post("/api/tables", json={"game": "duet", "partner": "friend"}))
    table = Seat(api, host["id"])
    assert table.get(f"/join?invite={host['invite']}").status_code == 405
    view = table.view()
    assert (
        view["status"] == "waiting"
        and view["decree"]
        and view["legal"] == []
        and "hand" not in view
    )
    assert ok(table.post("/join", invite=host["invite"]))["seat"] == "B"


def test_a_bots_gift_does_not_make_the_persons_version_stale(api):
    record, at = game_reaching(lambda state: state.phase == "give", rules="full")
    (seat,) = api.create(record=record.to_json(), at=at, partner="easy")
    eventually(lambda: seat.view()["version"] == 2)
    assert ok(seat.move(version=1))["version"] == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_needs_no_content_type(api, encoding):
    body = '{"game": "apples", "names": {"A": "Оля"}, "unknown": 1, "data": 1}'.encode(encoding)
    assert Seat(api, ok(api.post("/api/tables", content=body))["id"]).view()["names"]["A"] == "Оля"


def test_hundreds_of_tables_in_a_row_meet_no_limit(api):
    assert len({api.create(game="apples")[0].id for _ in range(200)}) == 200


def test_the_example_bot_plays_with_our_bot_and_takes_an_invite(api):
    run = [sys.executable, EXAMPLE]
    alone = subprocess.run([*run, api.server.url, "duet"], capture_output=True, check=True)
    assert json.loads(alone.stdout)["reason"] in ("gems", "forest", "time")

    host = ok(api.post("/api/tables", json={"game": "apples", "partner": "friend"}))
    seat = Seat(api, host["id"], host["token"])
    link = f"{api.server.url}/#/join/{host['id']}/{host['invite']}"
    with subprocess.Popen([*run, link], stdout=subprocess.PIPE) as guest:
        eventually(lambda: seat.view()["status"] == "playing")
        while not eventually(lambda: (v := seat.view())["to_act"] != ["B"] and v)["result"]:
            ok(seat.move())
        assert json.loads(guest.stdout.read()) == seat.view()["result"]


@pytest.mark.parametrize(
    ("extra", "meant"),
    [
        ({"level": 3}, "level"),
        ({"points": 5}, "series"),
        ({"bot": "expert"}, "partner"),
        ({"option": {"level": 3}}, "options"),
        ({"Partner": "friend"}, "partner"),
    ],
)
def test_a_near_miss_is_refused_with_what_was_meant(api, extra, meant):
    answer = api.post("/api/tables", json={"game": "duet"} | extra)
    assert answer.status_code == 422 and answer.json()["error"]["params"]["meant"] == meant
