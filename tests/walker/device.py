"""One person's phone or laptop, and what a hand can do to it."""

from pathlib import Path

from playwright.sync_api import Error

from tests.browser.floor import PROBE, Display
from tests.browser.player import Player

_AGENT = Path(__file__).with_name("agent.js").read_text(encoding="utf-8")
_LOOK = "async () => ({ ...(await walker.sense(1500)), breaches: walker.breaches() })"


class Device:
    def __init__(self, browser, url, routes, **settings):
        """The name of each route that the page passes through is counted in `routes`."""
        self.player = Player(browser, url, story=True, has_touch=True, **settings)
        self.url = url
        self.page = self.player.page
        self.page.add_init_script(f"{{ {_AGENT}; walker.breaches = () => {PROBE}; }}")
        self.page.on("framenavigated", lambda frame: routes.update(_route(frame.url)))
        self.page.on("filechooser", lambda chooser: chooser.set_files(self.file))
        self.page.on("popup", lambda popup: popup.close())
        self.display = Display(self.page)
        self.file = []
        self.offline = False
        self.sight = None

    def close(self):
        self.player.context.close()

    def look(self):
        for tries_left in (2, 1, 0):
            try:
                if not self.page.url.startswith(self.url):
                    self._go_online()  # Back, or a reload with no network, has left the page
                    self.open("")
                self.sight = self.page.evaluate(_LOOK)
                break
            except Error:
                if not tries_left:
                    raise
                self.page.wait_for_load_state()  # the page has reloaded itself
        return self.sight

    def script_errors(self):
        errors, self.player.errors[:] = self.player.errors[:], []
        return [f"script error: {error.splitlines()[0][:160]}" for error in errors]

    def open(self, route):
        self.page.goto(f"{self.url}/#/{route}")

    def press(self, index, across=0.5, finger=True, times=1):
        point = self.page.evaluate("(args) => walker.reach(...args)", [index, across])
        if point and finger:
            for _ in range(times):
                self.page.touchscreen.tap(*point)
        elif point:
            self.page.mouse.click(*point, click_count=times)

    def spoil_next_request(self, fault):
        self.page.evaluate("(fault) => { walker.fault = fault; }", fault)

    def go_offline(self):
        self.offline = True
        self.player.context.set_offline(True)

    def _go_online(self):
        if self.offline:
            self.player.context.set_offline(False)
            self.offline = False

    def mend_network(self):
        self._go_online()
        self.page.evaluate("window.walker?.release()")


def _route(address):
    _, found, route = address.partition("#/")
    return [route.split("/")[0]] if found else []
