"""Host, Origin, headers and limits. Other sites and addresses appear only as text in headers."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from foxapple.core.errors import BusyError
from foxapple.web import limits
from foxapple.web.header_limit import MAX_HEADER_BYTES
from tests.servers import Server
from tests.tables.playing import refused
from tests.web.clients import Api, Seat, heard, ok, refusal

PUBLIC = "https://games.example"
APPLES = {"game": "apples"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """A server behind a proxy, with small limits."""
    small = {"tables_per_minute": 3, "sockets_per_seat": 2, "spectators": 1, "body_seconds": 2}
    small |= {"sockets_per_address": 2, "messages_per_minute": 5, "queued_searches": 3}
    folder = tmp_path_factory.mktemp("hosted")
    with Server(folder, "--public-url", "HTTPS://Games.Example:443/", limits=small) as server:
        with Api(server) as client:
            yield client
        assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("headers", "key"),
    [
        ({"Host": "rebound.example"}, "host"),
        ({"Host": "127.0.0.1.rebound.example"}, "host"),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, "host"),
        ({"Origin": "http://foreign.example"}, "origin"),
        ({"Origin": "http://127.0.0.1:1"}, "origin"),
        ({"Origin": "null"}, "origin"),
        ({"Sec-Fetch-Site": "cross-site"}, "origin"),
    ],
)
def test_a_foreign_page_can_neither_read_nor_drive_the_server(api, headers, key):
    for answer in (
        api.get("/api/tables", headers=headers),
        api.post("/api/tables", json=APPLES, headers=headers),
    ):
        assert refusal(answer) == (403, f"error.http.{key}")
        assert "access-control-allow-origin" not in answer.headers


def test_a_socket_opens_for_our_own_page_only(api):
    (seat,) = api.create(**APPLES)
    with pytest.raises(InvalidStatus, match="403"), seat.socket(origin="http://foreign.example"):
        pass
    with seat.socket(origin=api.server.url) as socket:
        assert heard(socket, "view")["seat"] == "A"


def test_a_link_from_another_site_opens_the_page(api):
    assert api.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_a_public_url_sets_the_address_the_host_and_the_origin(hosted):
    hello = hosted.get("/api/hello")
    assert (ok(hello)["shared"], ok(hello)["address"]) == (True, PUBLIC)
    greeted = hosted.post("/api/device/id", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in greeted.headers["set-cookie"]
    for kept in ({"Host": "games.example"}, {}):  # a proxy may pass Host on, or its own
        ok(hosted.post("/api/tables", json=APPLES, headers=kept | {"Origin": PUBLIC}))
    assert hosted.get("/", headers={"Host": "other.example"}).status_code == 403


@pytest.mark.parametrize("path", ["/", "/docs", "/art/fox.svg", "/api/games", "/missing"])
def test_every_answer_carries_the_strict_policy(api, path):
    headers = api.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "same-origin"


def test_names_stay_text_and_secrets_stay_out_of_the_log(api):
    name = '<img src=x onerror="alert(1)"> {a} 🦊'
    a, b = api.create(game="duet", partner="friend", names={"A": name})
    with a.socket() as socket:
        assert heard(socket, "view")["names"]["A"] == name
    answer = b.get(f"?token={b.token}")
    assert (answer.headers["content-type"], answer.headers["cache-control"]) == (
        "application/json",
        "no-store",
    )
    assert a.token not in api.server.output and b.token not in api.server.output


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("/api/tables", b" " * 1_000_001, (413, "error.limit.body")),
        ("/api/qr", b" " * 32_001, (413, "error.limit.body")),
        ("/api/qr", [b" " * 20_000] * 2, (413, "error.limit.body")),
        ("/api/tables", b"[" * 100_000, (422, "error.at")),
        ("/api/tables", b'{"game": "duet", "game": "apples"}', (422, "error.at")),
        ("/api/tables", b'{"game": "duet", "seed": NaN}', (422, "error.http.field")),
        ("/api/tables", b'{"game": "\xff"}', (422, "error.at")),
        ("/api/tables", b'{"game": "\\ud800"}', (422, "error.option.value")),
    ],
    ids=range(8),
)
def test_a_bad_body_is_refused(api, path, body, expected):
    assert refusal(api.post(path, content=body)) == expected


def test_a_body_that_never_comes_is_not_waited_for(hosted):
    connection = http.client.HTTPConnection("127.0.0.1", hosted.server.port, timeout=60)
    connection.request("POST", "/api/tables", headers={"Content-Length": "10"})
    assert connection.getresponse().status == 408
    connection.close()


def test_headers_that_never_end_are_refused(hosted):
    with socket.create_connection(("127.0.0.1", hosted.server.port), timeout=60) as connection:
        head = b"GET / HTTP/1.1\r\nX-Long: "
        connection.sendall(head.ljust(MAX_HEADER_BYTES + 1, b"x"))
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_oversized_headers_that_arrive_whole_are_refused_too(hosted):
    assert hosted.get("/", headers={"X-Long": "x" * 100_000}).status_code in (400, 431)
    assert hosted.head("/healthz", headers={"X-Long": "x" * 50_000}).status_code == 200


def test_new_tables_are_limited_for_each_address(hosted):
    def create(address):
        return hosted.post("/api/tables", json=APPLES, headers={"X-Forwarded-For": address})

    answers = [create(f"2001:db8::{n}") for n in range(1, 9)]
    assert [answer.status_code for answer in answers[:3]] == [200] * 3
    assert (429, "error.limit.tables") in [refusal(a) for a in answers if a.status_code != 200]
    assert create("192.0.2.1").status_code == 200


def test_an_allowance_comes_back_with_time(monkeypatch):
    now, rate = [0.0], limits.Rate(2, "error.limit.tables")
    monkeypatch.setattr(limits, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    rate.spend("ann")
    rate.spend("ann")
    with pytest.raises(BusyError):
        rate.spend("ann")
    now[0] = 30
    rate.spend("ann")
    refused("error.limit.tables", rate.spend, "ann")


def test_sockets_are_limited_and_spectators_cannot_keep_a_player_out(hosted):
    a, b = hosted.create(game="apples", partner="local")
    far = {"additional_headers": {"X-Forwarded-For": "192.0.2.2"}}
    with ExitStack() as stack:
        for seat, allowed, settings in ((Seat(hosted, a.id), 1, {}), (a, 2, {}), (b, 2, far)):
            for _ in range(allowed):
                heard(stack.enter_context(seat.socket(**settings)), "view")
            with seat.open_socket(**settings) as extra:
                if not settings:  # an address is turned away before it has said anything
                    extra.send(json.dumps(seat.headers))
                assert heard(extra, "error")["error"]["key"] == "error.limit.sockets"


@pytest.mark.parametrize(("messages", "code"), [(["x" * 1001], 1009), (["{}"] * 6, 4429)])
def test_a_large_message_or_a_flood_closes_the_socket(hosted, messages, code):
    with hosted.create(**APPLES)[0].socket() as socket, pytest.raises(ConnectionClosed) as closed:
        heard(socket, "presence")
        for message in messages:
            socket.send(message)
        heard(socket, "nothing")
    assert closed.value.rcvd.code == code


def test_a_flood_of_hints_is_turned_away_while_moves_go_on(hosted):
    (asker,) = hosted.create(game="duet")
    a, b = hosted.create(game="apples", partner="local")
    with ThreadPoolExecutor(12) as pool:
        hints = [pool.submit(asker.post, "/hint") for _ in range(48)]
        assert ok(a.move()) and ok(b.move())["version"] == 3
        answers = [hint.result() for hint in hints]
    assert {answer.status_code for answer in answers} == {200, 429}
    busy = next(answer for answer in answers if answer.status_code == 429)
    assert refusal(busy) == (429, "error.limit.searches") and busy.headers["retry-after"]


def test_a_public_url_with_a_path_works_whether_or_not_the_proxy_takes_it_off(tmp_path):
    sent = {"Host": "games.example", "Origin": PUBLIC}
    with Server(tmp_path, "--public-url", f"{PUBLIC}/our/games/") as server, Api(server) as api:
        assert api.get("/our/games", headers=sent).headers["location"] == "/our/games/"
        for prefix in ("/our/games", ""):
            hello = api.get(f"{prefix}/api/hello", headers=sent)
            assert ok(hello)["address"] == f"{PUBLIC}/our/games"
            device = f"/api/device/{ok(hello)['id']}"
            cookie = api.post(prefix + device, headers=sent).headers["set-cookie"]
            assert f"Path=/our/games{device};" in cookie
            assert "<html" in api.get(f"{prefix}/", headers=sent).text
            made = ok(api.post(f"{prefix}/api/tables", json=APPLES, headers=sent))
            seat = Seat(api, made["id"], made["token"])
            seat.path = prefix + seat.path
            with seat.socket(origin=PUBLIC) as socket:
                assert heard(socket, "view")["seat"] == "A"
