"""A person at the offline app, for tests and benchmarks."""

import base64
from urllib.parse import urlsplit

from tests.browser.player import PHONE, Player

PATIENCE = 120_000
ONWARD = ".stage .legal, :is(.stage, .sheet) .primary:not([aria-disabled]), .curtain button"

# Asks for a deal that takes a long search, and gives up. It tells how many tables that made.
GIVE_UP = """async () => {
  const { request } = await import('./js/lib/transport.js');
  const who = (await import('./js/lib/request.js')).credentials();
  const ask = (method, path, body, signal) => request({ method, path, body, who, signal });
  const [waiting, lasting] = [new AbortController(), new AbortController()];
  const list = () => ask('GET', 'tables?before=1e12', undefined, lasting.signal);
  const before = (await list()).body.tables.length;
  const body = { game: 'apples', options: { dog: true, long: true }, deal: 'drawn', seed: 5 };
  const search = ask('POST', 'tables', body, waiting.signal);
  setTimeout(() => waiting.abort(), 60);
  const end = await search.then(({ body }) => body, () => 'given up');
  return [end, (await list()).body.tables.length - before];
}"""
CACHED = """async (names) => {
  for (const name of names) {
    while (!(await caches.match(name))) await new Promise((done) => setTimeout(done, 20));
  }
}"""
_STEP = """async (onward) => {
  if (document.querySelector('.ending')) return true;
  const dialog = document.querySelector('dialog[open]');
  const control = dialog?.querySelector('.primary') ?? dialog?.querySelector('.round')
    ?? document.querySelector('.stage .legal') ?? document.querySelector(onward);
  control?.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  await new Promise((done) => setTimeout(done, 30));
}"""
_ASK = """async ([method, path, body]) => {
  const { request } = await import('./js/lib/transport.js');
  const { signal } = new AbortController();
  const who = (await import('./js/lib/request.js')).credentials();
  return request({ method, path, body: body ?? undefined, who, signal });
}"""
_STORED = """async (name) => {
  const file = new (await import('./offline/stored-file.js')).StoredFile(name);
  await file.refresh();
  return btoa(Array.from(file.bytes, (byte) => String.fromCharCode(byte)).join(''));
}"""


def storage_prefix(url):
    return f"foxapple {urlsplit(url).path.rstrip('/')}/"


class AppPlayer(Player):
    def __init__(self, browser, url, size=PHONE, **settings):
        self.storage_prefix = storage_prefix(url)
        self.database = f"{self.storage_prefix} games"
        super().__init__(browser, url.rstrip("/"), size, **settings)
        self.context.set_default_timeout(PATIENCE)

    def status(self, state):
        """Wait until the app says this of itself, and return its words."""
        return self.page.wait_for_selector(f'.device[data-state="{state}"]').inner_text()

    def install(self):
        self.visit().status("installed")
        return self

    def wait_until_cached(self, *names):
        self.page.evaluate(CACHED, names)

    def reopen(self, route=""):
        """Close the tab with no warning, and open another."""
        self.page.close()
        self.page = self.new_tab()
        return self.visit(route)

    def send(self, request, body=None, page=None):
        """Return the transport's whole answer."""
        return (page or self.page).evaluate(_ASK, [*request.split(" "), body])

    def stored_file(self):
        """The SQLite file as it is on disk, read without the worker."""
        return base64.b64decode(self.page.evaluate(_STORED, self.database))

    def play(self, move):
        control = f'.legal[data-move="{move}"]'
        self.page.click(control)
        self.page.wait_for_selector(control, state="detached")

    def finish(self):
        """Press whatever leads on, until the end screen opens."""
        for _ in range(2000):
            self.page.wait_for_selector(f"{ONWARD}, .ending")
            if self.page.evaluate(_STEP, ONWARD):
                return
        raise AssertionError("The game does not end.")
