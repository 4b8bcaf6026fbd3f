// Keeps a board's controls in the window, by letting long words scroll inside the prompt.
// Styles alone cannot: a box that may scroll still asks for its whole height.

const LEAST_LINES = 2;

/** Take from the prompt whatever height the page has too much. If that cannot do, take none. */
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
