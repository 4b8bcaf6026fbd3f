"""What offline_app.py runs in the page, and how it measures and slows the browser it started."""

import sqlite3
import threading
import time
from contextlib import closing, contextmanager, suppress

import psutil

from tests.browser.player import QUIET
from tools.programs import installed_chromium

_ASK = """
  const { request, watch } = await import('./js/lib/transport.js');
  const { credentials } = await import('./js/lib/request.js');
  const ask = async (method, path, body, seat) => {
    const { signal } = new AbortController();
    const answer = await request({ method, path, body, who: credentials(seat), signal });
    if (answer.status !== 200) throw new Error(JSON.stringify(answer.body));
    return answer.body;
  };
"""
RESUME = """async (table) => {
  const find = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 10));
    return document.querySelector(selector);
  };
  const link = await find(`a[href$="${table}"]`);
  const home = performance.now();
  link.click();
  await find('.stage .legal');
  return [home, performance.now()];
}"""
OPEN_AT_TABLE = """async () => {
  const until = async (holds) => {
    while (!holds()) await new Promise((done) => setTimeout(done, 10));
    return performance.now();
  };
  const shown = await until(() => document.querySelector('.stage .legal'));
  const { engine } = await import('./offline/engine.js');
  const { sync } = await import('./offline/sync.js');
  const ready = await until(() => engine.ready);
  await sync();
  const began = performance.now();
  await sync();
  return [shown, ready, performance.now() - began];
}"""
WATCH_DELAYS = """() => {
  let last = performance.now();
  window.longestDelay = 0;
  setInterval(() => {
    longestDelay = Math.max(longestDelay, performance.now() - last - 10);
    last = performance.now();
  }, 10);
}"""
# A wait runs from sending the person's move until the bot's next one is heard of.
PLAY_EXPERT = (
    "async ([setup, most]) => {"
    + _ASK
    + """
  const { id } = await ask('POST', 'tables', { ...setup, partner: 'expert', first: 'A' });
  const watching = new AbortController();
  let view = { version: 0 }, heard = () => {};
  const onmessage = (push) => { view = push.view; heard(); };
  const after = async (version) => {
    while (view.version <= version) await new Promise((done) => { heard = done; });
  };
  watch({ id, who: credentials(), onmessage, onstate() {}, signal: watching.signal });
  await after(0);
  const waits = [];
  while (!view.outcome && waits.length < most) {
    const { version, legal } = view, began = performance.now();
    if (!legal.length) { await after(version); continue; }
    const moved = await ask('POST', `tables/${id}/moves`, { move: legal[0], version });
    const due = moved.to_act.includes('B');
    await after(due ? moved.version : moved.version - 1);
    if (due) waits.push(performance.now() - began);
  }
  watching.abort();
  return { id, waits };
}"""
)
KEEP_MOVING = (
    "async () => {"
    + _ASK
    + """
  let begun;
  (async () => {
    for (;;) {
      const { id } = await ask('POST', 'tables', { game: 'apples', partner: 'local' });
      for (let view = await ask('GET', `tables/${id}`); !view.outcome; ) {
        const [seat] = view.to_act;
        const { legal, version } = await ask('GET', `tables/${id}`, undefined, seat);
        view = await ask('POST', `tables/${id}/moves`, { move: legal[0], version }, seat);
        console.log('shown', id, view.version);
        begun();
      }
    }
  })();
  await new Promise((done) => { begun = done; });
}"""
)
FIXED_LOOP = """() => {
  let [sum, began] = [1, performance.now()];
  for (let step = 0; step < 3e8; step++) sum = (Math.imul(sum, 31) + step) | 0;
  return [performance.now() - began, sum];
}"""


class OnDisk:
    """Stands in for a browser. Its one context stores on disk, where others use memory."""

    def __init__(self, playwright, folder):
        self._chromium, self._folder = playwright.chromium, folder

    def new_context(self, **settings):
        return self._chromium.launch_persistent_context(
            self._folder, executable_path=installed_chromium(), args=QUIET.split(), **settings
        )


def _browser_processes(kind="--type="):
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if kind in " ".join(process.cmdline()):
                found.append(process)
    return found


def processor_time():
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def tab_memory():
    """The largest tab's own bytes (USS), and those with the browser's shared code too (RSS)."""
    used = [process.memory_full_info() for process in _browser_processes("--type=renderer")]
    return max((each.uss, each.rss) for each in used)


@contextmanager
def starved(times):
    """Stop the browser's tabs and services for all but one part in `times` of each moment."""
    done = threading.Event()

    def signal(processes, action):
        for process in processes:
            with suppress(psutil.Error):
                action(process)

    def starve():
        processes = _browser_processes()
        while not done.is_set():
            began = time.perf_counter()
            time.sleep(0.005)
            signal(processes, psutil.Process.suspend)
            time.sleep((time.perf_counter() - began) * (times - 1))
            signal(processes, psutil.Process.resume)

    thread = threading.Thread(target=starve)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def integrity(file):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(file)
        return database.execute("PRAGMA integrity_check").fetchone()[0]
