// The two parts of a board's layout that styles alone cannot do.

const LEAST_LINES = 2;

/** @type {Set<Element>} */
const measured = new Set();
const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { style } = /** @type {HTMLElement} */ (target);
    style.setProperty("--box-width", `${contentRect.width}px`);
    style.setProperty("--box-height", `${contentRect.height}px`);
  }
});

/** Keep each `.measured` box's size in `--box-width` and `--box-height`. A grid tries a box at
 * several sizes whenever any words change, and a drawing of 100% would be laid out at each.
 */
export function measureDrawings() {
  for (const box of [...measured].filter((each) => !each.isConnected)) {
    sizes.unobserve(box);
    measured.delete(box);
  }
  for (const box of document.querySelectorAll(".measured")) {
    if (!measured.has(box)) sizes.observe(box);
    measured.add(box);
  }
}

/** Take from the prompt whatever height the page has too much. If that cannot do, take none.
 * A box that may scroll would still ask for its whole height.
 */
export function fitPrompt() {
  const prompt = /** @type {HTMLElement | null} */ (document.querySelector(".stage .prompt"));
  const bar = prompt?.parentElement;
  if (!prompt || !bar) return;
  const excess = () => document.documentElement.scrollHeight - innerHeight;
  const { scrollTop } = prompt;
  prompt.style.maxHeight = bar.style.minHeight = "";
  if (excess() <= 0) return;
  bar.style.minHeight = "0";
  const room = prompt.clientHeight - excess();
  const line = Number.parseFloat(getComputedStyle(prompt).lineHeight);
  if (excess() > 0 && room >= LEAST_LINES * line) prompt.style.maxHeight = `${room}px`;
  prompt.scrollTop = scrollTop;
}
