// The walker's part inside the page: it spoils requests, and reports what the page shows.

const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button], .choice";
const SPOKEN = ["aria-label", "aria-valuetext", "title", "alt", "placeholder"];
const realFetch = window.fetch;
const frame = () => new Promise(requestAnimationFrame);
/** The address that each line of the live region was spoken at. */
const spokenAt = new WeakMap();
let pending = 0;
let held = [];
let controls = [];
/** The seat whose hand has shown since the last curtain at this address. */
let holder = {};
let bareHandovers = 0;

window.fetch = async (...request) => {
  const { fault } = walker;
  walker.fault = null;
  const hold = () =>
    new Promise((release, abort) => {
      const signal = request[1]?.signal;
      held.push(release);
      signal?.addEventListener("abort", () => abort(signal.reason));
    });
  if (fault === "drop the request") throw new TypeError("Failed to fetch");
  if (fault === "delay the request") await hold();
  pending++;
  const answer = await realFetch(...request).finally(() => pending--);
  if (fault === "drop the answer") throw new TypeError("Failed to fetch");
  if (fault === "delay the answer") await hold();
  return answer;
};

function shownSeat() {
  return document.querySelector(".held[data-move]")?.dataset.move[0] ?? null;
}

new MutationObserver(() => {
  for (const line of document.querySelectorAll("#live > *")) {
    if (!spokenAt.has(line)) spokenAt.set(line, location.hash);
  }
  if (holder.at !== location.hash || document.querySelector(".curtain")) holder = {};
  const seat = !document.querySelector("body.loading") && shownSeat();
  if (seat && holder.seat && holder.seat !== seat) bareHandovers++;
  if (seat) holder = { at: location.hash, seat };
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-move"] });

/** All that a person could read or hear in these elements, hidden or not. */
function wordsOf(elements) {
  return elements
    .flatMap((element) => [
      ...[...element.childNodes].filter((node) => node instanceof Text).map(({ data }) => data),
      ...SPOKEN.map((name) => element.getAttribute(name) ?? ""),
    ])
    .join("\n");
}

/** The texts of an element in which Hebrew, the walker's script from right to left, is not set apart. */
function reordering({ childNodes }) {
  const texts = [...childNodes].filter((node) => node instanceof Text).map(({ data }) => data);
  const bare = texts.join("").replace(/\u2068.*?\u2069/g, "");
  return /[א-ת]/.test(bare) && /[^א-ת]/.test(bare) ? [bare] : [];
}

function describe(control) {
  const label = control.closest("label") ?? control;
  const words = control.dataset.move ?? control.getAttribute("aria-label") ?? label.textContent;
  const kinds = {
    disabled: "[aria-disabled=true], :disabled",
    file: "[type=file]",
    field: "input[type=text]:not([readonly]), textarea",
    move: ".legal, .space.choice",
    board: ".square, .held",
    onward: ".stage .primary, .curtain button",
    leave: "header a",
    close: ".sheet-head button",
    primary: ".primary",
    risky: ".risky",
  };
  const kind = Object.keys(kinds).find((name) => control.matches(kinds[name])) ?? "other";
  return { kind, name: words.trim().slice(0, 40) };
}

const walker = {
  /** What befalls the next request. */
  fault: null,

  release() {
    walker.fault = null;
    for (const release of held) release();
    held = [];
  },

  /** Wait until no request is under way, or for `patience` ms, and report what shows. */
  async sense(patience) {
    const deadline = performance.now() + patience;
    const waiting = () => pending || (!held.length && document.querySelector("body.loading"));
    do await frame();
    while (waiting() && performance.now() < deadline);
    await frame();
    const dialog = document.querySelector("dialog[open]");
    const count = (selector) => document.querySelectorAll(selector).length;
    controls = [...(dialog ?? document).querySelectorAll(CONTROLS)].filter((control) =>
      control.checkVisibility({ visibilityProperty: true }),
    );
    const all = [...document.querySelectorAll("title, body *:not(noscript, #live *)")];
    const table = all.filter((element) => !element.closest(".rules"));
    const live = [...document.querySelectorAll("#live > *")];
    const handovers = bareHandovers;
    bareHandovers = 0;
    return {
      hash: location.hash,
      controls: controls.map(describe),
      dialog: Boolean(dialog),
      link: dialog?.querySelector("input[readonly]")?.value ?? null,
      held: held.length > 0,
      loading: count("body.loading") > 0 || !count("#app *, dialog[open]"),
      stage: count(".stage") > 0,
      prompt: document.querySelector(".prompt")?.textContent ?? "",
      offered: count(".stage .legal, .stage .button:not([aria-disabled=true])") > 0,
      curtain: count(".curtain") > 0,
      seat: shownSeat(),
      handovers,
      unheard: Boolean(dialog) && !dialog.querySelector("[aria-live]"),
      reordering: all.filter((element) => !element.matches("bdi")).flatMap(reordering),
      faceUp: count(".stage .token:not(.back)"),
      words: wordsOf([...all, ...live]),
      tableWords: wordsOf(table),
      spoken: wordsOf(live.filter((line) => spokenAt.get(line) === location.hash)),
      data: table.flatMap((element) => Object.values(element.dataset)).join(" "),
    };
  },

  /** Scroll to a control of the last report, and give a point that is `across` its width. */
  reach(index, across) {
    const control = controls[index];
    if (!control?.isConnected) return null;
    for (const block of ["nearest", "center"]) {
      control.scrollIntoView({ block, behavior: "instant" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const point = [x + width * across, y + height / 2];
      if (block === "center" || control.contains(document.elementFromPoint(...point))) return point;
    }
  },
};

window.walker = walker;
