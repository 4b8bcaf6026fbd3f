"""A person at the page, for tests: one browser context, with what they can see and do."""

import json

from playwright.sync_api import expect

from tools.programs import installed_chromium

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 375, "height": 553}
NARROW = {"width": 320, "height": 660}
LAPTOP = {"width": 1366, "height": 690}

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
_FEWER_PROCESSES = ("--in-process-gpu", "--enable-features=NetworkServiceInProcess2")
"""These save about a quarter of the processor time that a page's many small requests take."""
_FOLLOW = """(address) => new Promise((done) => {
  addEventListener('hashchange', () => done(), { once: true });
  location.href = address;
})"""
_ASK = """async ([method, path, body]) => {
  const { send } = await import('./js/lib/api.js');
  const { pageLife: life } = await import('./js/lib/lifetime.js');
  return send(method, path, { body: body ?? undefined, life, quiet: true });
}"""
_NAME = """async (name) => {
  const { changeMe, sendOutbox } = await import('./js/lib/outbox.js');
  changeMe({ name });
  await sendOutbox();
}"""

expect.set_options(timeout=30_000)


def launch(playwright, *flags):
    path = installed_chromium()
    return playwright.chromium.launch(
        executable_path=path, args=[*QUIET.split(), *_FEWER_PROCESSES, *flags]
    )


class Player:
    """`pace` 0 drops the pauses between moves, and sound is off unless `settings` are given.

    Errors in the page's console go to `errors`.
    """

    storage_prefix = "foxapple"

    def __init__(
        self, browser, url, size=LAPTOP, pace=0, story=False, aids=None, settings=None, **context
    ):
        self.url = url
        self.errors = []
        usual = {"locale": "en-GB", "reduced_motion": "no-preference" if pace else "reduce"}
        self.context = browser.new_context(viewport=size, **usual | context)
        self.context.set_default_timeout(30_000)
        chosen = {"pace": pace, "aids": aids or {}} | (
            {"sound": False} if settings is None else settings
        )
        kept = {"settings": chosen, "story.duet": not story}
        self.context.add_init_script(
            f"for (const [name, value] of Object.entries({json.dumps(kept)}))"
            f" if (location.host) localStorage[`{self.storage_prefix}.${{name}}`]"
            " ??= JSON.stringify(value);"
        )
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        return page

    def _note(self, message):
        expected = ("Failed to load resource", "WebSocket connection")  # refusals and restarts
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def visit(self, route=""):
        address = f"{self.url}/#/{route}"
        if self.page.url == address:
            self.page.reload()
        elif self.page.url.startswith(f"{self.url}/"):
            self.page.evaluate(_FOLLOW, address)
        else:
            self.page.goto(address)
        self.page.wait_for_selector("body:not(.loading) main > *")
        return self

    def open_table(self, **request):
        """Start a table as the page itself does, with fields that its forms lack (a seed)."""
        if not self.page.url.startswith(f"{self.url}/"):
            self.visit()
        self.page.evaluate(
            "async (request) => (await import('./js/table/start.js')).openTable(request)", request
        )
        self.page.wait_for_selector("body:not(.loading) .stage")
        return self

    def button(self, name):
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open])) #app")
        kinds = (scope.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
        return next(kinds).or_(next(kinds)).first

    def press(self, name):
        self.button(name).click()

    def from_menu(self, game, menu, item):
        """Press an item in one of the two menus under a game's cover."""
        self.page.locator(f"[data-game={game}]").get_by_role("button", name=menu).click()
        self.press(item)

    def unfold(self, label="More choices"):
        summary = self.page.locator("summary", has_text=label)
        if not summary.evaluate("(summary) => summary.parentElement.open"):
            summary.click()
        return self

    def dialog(self, title):
        expect(self.page.locator("dialog[open] h2")).to_have_text(title)

    def choose(self, label):
        self.page.get_by_label(label, exact=True).first.check()

    @property
    def prompt(self):
        return self.page.locator(".prompt")

    @property
    def notice(self):
        return self.page.get_by_role("alert")

    @property
    def table_id(self):
        return self.page.url.rsplit("/", 1)[1]

    def ask(self, request, **body):
        """Make a request, such as "GET inbox", as the page's present player."""
        return self.page.evaluate(_ASK, [*request.split(" "), body or None])

    def named(self, name):
        self.visit().page.evaluate(_NAME, name)
        return self

    def view(self):
        """The table as the server shows it to this player's first seat."""
        return self.page.evaluate(
            """async (id) => {
              const api = await import('./js/lib/api.js');
              const [seat] = await api.findSeats(id);
              return api.get(`tables/${id}`, seat);
            }""",
            self.table_id,
        )

    def legal(self):
        self.page.wait_for_selector(".stage .legal")
        return self.page.eval_on_selector_all(".legal", "all => all.map((e) => e.dataset.move)")

    def control(self, move):
        return self.page.locator(f'[data-move="{move}"]')

    def play(self, move):
        """Click a marked move, through the curtain and the pause if they are in the way."""
        wanted = f'.legal[data-move="{move}"]'
        barrier = ".curtain button:not([aria-disabled]), .actions .primary:has-text('Next round')"
        while True:
            self.page.wait_for_selector(f"{wanted}, {barrier}")
            if self.page.locator(wanted).count():
                break
            self.lift(barrier)
        with self.page.expect_response(lambda answer: answer.request.method == "POST"):
            self.page.click(wanted)
            if self.page.locator("dialog[open]:has-text('too many apples')").count():
                self.press("Take it anyway")
        self.page.wait_for_selector(wanted, state="detached")

    def lift(self, selector):
        element = self.page.wait_for_selector(selector)
        element.click()
        element.wait_for_element_state("hidden")

    def play_out(self, choose=lambda legal: legal[0]):
        """Play until the end screen opens, and return the moves made."""
        made = []
        pause = ".actions .primary:has-text('Next round')"
        while True:
            self.page.wait_for_selector(f".stage .legal, {pause}, dialog .ending")
            if self.page.locator("dialog .ending").count():
                return made
            if self.page.locator(pause).count():
                self.lift(pause)
            else:
                made.append(choose(self.legal()))
                self.play(made[-1])

    def overflow(self):
        """How far the page scrolls sideways, and downward."""
        return self.page.evaluate(
            "[document.documentElement.scrollWidth - innerWidth,"
            " document.documentElement.scrollHeight - innerHeight]"
        )
