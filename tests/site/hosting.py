"""Builds the site and serves it as a plain file server would, for tests and benchmarks."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]


def build_site(folder, *arguments):
    command = [sys.executable, "-m", "foxapple.offline.builder", str(folder), *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Path(folder)


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}

    def do_GET(self):
        if self.server.cut:
            return  # the connection closes with no answer
        if self.path.endswith(".bin"):
            self.server.engine_flows.wait()
        self.server.asked.append(self.path)
        if self.server.changing:  # a file's date is only good to the second
            del self.headers["If-Modified-Since"]
        super().do_GET()

    def log_message(self, *arguments):
        pass


class FileServer(ThreadingHTTPServer):
    """Serves the folder that holds `site`. Its `url` has a path, and ends in a slash."""

    request_queue_size = 128

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=site.parent))
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/{site.name}/"
        self.cut = self.changing = False
        self.asked = []
        self.engine_flows = threading.Event()
        self.engine_flows.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request, address):
        """A tab that closes in mid-download is no error."""

    def __exit__(self, *error):
        self.engine_flows.set()
        self.shutdown()
        self.server_close()


@contextmanager
def serving(site):
    """Yield the site's address."""
    with FileServer(site) as server:
        yield server.url
