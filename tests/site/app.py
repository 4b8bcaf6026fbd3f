"""A person at a page that has an engine, for tests and benchmarks."""

import base64
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from foxapple.locales import say
from tests.browser.player import PHONE, Player

PATIENCE = 120_000
ONWARD = ".stage .legal, :is(.stage, .sheet) .primary:not([aria-disabled]), .curtain button"

# Asks for a deal that takes a long search, and gives up. It tells how many tables that made.
GIVE_UP = """async () => {
  const { request } = await import('./offline/router.js');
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
SAVING_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
ERASE = "(name) => new Promise((done) => { indexedDB.deleteDatabase(name).onsuccess = done; })"
WEIGHT = """() => ['navigation', 'resource'].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""
KEPT = """async () => {
  const { installation } = await import('./offline/installation.js');
  const { leads } = await import('./offline/sync.js');
  const { me } = await import('./js/profile/state.js');
  while (installation.state !== 'installed' || !leads(me.id)) {
    await new Promise((done) => setTimeout(done, 50));
  }
}"""
# The worker hears nothing until `release` is called.
_HOLD = """if (localStorage.hold) {
  const [post, held] = [Worker.prototype.postMessage, []];
  Worker.prototype.postMessage = function (message) { held.push([this, message]); };
  window.release = () => {
    delete localStorage.hold;
    Worker.prototype.postMessage = post;
    for (const [worker, message] of held) worker.postMessage(message);
  };
}"""
_REMEMBERED = """([id, version]) => ['', 'A', 'B'].every((seat) => {
  const name = Object.keys(localStorage).find((key) => key.endsWith(`engine tables/${id} ${seat}`));
  return name && JSON.parse(localStorage[name]).body.version === version;
}) && JSON.parse(localStorage['foxapple.answers']).greeting"""
CACHED = """async (names) => {
  for (const name of names) {
    while (!(await caches.match(name))) await new Promise((done) => setTimeout(done, 20));
  }
}"""
_STEP = """async (onward) => {
  if (document.querySelector('.ending')) return true;
  const dialog = document.querySelector('dialog[open]');
  const control = dialog?.querySelector('.risky') ?? dialog?.querySelector('.primary')
    ?? dialog?.querySelector('.round')
    ?? document.querySelector('.stage .legal') ?? document.querySelector(onward);
  control?.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  await new Promise((done) => setTimeout(done, 30));
}"""
_ASK = """async ([method, path, body, seat]) => {
  const { request } = await import('./js/lib/transport.js');
  const { signal } = new AbortController();
  const who = (await import('./js/lib/request.js')).credentials(seat);
  return request({ method, path, body: body ?? undefined, who, signal });
}"""
_STORED = """async (name) => {
  const file = new (await import('./offline/stored-file.js')).StoredFile(name);
  await file.refresh();
  return btoa(Array.from(file.bytes, (byte) => String.fromCharCode(byte)).join(''));
}"""


def words(key, **params):
    return say("en", f"page.device.{key}", **params)


def storage_prefix(url):
    return f"foxapple {urlsplit(url).path.rstrip('/')}/"


class AppPlayer(Player):
    def __init__(self, browser, url, size=PHONE, served=False, **settings):
        self.database = f"{storage_prefix(url)} games"
        if not served:
            self.storage_prefix = storage_prefix(url)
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

    def wait_until_kept(self):
        """Wait until the engine has taken over from the server, and the app is on the device."""
        self.page.evaluate(KEPT)

    def wait_until_remembered(self):
        """Wait until the open game at one screen could be shown with no engine."""
        version = self.page.evaluate(
            """async (id) => {
              const who = (await import('./js/lib/request.js')).credentials();
              const { askEngine } = await import('./offline/local.js');
              return (await askEngine({ method: 'GET', path: `tables/${id}`, who })).body.version;
            }""",
            self.table_id,
        )
        self.page.wait_for_function(_REMEMBERED, arg=[self.table_id, version])

    def kept_view(self, table):
        """The key in the browser's storage of a view that came from the server."""
        return f"{self.storage_prefix}.answer.server tables/{table} "

    @contextmanager
    def holding_the_engine(self):
        """A tab that is opened within this has no engine until it ends."""
        self.context.add_init_script(f"if (location.host) {_HOLD}")
        self.page.evaluate("localStorage.hold = 1")
        yield
        self.page.evaluate("release()")

    def reopen(self, route=""):
        """Close the tab with no warning, and open another."""
        self.page.close()
        self.page = self.new_tab()
        return self.visit(route)

    def send(self, request, body=None, page=None, seat=None):
        """Return the transport's whole answer."""
        return (page or self.page).evaluate(_ASK, [*request.split(" "), body, seat])

    def stored_file(self):
        """The SQLite file as it is on disk, read without the worker."""
        return base64.b64decode(self.page.evaluate(_STORED, self.database))

    def stored_rows(self):
        with closing(sqlite3.connect(":memory:")) as database:
            data = self.stored_file()
            database.deserialize(data[:18] + b"\1\1" + data[20:])  # it cannot read WAL's mark
            return "\n".join(database.iterdump())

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
