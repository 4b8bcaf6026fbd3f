"""Pushes, presence and phrases, on one process and across two."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from foxapple.tables import Setup, Tables
from foxapple.web.watcher import BACKLOG, Watcher
from tests.servers import Server
from tests.tables.playing import FULL, eventually, game_reaching, step
from tests.web.clients import Api, Seat, heard, ok, refusal


def test_presence_and_phrases_reach_the_partner_and_leave_the_version_alone(api):
    a, b = api.create(game="apples", partner="friend")
    with a.socket() as socket:
        version = heard(socket, "view")["version"]
        assert heard(socket, "presence")["seats"] == ["A"]
        with b.socket():
            assert heard(socket, "presence")["seats"] == ["A", "B"]
            ok(b.post("/say", phrase="hello"))
            assert heard(socket, "phrase") == {"type": "phrase", "seat": "B", "phrase": "hello"}
        assert heard(socket, "presence")["seats"] == ["A"]
        socket.send('{"type": "ping"}')
        assert json.loads(socket.recv(60)) == {"type": "pong"}
    assert a.view()["version"] == version
    assert refusal(a.post("/say", phrase="I hold the S10")) == (403, "error.table.phrase")
    assert refusal(Seat(api, a.id).post("/say", phrase="hello")) == (401, "error.table.token")
    assert 429 in [a.post("/say", phrase="again").status_code for _ in range(30)]


def test_the_duet_allows_phrases_only_between_rounds(api):
    record, at = game_reaching(lambda state: state.phase == "forest", **FULL)
    during, _ = api.create(record=record.to_json(), at=at - 1, partner="friend")
    between, _ = api.create(record=record.to_json(), at=at, partner="friend")
    for phrase in ("oops", "forest-A"):
        assert [s.post("/say", phrase=phrase).status_code for s in (during, between)] == [403, 200]


@pytest.mark.parametrize(
    ("greeting", "code"), [('{"token": "x"}', 4401), ('{"token": 1}', 4422), ("[", 4422)]
)
def test_a_bad_greeting_is_refused_with_its_cause(api, greeting, code):
    with api.create(game="duet")[0].open_socket() as socket:
        socket.send(greeting)
        assert json.loads(socket.recv(60))["type"] == "error"
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(60)
    assert closed.value.rcvd.code == code


def test_a_socket_that_is_never_read_holds_a_bounded_backlog():
    watcher = Watcher("A")
    for _ in range(3 * BACKLOG):
        watcher.push({"type": "pong"})
    queued = [watcher.outbox.get_nowait() for _ in range(watcher.outbox.qsize())]
    assert len(queued) == BACKLOG + 1 and queued[-1] is None


def test_a_move_made_in_the_terminal_is_pushed_to_the_page(api):
    with Tables(api.server.db) as terminal:
        seating = terminal.create(Setup("apples", partner="local"))
        with Seat(api, seating.id, seating.token).socket() as socket:
            heard(socket, "presence")
            position = str(step(terminal, seating.id, seating.tokens).state)
            assert heard(socket, "view", version=2)["position"] == position


def test_two_players_on_two_processes_play_on_through_a_database_restart(tmp_path, postgres):
    db = postgres.empty_database()
    with Server(tmp_path, db=db) as one, Server(tmp_path, db=db) as two:
        with Api(one) as first, Api(two) as second:
            a, b = first.create(game="apples", partner="friend")
            b = Seat(second, b.id, b.token)
            with a.socket() as left, b.socket() as right:
                for socket in (left, right):
                    heard(socket, "presence", seats=["A", "B"])
                ok(a.post("/say", phrase="good-luck"))
                assert heard(right, "phrase")["seat"] == "A"
                moved = ok(a.move())
                view = heard(right, "view", position=moved["position"])

                postgres.stop()
                try:
                    answer = b.move(view["legal"][0], view["version"])
                finally:
                    postgres.start()
                assert refusal(answer) == (503, "error.storage.lost")
                moved = ok(b.move(view["legal"][0], view["version"]))
                heard(left, "view", position=moved["position"])

                (alone,) = second.create(game="duet", partner="easy")
                ok(alone.move())
                two.kill()
                eventually(lambda: Seat(first, alone.id).view()["version"] > 2)
                heard(left, "presence", seats=["A"])
        assert "Traceback" not in one.output + two.output
