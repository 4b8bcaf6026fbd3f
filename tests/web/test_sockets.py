"""Pushes, presence and signing out, on one process and across two."""

import json
from contextlib import ExitStack

import pytest

from foxapple.play.service import Tables
from foxapple.tables.holders import Identity
from foxapple.web.watcher import BACKLOG, Watcher
from tests.operations.calling import Device, befriend
from tests.servers import Server
from tests.tables.playing import eventually, sit
from tests.web.clients import Api, Seat, closed, heard, ok, refusal


def test_presence_reaches_the_partner_and_leaves_the_version_alone(api):
    a, b = api.create(game="apples", partner="friend")
    with a.socket() as socket:
        version = heard(socket, "view")["version"]
        assert heard(socket, "presence")["seats"] == ["A"]
        with b.socket():
            assert heard(socket, "presence")["seats"] == ["A", "B"]
        assert heard(socket, "presence")["seats"] == ["A"]
        socket.send('{"type": "ping"}')
        assert json.loads(socket.recv(60)) == {"type": "pong"}
    assert a.view()["version"] == version


@pytest.mark.parametrize(
    ("greeting", "code"),
    [('{"authorization": "Bearer x"}', 4401), ('{"x-player": 1}', 4422), ("[", 4422)],
)
def test_a_bad_greeting_is_refused_with_its_cause(api, greeting, code):
    with api.create(game="duet")[0].open_socket() as socket:
        socket.send(greeting)
        ending, (message,) = closed(socket)
    assert (ending, message["type"]) == (code, "error")


def test_a_socket_that_is_never_read_holds_a_bounded_backlog():
    watcher = Watcher(Identity())
    for _ in range(3 * BACKLOG):
        watcher.push({"type": "pong"})
    queued = [watcher.outbox.get_nowait() for _ in range(watcher.outbox.qsize())]
    assert len(queued) == BACKLOG + 1 and queued[-1] is None


def test_a_move_made_in_the_terminal_is_pushed_to_the_page(api):
    with Tables(api.server.db) as terminal:
        game = sit(terminal, "apples", partner="local", host=Device(terminal, "terminal"))
        with Seat(api, game.id).socket() as socket:
            heard(socket, "presence")
            position = str(game.step().state)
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


def test_two_servers_pass_on_all_news_and_signing_out_on_one_ends_sockets_on_both(
    tmp_path, db, browser
):
    with Server(tmp_path, db=db) as one, Server(tmp_path, db=db) as two:
        ann, bo, phone = browser("Ann", one), browser("Bo", two), browser(None, two)
        phone("POST link/use", code=ann("POST links", kind="device")["code"])
        phone.greet()
        with bo.inbox() as inbox:
            heard(inbox, "inbox")
            id = befriend(ann, bo, game="duet")
            acts = [
                Seat(ann, id).move,
                lambda: ann("POST tables", game="apples", partner="friend", other=bo.player),
                lambda: ann(f"POST friends/{bo.player}/talk", phrase="hello"),
            ]
            heard(inbox, "inbox")
            for act in acts:
                act()
                heard(inbox, "inbox")

        with Api(one, headers=phone.shown) as near, ExitStack() as stack:
            near.shown = phone.shown
            opened = [each for at in (phone, near) for each in (Seat(at, id).socket(), at.inbox())]
            sockets = [stack.enter_context(each) for each in opened]
            assert all("error" not in json.loads(socket.recv(60)) for socket in sockets)
            kept = stack.enter_context(Seat(ann, id).socket())
            (gone,) = (d for d in ann("GET player/access")["devices"] if not d["current"])
            ann(f"DELETE player/devices/{gone['id']}")
            moved = ok(Seat(bo, id).move())["version"]
            for socket in sockets:
                code, messages = closed(socket)
                assert code == 4401 and not any("view" in each for each in messages)
            assert heard(kept, "view", version=moved)["hand"]
        with phone.inbox() as again:
            assert closed(again)[1][0]["error"]["key"] == "error.player.signed-out"
        assert "Traceback" not in one.output + two.output
