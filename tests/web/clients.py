"""What a script would do: HTTP requests and sockets, as one seat or another."""

import json
from contextlib import contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Api(httpx.Client):
    def __init__(self, server, **settings):
        super().__init__(
            base_url=server.url, trust_env=False, timeout=120, verify=False, **settings
        )
        self.server, self.shown = server, {}

    def greet(self, name=None):
        """Become a browser: a device, acting for its first player."""
        greeting = ok(self.post(f"/api/device/{ok(self.get('/api/hello'))['id']}"))
        self.player = greeting["player"]
        self.shown = {"x-device": greeting["secret"], "x-player": self.player}
        self.headers.update(self.shown)
        if name:
            self("PATCH player", name=name)
        return self

    def __call__(self, request, /, **body):
        """Perform an operation, as a `Device` does."""
        method, path = request.split(" ", 1)
        return ok(self.request(method, f"/api/{path}", json=body or None))

    def inbox(self):
        """The socket on which this browser hears that something waits."""
        seat = Seat(self, None)
        seat.path = "/api/inbox"
        return seat.socket()

    def create(self, **setup):
        """The seats of a new table that people take, in order. A friend has joined."""
        host = ok(self.post("/api/tables", json=setup))
        tokens = host.get("tokens", {host["seat"]: host["token"]})
        if "invite" in host:
            guest = ok(self.post(f"/api/tables/{host['id']}/join", json={"invite": host["invite"]}))
            tokens[guest["seat"]] = guest["token"]
        return [Seat(self, host["id"], tokens[seat]) for seat in sorted(tokens)]


class Seat:
    """With no token, whatever the client's player holds, or else a spectator."""

    def __init__(self, api, id, token=None):
        self.api, self.id, self.token = api, id, token
        self.path = f"/api/tables/{id}"
        self.headers = {"authorization": f"Bearer {token}"} if token else {}

    def get(self, route=""):
        return self.api.get(self.path + route, headers=self.headers)

    def post(self, route, **body):
        return self.api.post(self.path + route, headers=self.headers, json=body or None)

    def ask(self, kind):
        return ok(self.post("/requests", kind=kind))

    def agree(self):
        return ok(self.post("/answer", accept=True, request=self.view()["requests"][-1]["id"]))

    def view(self):
        return ok(self.get())

    def move(self, move=None, version=None):
        """By default the first legal move, at the current version."""
        view = self.view() if move is None or version is None else {}
        move, version = move or view["legal"][0], view["version"] if version is None else version
        return self.post("/moves", move=move, version=version)

    def open_socket(self, **settings):
        address = f"{self.api.server.url.replace('http', 'ws')}{self.path}/socket"
        return connect(address, proxy=None, open_timeout=60, max_queue=None, **settings)

    @contextmanager
    def socket(self, **settings):
        with self.open_socket(**settings) as socket:
            socket.send(json.dumps(self.headers or self.api.shown))
            yield socket


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """A refusal's status and key."""
    assert response.json()["detail"]
    return response.status_code, response.json()["error"]["key"]


def heard(socket, kind, **fields):
    """The next message of a kind whose fields, or whose view's, have the given values."""
    while True:
        message = json.loads(socket.recv(60))
        content = message.get("view", message)
        if message["type"] == kind and all(content[name] == fields[name] for name in fields):
            return content


def closed(socket):
    """The code with which a socket closes, and all that it was sent until then."""
    messages = []
    with suppress(ConnectionClosed):
        while True:
            messages.append(json.loads(socket.recv(60)))
    return socket.close_code, messages
