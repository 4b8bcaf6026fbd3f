"""Real Caddy, with the shipped Caddyfile and its own certificates, in front of a real server."""

import json
import re
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
from websockets.sync.client import connect

import foxapple.web
from tests.servers import Server

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
SERVER = Path(foxapple.web.__file__).with_name("server.py").read_text("utf-8")
NAME = "games.localhost"
FRIEND = {"game": "apples", "partner": "friend"}


class Proxy:
    """Caddy on loopback. Clients connect by number, so the name is never looked up."""

    def __init__(self, caddy, folder, path):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.host, self.path = f"{NAME}:{self.port}", path
        self.url = f"https://{self.host}{path}"
        self._caddy, self._folder = caddy, folder
        self._env = {"HOME": str(folder), "FOXAPPLE_HOST": self.host, "FOXAPPLE_PATH": path}

    def _config(self, upstream):
        """The shipped file, with a test's ports, and kept from every outside authority."""
        adapt = [self._caddy, "adapt", "--config", CADDYFILE]
        text = subprocess.check_output(adapt, env=self._env, text=True)
        assert text.count("127.0.0.1:8022") == 1
        config = json.loads(text.replace("127.0.0.1:8022", f"127.0.0.1:{upstream}"))
        assert config["admin"]["disabled"]
        assert config["apps"]["pki"]["certificate_authorities"]["local"]["install_trust"] is False
        (idle_ns,) = re.findall(r'"idle_timeout":\s*(\d+)', text)
        assert int(idle_ns) < 1e9 * int(re.search(r"timeout_keep_alive=(\d+)", SERVER)[1])
        (site,) = config["apps"]["http"]["servers"].values()
        site["listen"] = [f"127.0.0.1:{self.port}"]
        site["automatic_https"] = {"disable_redirects": True}
        config["apps"]["tls"] = {
            "automation": {"policies": [{"issuers": [{"module": "internal"}]}]}
        }
        return config

    @contextmanager
    def running(self, upstream):
        config, log = self._folder / "caddy.json", self._folder / "caddy.log"
        config.write_text(json.dumps(self._config(upstream)))
        command = [self._caddy, "run", "--config", config]
        with log.open("wb") as out, subprocess.Popen(command, env=self._env, stderr=out) as caddy:
            try:
                deadline = time.monotonic() + 60
                while not self._answers():
                    assert caddy.poll() is None and time.monotonic() < deadline, log.read_text()
                    time.sleep(0.05)
                yield self
            finally:
                caddy.kill()

    def _answers(self):
        with suppress(OSError, httpx.TransportError):
            root = self._folder / ".local/share/caddy/pki/authorities/local/root.crt"
            self.tls = ssl.create_default_context(cafile=root)
            return self.send("HEAD", f"{self.path}/healthz")
        return None

    def send(self, method, path, body=None, source="127.0.0.1", headers=None):
        own = {"Host": self.host, "Origin": f"https://{self.host}"}
        transport = httpx.HTTPTransport(verify=self.tls, local_address=source)
        with httpx.Client(transport=transport, trust_env=False, timeout=60) as client:
            return client.request(
                method,
                f"https://127.0.0.1:{self.port}{path}",
                json=body,
                headers=own | (headers or {}),
                extensions={"sni_hostname": NAME},
            )

    def socket(self, path):
        return connect(
            f"wss://{self.host}{path}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            ssl=self.tls,
            origin=f"https://{self.host}",
            open_timeout=60,
        )


@pytest.fixture(scope="module", params=["", "/games"], ids=["at the root", "under a path"])
def proxy(request, program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("caddy")
    proxy = Proxy(program("caddy", "caddy"), folder, request.param)
    limits = {"tables_per_minute": 1, "loopback_factor": 1}
    with (
        Server(folder, "--public-url", proxy.url, limits=limits) as server,
        proxy.running(server.port),
    ):
        yield proxy


def test_the_page_and_its_files_come_over_tls(proxy):
    page = proxy.send("GET", f"{proxy.path}/")
    files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', page.text)
    assert files
    for file in files[:8]:
        assert proxy.send("GET", urljoin(f"{proxy.path}/", file)).status_code == 200, file
    hello = proxy.send("GET", f"{proxy.path}/api/hello")
    assert hello.json()["address"] == proxy.url
    device = f"{proxy.path}/api/device/{hello.json()['id']}"
    cookie = proxy.send("POST", device, source="127.0.0.5").headers["set-cookie"]
    assert "; Secure" in cookie and f"Path={device};" in cookie


def test_the_bare_address_opens_the_page_and_nothing_beside_it_does(proxy):
    bare = proxy.send("GET", proxy.path)
    if proxy.path:
        assert bare.headers["location"] == f"{proxy.path}/"
    else:
        assert bare.status_code == 200
    assert proxy.send("GET", "/healthz").status_code == (404 if proxy.path else 200)


def test_a_move_reaches_the_partner_s_socket(proxy):
    host = proxy.send("POST", f"{proxy.path}/api/tables", FRIEND).json()
    table = f"{proxy.path}/api/tables/{host['id']}"
    guest = proxy.send("POST", f"{table}/join", {"invite": host["invite"]}).json()
    seat = {"Authorization": f"Bearer {host['token']}"}
    with proxy.socket(f"{table}/socket") as live:
        live.send(json.dumps({"authorization": f"Bearer {guest['token']}"}))
        live.recv(60)
        view = proxy.send("GET", table, headers=seat).json()
        move = {"move": view["legal"][0], "version": view["version"]}
        moved = proxy.send("POST", f"{table}/moves", move, headers=seat).json()
        pushed = {}
        while pushed.get("version") != moved["version"]:
            pushed = json.loads(live.recv(60)).get("view", {})
    assert (pushed["seat"], pushed["position"]) == ("B", moved["position"])


def test_limits_count_each_visitor_s_own_address(proxy):
    def create(source, headers=None):
        return proxy.send("POST", f"{proxy.path}/api/tables", FRIEND, source, headers).is_success

    assert create("127.0.0.2")
    assert not create("127.0.0.2")
    assert not create("127.0.0.2", {"X-Forwarded-For": "127.0.0.4"})
    assert create("127.0.0.3")
