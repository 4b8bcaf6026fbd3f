"""The floor under every screen: what must stay large enough, uncovered and within the page.

A square is at least 32 px, a path's space 20 px and words 11 px. Nothing covers or clips text or
a control, and the page never scrolls sideways. With a dialog open, only the dialog is measured.

From 320×553 or 568×320 up, with text at its usual size, a game must also fit without scrolling. The
square orchard's squares are then 44 px, the path fills its glade, and a bot's name is whole.
"""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

_SOURCE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").replace("export ", "")

PROBE = f"(() => {{ {_SOURCE}; return breaches(); }})()"
"""A JavaScript expression for any engine, whose value is the list of breaches."""


def breaches(page):
    """Every breach on the screen that a Playwright page shows, as "rule: element: detail"."""
    return page.evaluate(PROBE)


def looks_right(player, axe_options=None):
    """Once a player's screen has loaded, it keeps the floor and passes axe."""
    player.page.wait_for_selector("body:not(.loading) main > *", state="attached")
    assert breaches(player.page) == []
    found = Axe().run(player.page, options=axe_options or {"resultTypes": ["violations"]})
    broken = found.response["violations"]
    assert [(rule["id"], node["html"]) for rule in broken for node in rule["nodes"]] == []


class Display:
    """A Chromium page's window size and the browser's own text size.

    A full-page screenshot puts the text back to its usual size.
    """

    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)
        self._session.send("Page.enable")

    def set(self, width, height, text=100):
        """`text` is a percentage. It sets the default font size, which media queries follow too."""
        self._page.set_viewport_size({"width": width, "height": height})
        sizes = {"standard": 16 * text // 100, "fixed": 13 * text // 100}
        self._session.send("Page.setFontSizes", {"fontSizes": sizes})
        # One frame tells the page of the change, and the next shows its answer.
        self._page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
