// The address and the browser's history. A sheet adds an entry, so that Back closes it.
//
// Such an entry covers the one beneath it. It stays when the sheet is closed by hand, because
// going back is asynchronous and would race the next link. Back then passes over both at once.

/** @typedef {{depth: number, covers?: boolean}} Entry */

/** @type {Entry} */
let entry = history.state ?? { depth: 0 };
let hash = location.hash;
let listeners = { onaddress() {}, closeSheet: () => false };

/** `closeSheet` tells whether one was open. @param {typeof listeners} given */
export function followHistory(given) {
  listeners = given;
  record("replaceState", entry, location.hash); // it may have changed while the page was starting
  addEventListener("popstate", moved);
  addEventListener("hashchange", moved);
}

/** Open another screen. @param {string} route @param {{replace?: boolean}} [how] */
export function go(route, { replace = false } = {}) {
  if (replace || `#/${route}` === hash) setAddress(route);
  else record("pushState", { depth: entry.depth + 1 }, `#/${route}`);
  listeners.onaddress();
}

/** Change the address and keep the screen, so that a reload comes back here. @param {string} route */
export function setAddress(route) {
  record("replaceState", entry, `#/${route}`);
}

export function coverEntry() {
  if (!entry.covers) record("pushState", { depth: entry.depth + 1, covers: true }, hash);
}

/** @param {"pushState" | "replaceState"} method @param {Entry} next @param {string} fragment */
function record(method, next, fragment) {
  history[method](next, "", location.pathname + location.search + fragment);
  entry = next;
  hash = location.hash;
}

function moved() {
  const same = location.hash === hash;
  /** @type {Entry} */
  const next = history.state ?? (same ? entry : { depth: entry.depth + 1 });
  if (entry.covers && next.depth === entry.depth - 1) {
    record("replaceState", next, hash);
    if (!listeners.closeSheet()) history.back();
    return;
  }
  record("replaceState", next, location.hash);
  if (!same) listeners.onaddress();
}
