"""A real server in a process of its own, on a free loopback port, for tests and benchmarks.

with Server(folder) as server:
    httpx.get(f"{server.url}/healthz")
    server.restart()  # kill -9, then the same port and database
"""

import os
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    """`folder` gets the data folder and the log. `limits` are `Limits` fields, by name."""

    def __init__(self, folder, *arguments, db=None, limits=None, env=None, command=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.db = db or f"sqlite:///{self.folder / 'games.db'}"
        self.port = 0
        self.process = None
        self._command = [*(command or [sys.executable, "-m", "foxapple"]), "serve", *arguments]
        self._log = self.folder / f"server-{id(self):x}.log"
        chosen = {f"FOXAPPLE_MAX_{name.upper()}": str(n) for name, n in (limits or {}).items()}
        own = {"FOXAPPLE_HOME": str(self.folder), "PYTHONUTF8": "1"}
        self._env = os.environ | own | chosen | (env or {})

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the server has printed, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self, port=None):
        """Start on `port`: by default the last one, or at first any free one."""
        command = [
            *self._command,
            "--db",
            self.db,
            "--port",
            str(self.port if port is None else port),
        ]
        with self._log.open("ab") as log:
            earlier = len(self.output)
            self.process = subprocess.Popen(
                command, env=self._env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 90
        try:
            while not (found := re.search(r"http://\S+:(\d+)\s", self.output[earlier:])):
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{self.output[earlier:]}")
                time.sleep(0.01)
            self.port = int(found[1])
            _DIRECT.open(f"{self.url}/healthz", timeout=60).close()
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """End the process with no warning, as ``kill -9`` or a power cut would."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self, port=None):
        """With ``port=0``, come back on another port."""
        self.kill()
        return self.start(port)
