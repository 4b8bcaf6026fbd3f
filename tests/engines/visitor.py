"""A person at the page in a WebDriver browser, who checks the floor as they go."""

import time

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.floor import PROBE

_PREPARE = """
localStorage.clear();
sessionStorage.clear();
localStorage['foxapple.visitor'] = JSON.stringify(String(Math.random())); // outranks the cookie
localStorage['foxapple.settings'] = JSON.stringify({ pace: 0, lang: arguments[0] });
"""
_LISTEN = """
window.errors = [];
addEventListener('error', (event) => errors.push(event.message));
addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
console.error = (...words) => errors.push(words.join(' '));
"""
_FIND = """
const dialog = document.querySelector('dialog[open]');
const scope = dialog ?? document.querySelector('body:not(.loading)');
return arguments[0].map((selector) => scope?.querySelector(selector)).find(Boolean);
"""
_FOUND = f"const found = (function () {{ {_FIND} }})(arguments[0]);"
_MIDDLE = """
arguments[0].scrollIntoView({ block: 'nearest' });
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2].map(Math.round);
"""
ENDING = ".ending"
_ONWARD = (
    ".stage .legal",
    ".risky",
    ":is(.stage, .sheet) .primary:not([aria-disabled])",
    ".sheet .round",
)


class Visitor:
    """`url` is where the page is served, and may have a path."""

    def __init__(self, driver, url):
        self.driver = driver
        self.url = url.rstrip("/")
        self.breaches = set()
        self._presses = 0

    def arrive(self, language, width, height):
        """Open the home page as a newcomer, with no pauses between moves, at about this size."""
        self.resize(width, height)
        self.driver.get(f"{self.url}/art/icon.svg")  # the page itself would go on writing
        self.driver.execute_script(_PREPARE, language)
        self.open(f"{self.url}/#/")

    def resize(self, width, height):
        """A desktop browser may refuse to be as narrow as a phone."""
        self.driver.set_window_size(width, height)
        frame = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + frame)
        # The page takes its new size a little after the window, and a click would miss until then.
        self._until(lambda: self.driver.execute_script("return innerHeight") == height, "its size")

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.driver.execute_script(_LISTEN)

    @property
    def errors(self):
        return self.driver.execute_script("return errors")

    def find(self, *selectors):
        """The text or value of what the earliest selector finds, in the dialog if one is open.

        It gives no element, which a redraw could remove on its way to the driver.
        """
        words = "return found && (found.value || found.textContent || found.tagName);"
        return self.driver.execute_script(_FOUND + words, selectors)

    def wait(self, *selectors):
        return self._until(lambda: self.find(*selectors), selectors)

    def _until(self, found, what):
        waiting = WebDriverWait(self.driver, 60, poll_frequency=0.03)
        return waiting.until(lambda _: found(), f"The page never had {what}")

    def look(self):
        self.breaches.update(self.driver.execute_script(f"return {PROBE}"))

    def press(self, *selectors):
        """Click with the pointer, which unlike WebDriver's own click works on SVG in WebKit."""
        self.wait(*selectors)
        self._presses += 1
        self.look()
        self._point_at(selectors, click=True)

    def follow(self, control, *results):
        """Press once the pointer is over the control, which a window changing size can delay."""

        def is_under_pointer(_):
            self._point_at([control], click=False)
            return self.driver.execute_script(
                _FOUND + "return found?.matches(':hover');", [control]
            )

        WebDriverWait(self.driver, 60, poll_frequency=0.03).until(is_under_pointer, control)
        self.press(control)
        self.wait(*results)

    def _point_at(self, selectors, click):
        middle = f"return found && (function () {{ {_MIDDLE} }})(found);"
        if point := self.driver.execute_script(_FOUND + middle, selectors):
            # Clicks on one spot count as a double click, which the page rightly ignores.
            x, y = point[0], point[1] + (-6, 6)[self._presses % 2]
            actions = ActionChains(self.driver, duration=0)
            pointer = actions.w3c_actions.pointer_action.move_to_location(x, y)
            if click:
                pointer.click()
            actions.perform()
            actions.reset_actions()

    def step(self):
        """Make a move, or press what stands before one. False if there is nothing to press."""
        if self.find(ENDING) or not self.find(*_ONWARD):
            return False
        self.press(ENDING, *_ONWARD)
        return True

    def play_out(self):
        deadline = time.monotonic() + 200
        while not self.find(ENDING):
            assert time.monotonic() < deadline, "The game has not ended."
            if not self.step():
                time.sleep(0.03)

    def check(self):
        self.look()
        assert self.errors == []
        assert self.breaches == set()
