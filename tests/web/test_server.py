"""Starting and stopping, and the addresses that the server goes by."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from foxapple.web import addresses, serve, server
from foxapple.web.addresses import ServerAddress
from tests.servers import Server
from tests.tables.playing import eventually, refused
from tests.web.clients import Api, ok, refusal

TELLING_MODULES = """
import sys
import threading
from foxapple.cli import main
from foxapple.games import GAMES

GAMES["duet"].hint = lambda *_: print("searching", flush=True) or threading.Event().wait()
try:
    main()
finally:
    print("numba loaded:", "numba" in sys.modules)
"""


def test_easy_games_load_no_kernel_and_ctrl_c_waits_for_no_search(tmp_path):
    command = [sys.executable, "-c", TELLING_MODULES]
    with Server(tmp_path, command=command) as running, Api(running) as api:
        ok(api.get("/api/games"))
        for game in ("apples", "duet"):
            (seat,) = api.create(game=game, first="B", partner="easy")
            eventually(lambda seat=seat: seat.view()["legal"])
        with seat.socket(), ThreadPoolExecutor(1) as pool:
            hint = pool.submit(seat.post, "/hint")
            eventually(lambda: "searching" in running.output)
            running.process.send_signal(signal.SIGINT)
            assert running.process.wait(60) == 0
    assert refusal(hint.result()) == (429, "error.limit.stopping")
    assert running.output.splitlines()[2:] == ["searching", "numba loaded: False"]


@pytest.fixture
def started(monkeypatch, tmp_path):
    """`serve` up to the point where it would run: what it listens on and what it opens."""
    seen = SimpleNamespace(opened=[])
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path))
    monkeypatch.setattr(server, "_tune_process", lambda limits: None)
    monkeypatch.setattr(server.webbrowser, "open", seen.opened.append)
    monkeypatch.setattr(
        server.uvicorn.Server,
        "run",
        lambda _, sockets: setattr(seen, "at", sockets[0].getsockname()),
    )
    return seen


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(started, monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert str(port) in str(refused("error.serve.busy", serve, port=port))
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        serve(open_browser=True, lang="ru")
    assert started.at[0] == "127.0.0.1" and started.at[1] != port
    assert eventually(lambda: started.opened) == [f"http://127.0.0.1:{started.at[1]}"]
    assert f"по адресу {started.opened[0]}" in capsys.readouterr().out


def adapters(**found):
    return lambda: [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 0)), SimpleNamespace(ip=ip)]
        )
        for name, ip in found.items()
    ]


def test_sharing_shows_the_address_that_a_phone_can_open(started, monkeypatch, capsys):
    found = adapters(lo="127.0.0.1", virbr0="192.168.122.1", docker0="172.17.0.1", wlan0="10.0.0.7")
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", found)
    serve(share=True, port=0)
    assert started.at[0] == "0.0.0.0" and started.opened == []
    assert f"http://10.0.0.7:{started.at[1]}" in capsys.readouterr().out
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", adapters(lo="127.0.0.1"))
    serve(share=True, port=0)
    assert "no network" in capsys.readouterr().out


def test_a_shared_server_answers_to_numbers_and_its_own_name_only():
    shared, private = ServerAddress("0.0.0.0", 8022), ServerAddress("127.0.0.1", 8022)
    for host in ("192.168.1.5:8022", "[fd00::5]:8022", f"{socket.gethostname()}:8022"):
        assert shared.answers_to(host)
    assert not shared.answers_to("rebound.example:8022") and not shared.answers_to("")
    assert private.answers_to("LOCALHOST:9") and not private.answers_to("192.168.1.5:8022")


@pytest.mark.parametrize(
    "url", ["games.example", "ftp://x", "https://x/a b", "https://x/../y", "https://x:port"]
)
def test_a_bad_public_url_is_refused(url):
    refused("error.serve.public-url", serve, public_url=url)


def test_a_bad_limit_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("FOXAPPLE_MAX_SOCKETS", "many")
    assert "FOXAPPLE_MAX_SOCKETS" in str(refused("error.option.range", serve))


SEARCHING_FOR_EVER = """
import time
from foxapple.cli import main
from foxapple.core.slicing import checkpoint
from foxapple.games import GAMES

def hint(*_):
    print("searching", flush=True)
    try:
        while True:
            time.sleep(0.01)
            checkpoint()
    finally:
        print("stopped", flush=True)

GAMES["duet"].hint = hint
GAMES["duet"].make_bot = None
main()
"""


def test_a_hint_stops_when_its_asker_hangs_up_and_a_broken_bot_fails_the_health_check(tmp_path):
    command = [sys.executable, "-c", SEARCHING_FOR_EVER]
    with Server(tmp_path, command=command) as running, Api(running) as api:
        (seat,) = api.create(game="duet")
        with socket.create_connection(("127.0.0.1", running.port)) as connection:
            head = f"Host: localhost\r\nAuthorization: Bearer {seat.token}\r\nContent-Length: 0"
            connection.sendall(f"POST {seat.path}/hint HTTP/1.1\r\n{head}\r\n\r\n".encode())
            eventually(lambda: "searching" in running.output)
        eventually(lambda: "stopped" in running.output)
        assert not seat.view()["assisted"] and ok(api.get("/healthz"))
        ok(seat.move())
        eventually(lambda: api.get("/healthz").status_code == 503)
