"""Web Push, against a stand-in for a push service on loopback, which decrypts what it gets."""

import base64
import json
import os
import ssl
import sys
import threading
import time
from contextlib import ExitStack
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue

import http_ece
import pytest
import trustme
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

from foxapple.players import friends
from foxapple.web.push import sender, subscriptions  # noqa: F401  # it registers operations
from foxapple.web.push.services import BROWSERS, is_allowed
from tests.operations.calling import Device, Program, befriend, play_on
from tests.servers import Server
from tests.tables.playing import eventually, refused
from tests.web.clients import Api, Seat, ok

QUICK = """
from foxapple.cli import main
from foxapple.players import friends
from foxapple.web.push import sender

friends.GRACE, sender.SWEEP = 0.2, 0.02
main()
"""


def text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Service(ThreadingHTTPServer):
    """A push service and the phone behind it. A path says how to answer: /201, /410, /307."""

    def __init__(self, folder):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.got, self.answering = SimpleQueue(), threading.Event()
        self.busy = []
        """The statuses with which it first asks the sender to come again."""
        self.answering.set()
        super().__init__(("127.0.0.1", 0), Receiver)
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(folder / "ca.pem")
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.env = {"FOXAPPLE_PUSH_HOSTS": self.host, "REQUESTS_CA_BUNDLE": str(folder / "ca.pem")}
        self.env |= {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def subscription(self, status=201, lang="en"):
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        keys = {"p256dh": text(self.key.public_key().public_bytes(*form)), "auth": text(self.auth)}
        endpoint = f"https://{self.host}/{status}-secret"
        return {"endpoint": endpoint, "keys": keys, "expirationTime": None, "lang": lang}

    def next(self):
        return self.got.get(timeout=60)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        plain = http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth)
        service.got.put(
            json.loads(plain) | {"path": self.path, "headers": self.headers, "time": time.time()}
        )
        service.answering.wait(60)
        self.send_response(service.busy.pop() if service.busy else int(self.path[1:4]))
        self.send_header("Location", "/201")
        self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(f"BadJwtToken for {self.path}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service(tmp_path):
    with Service(tmp_path) as running:
        yield running
        running.shutdown()


@pytest.fixture
def sending(service, tables, monkeypatch):
    """Starts a sender in this process, for a server with the given public name."""
    for name, value in service.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(friends, "GRACE", 0)
    monkeypatch.setattr(sender, "SWEEP", 0.01)
    with ExitStack() as stack:
        yield lambda name=None: stack.callback(sender.Sender(tables, name).close)


def turn(host, guest):
    """Start a game and move, so that the guest is awaited."""
    play_on(id := befriend(host, guest), host, moves=1)
    return id


def test_an_absent_player_is_told_once_in_their_language_across_two_processes(
    service, tmp_path, postgres
):
    settings = {"env": service.env, "command": [sys.executable, "-c", QUICK]}
    with ExitStack() as stack:
        db = postgres.empty_database()
        servers = [stack.enter_context(Server(tmp_path / n, db=db, **settings)) for n in "12"]
        ann, bo = (stack.enter_context(Api(each)).greet("Ann") for each in servers)
        key = bo("PUT push", **service.subscription(lang="uk"))["key"]
        assert ann("GET push") == {"key": key, "subscribed": False}
        ok(Seat(ann, id := befriend(ann, bo, game="duet")).move())
        notice = service.next()
        signed = notice["headers"]["authorization"]
        assert Vapid.verify(signed) and f"k={key}" in signed
        assert {name: notice[name] for name in ("title", "body", "route", "tag", "player")} == {
            "title": "Лис та Ліс Дует",
            "body": "Ваш хід. Ann чекає.",
            "route": f"table/{id}",
            "tag": id,
            "player": bo.player,
        }
        ann("POST tables", game="apples", partner="friend", other=bo.player)
        assert "запрошує" in service.next()["body"]
        ann(f"POST friends/{bo.player}/talk", text="a private word")
        bo(f"DELETE tables/{id}")
        assert service.next()["body"] == "Ann: нове повідомлення для вас." and service.got.empty()
    assert all("Traceback" not in server.output for server in servers)


def test_a_slow_service_delays_no_move_and_a_dead_subscription_is_dropped(
    service, sending, ann, bo, caplog
):
    sending()
    bo("PUT push", **service.subscription(307))
    service.answering.clear()
    id = turn(ann, bo)
    assert service.next()["path"] == "/307-secret"
    play_on(id, bo, moves=1)
    service.answering.set()
    eventually(lambda: "A push was not delivered" in caplog.text)
    assert bo("PUT push", **service.subscription(410))["subscribed"]
    play_on(id, ann, moves=1)
    assert service.next()["path"] == "/410-secret", "the redirect was followed"
    eventually(lambda: not bo("GET push")["subscribed"])
    assert service.host not in caplog.text


@pytest.mark.parametrize(
    ("name", "subject"),
    [(None, "mailto:"), ("localhost", "mailto:"), ("games.example", "https://games.example")],
)
def test_notices_have_a_valid_subject_one_kept_token_and_no_topic(
    service, sending, ann, bo, name, subject
):
    sending(name)
    bo("PUT push", **service.subscription())
    one, two = (turn(ann, bo) and service.next()["headers"] for _ in range(2))
    assert one["authorization"] == two["authorization"] and "topic" not in one
    claims = json.loads(base64.urlsafe_b64decode(one["authorization"].split(".")[1] + "=="))
    assert claims["sub"].startswith(subject) and claims["aud"] == f"https://{service.host}"
    assert 3600 < claims["exp"] - time.time() <= 86_400


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_service_is_tried_again_when_it_asks_and_its_reason_is_logged(
    service, sending, ann, bo, caplog, status
):
    sending()
    bo("PUT push", **service.subscription())
    service.busy.append(status)
    id = turn(ann, bo)
    first, second = service.next(), service.next()
    assert first["tag"] == second["tag"] == id and second["time"] - first["time"] >= 1
    assert f"{status} 'BadJwtToken" in caplog.text and "secret" not in caplog.text


def test_no_notice_goes_out_for_what_was_shown_or_to_a_device_that_was_signed_out(
    service, sending, tables, ann, bo
):
    phone = Device(tables, "phone").link(bo)
    phone("PUT push", **service.subscription(202))
    bo("PUT push", **service.subscription())
    shown = turn(ann, bo)
    assert bo("GET inbox", query={"shown": "true"})["tables"][0]["id"] == shown
    missed = turn(ann, bo)
    bo.sign_out(phone)
    sending()
    notices = [service.next(), (later := turn(ann, bo)) and service.next()]
    assert [(each["tag"], each["path"][:4]) for each in notices] == [
        (missed, "/201"),
        (later, "/201"),
    ]


def test_a_subscription_is_checked_and_its_renewal_is_followed(service, sending, tables, ann, bo):
    old, new = service.subscription(410, "ru"), service.subscription()
    broken = {"keys": {"p256dh": "AA", "auth": "AA"}}
    refused("error.http.field", bo, "PUT push", **old | broken)
    bo("PUT push", **old)
    renew = partial(Program(tables), "POST push/renewal", old=old["endpoint"])
    refused("error.push.service", renew, **new | {"endpoint": "https://other.example/x"})
    renew(**new)
    renew(**service.subscription(404))  # the old address names nobody now
    sending()
    turn(ann, bo)
    notice = service.next()
    assert (notice["path"], notice["lang"]) == ("/201-secret", "ru")
    assert not bo("DELETE push")["subscribed"]


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:APA91b-_", True),
        ("https://updates.push.services.mozilla.com:443/wpush/v2/gAAA", True),
        ("https://jmt17.google.com/fcm/send/abc:APA91b", True),
        ("https://web.push.apple.com/QGx", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.other.example/x", False),
        ("https://fcm.googleapis.com@other.example/x", False),
        ("https://other.example\\@fcm.googleapis.com/x", False),
        ("https://other.example/.push.apple.com/x", False),
        ("https://notpush.apple.com/x", False),
        ("https://127.0.0.1/x", False),
    ],
)
def test_the_check_lets_through_only_the_browsers_services_over_https(endpoint, allowed):
    assert is_allowed(endpoint, BROWSERS) == allowed
