"""Web Push, against a stand-in for a push service on loopback, which decrypts what it gets."""

import base64
import json
import os
import ssl
import sys
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue

import http_ece
import pytest
import trustme
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

from foxapple.web.push.services import BROWSERS, is_allowed
from tests.servers import Server
from tests.tables.playing import eventually
from tests.web.clients import Api, Seat, heard, ok, refusal

QUICK = """
from foxapple.cli import main
from foxapple.tables.storage import attention
from foxapple.web.push import sender

attention.GRACE, sender.SWEEP = 0.2, 0.02
main()
"""


def text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Service(ThreadingHTTPServer):
    """A push service and the phone behind it. A path says how to answer: /201, /410, /307."""

    def __init__(self, folder):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.got, self.answering = SimpleQueue(), threading.Event()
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
        endpoint = f"https://{self.host}/{status}"
        return {"endpoint": endpoint, "keys": keys, "expirationTime": None, "lang": lang}

    def next(self):
        return self.got.get(timeout=60)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        plain = http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth)
        service.got.put(
            json.loads(plain) | {"path": self.path, "signed": self.headers["authorization"]}
        )
        service.answering.wait(60)
        self.send_response(int(self.path[1:]))
        self.send_header("Location", "/201")
        self.end_headers()

    def log_message(self, *_):
        pass


class Pair:
    """Ann and Bo at a Duet table, each on a server of their own if there are two."""

    def __init__(self, stack, servers):
        self.ann = stack.enter_context(Api(servers[0], headers={"X-Visitor": "ann"}))
        self.bo = stack.enter_context(Api(servers[-1], headers={"X-Visitor": "bo"}))

    def sit(self, game):
        setup = {"game": game, "partner": "friend", "names": {"A": "Ann"}}
        host = ok(self.ann.post("/api/tables", json=setup))
        guest = ok(self.bo.post(f"/api/tables/{host['id']}/join", json={"invite": host["invite"]}))
        return Seat(self.ann, host["id"], host["token"]), Seat(self.bo, host["id"], guest["token"])


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        service, servers = stack.enter_context(Service(tmp_path)), []
        stack.callback(service.shutdown)

        def start_servers(count=1, db=None, script=QUICK):
            settings = {"db": db, "env": service.env, "command": [sys.executable, "-c", script]}
            servers.extend(stack.enter_context(Server(tmp_path, **settings)) for _ in range(count))
            return service, Pair(stack, servers)

        yield start_servers
        assert all("Traceback" not in server.output for server in servers)


def test_an_absent_player_is_told_once_in_their_language_across_two_processes(start, postgres):
    service, pair = start(2, postgres.empty_database())
    key = ok(pair.bo.put("/api/push", json=service.subscription(lang="uk")))["key"]
    assert ok(pair.ann.get("/api/push")) == {"key": key, "subscribed": False}
    a, _ = pair.sit("duet")
    ok(a.move())
    turn = service.next()
    assert Vapid.verify(turn["signed"]) and f"k={key}" in turn.pop("signed")
    assert turn == {
        "title": "Лис та Ліс Дует",
        "body": "Ваш хід. Ann чекає.",
        "route": f"table/{a.id}",
        "tag": a.id,
        "lang": "uk",
        "path": "/201",
    }
    friend = ok(pair.ann.get("/api/inbox"))["friends"][0]["id"]
    ok(pair.ann.post(f"/api/friends/{friend}/challenge", json={"game": "apples"}))
    assert "запрошує" in service.next()["body"]
    a, _ = pair.sit("apples")
    ok(a.post("/talk", text="a private word"))
    assert service.next()["body"] == "Ann: нове повідомлення для вас." and service.got.empty()


def test_a_slow_service_delays_no_move_and_a_dead_subscription_is_dropped(start):
    service, pair = start()
    ok(pair.bo.put("/api/push", json=service.subscription(307)))
    a, b = pair.sit("apples")
    service.answering.clear()
    ok(a.move())
    assert service.next()["path"] == "/307"
    ok(b.move())
    service.answering.set()
    eventually(lambda: "A push was not delivered" in pair.bo.server.output)
    assert ok(pair.bo.put("/api/push", json=service.subscription(410)))["subscribed"]
    ok(a.move())
    assert service.next()["path"] == "/410", "the redirect was followed"
    eventually(lambda: not ok(pair.bo.get("/api/push"))["subscribed"])
    assert service.host not in pair.bo.server.output


def test_an_open_page_is_nudged_and_what_it_shows_is_not_pushed(start):
    service, pair = start(script=QUICK.replace("0.2,", "3,"))
    ok(pair.bo.put("/api/push", json=service.subscription()))
    (shown, _), (missed, _) = pair.sit("apples"), pair.sit("apples")
    inbox = Seat(pair.bo, None)
    inbox.path = "/api/inbox"
    with inbox.open_socket() as socket:
        socket.send('{"visitor": "bo"}')
        heard(socket, "inbox")
        ok(shown.move())
        heard(socket, "inbox")
        assert ok(pair.bo.get("/api/inbox?shown=true"))["tables"][0]["id"] == shown.id
    ok(missed.move())
    assert service.next()["tag"] == missed.id and service.got.empty()
    broken = service.subscription() | {"keys": {"p256dh": "AA", "auth": "AA"}}
    assert refusal(pair.bo.put("/api/push", json=broken)) == (422, "error.http.field")


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:APA91b-_", True),
        ("https://updates.push.services.mozilla.com:443/wpush/v2/gAAA", True),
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
