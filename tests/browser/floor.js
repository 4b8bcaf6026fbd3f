// Measures the screen that is shown against the floor, in any engine. floor.py runs it.

const LEAST = { square: 32, space: 20, words: 11 };
/** Boxes may share this many pixels, as rounded corners and shadows do. */
const SLACK = 2;
const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button]";
/** What a game is held to on a phone or anything larger, with text at its usual size. */
const PHONE = { square: 44, space: 27, shareOfGlade: 0.88 };
const SHAPES = "rect, circle, image";

/** Every breach of the floor, as "rule: element: detail". */
export function breaches() {
  for (const animation of document.getAnimations()) {
    const { endTime, delay } = animation.effect.getComputedTiming();
    if (endTime !== Infinity && delay < 1000) animation.finish();
  }
  const root = document.querySelector("dialog[open]") ?? document.body;
  const parts = survey(root);
  const found = [
    ...tooSmall(root, parts),
    ...sideways(root),
    ...parts.filter(isContent).flatMap(cutOff),
    ...covered(parts),
    ...(root === document.body && isPhoneOrLarger() ? crowded(parts) : []),
  ];
  return [...new Set(found)];
}

function isContent({ kind }) {
  return kind !== "paint";
}

/** The lines of text, the controls and the painted boxes that show under `root`. */
function survey(root) {
  const parts = [];
  const visit = (element, parent) => {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.clipPath === "inset(50%)") return;
    if (element.matches("#flights, noscript, script, title, option")) return;
    const svg = element.ownerSVGElement;
    const faded = parent?.faded || style.opacity === "0";
    const scale = (parent?.scale ?? 1) * (Number.parseFloat(style.scale) || 1);
    const painted = svg
      ? element.matches(SHAPES) && (element.matches("image") || isOpaque(style.fill))
      : element.matches("img, svg.icon, progress") || isOpaque(style.backgroundColor);
    const node = { element, style, parent, svg, faded, scale, painted };
    const add = (kind, measure, more) => {
      const box = measure();
      if (box.width && box.height) parts.push({ ...node, kind, measure, box, ...more });
    };
    const shown = style.visibility === "visible";
    if (shown && element.matches(CONTROLS)) add("control", () => element.getBoundingClientRect());
    if (shown && painted && !faded) add("paint", () => paintBox(element));
    const folded = element.matches("details:not([open])");
    for (const child of element.childNodes) {
      if (folded && child.nodeName !== "SUMMARY") continue;
      if (child instanceof Element) visit(child, node);
      else if (child instanceof Text && child.data.trim() && shown && !faded) {
        const matrix = svg && element.getScreenCTM();
        const size =
          Number.parseFloat(style.fontSize) * (svg ? Math.hypot(matrix.a, matrix.b) : scale);
        const range = new Range();
        range.selectNodeContents(child);
        const lines = () => (svg ? [element.getBoundingClientRect()] : [...range.getClientRects()]);
        lines().forEach((_, line) => {
          add("text", () => inkBox(lines()[line], size), { size, line, text: child.data });
        });
      }
    }
  };
  visit(root, null);
  return parts;
}

function isOpaque(colour) {
  return colour !== "none" && Number(/^rgba\(.*, (.*)\)$/.exec(colour)?.[1] ?? 1) > 0.3;
}

/** A line's box includes the font's leading, and the letters do not. */
function inkBox({ x, y, width, height }, size) {
  return new DOMRect(x, y + height / 2 - size * 0.36, width, height && size * 0.72);
}

/** A picture or a disc leaves the edges of its box clear. */
function paintBox(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const edge = element.matches("img, image, circle") ? 0.15 : 0;
  const inner = 1 - 2 * edge;
  return new DOMRect(x + width * edge, y + height * edge, width * inner, height * inner);
}

function name({ element, text }) {
  const own = (each) => [each.localName, ...[...each.classList].slice(0, 2)].join(".");
  const named = element.closest("[class]") ?? element;
  const path = named === element ? own(element) : `${own(named)} ${own(element)}`;
  return text ? `${path} "${text.trim().slice(0, 30)}"` : path;
}

function* tooSmall(root, parts) {
  for (const [rule, selector] of [
    ["square", ".square > .ground"],
    ["space", ".stone"],
  ]) {
    const boxes = [...root.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
    const least = Math.min(...boxes.flatMap(({ width, height }) => [width, height]));
    if (least < LEAST[rule] - 0.05) yield `small ${rule}: ${selector}: ${least.toFixed(1)} px`;
  }
  for (const part of parts.filter(({ kind }) => kind === "text")) {
    if (part.size < LEAST.words - 0.05) {
      yield `small words: ${name(part)}: ${part.size.toFixed(1)} px`;
    }
    if (part.line && /^\d+$/.test(part.text)) yield `broken number: ${name(part)}: on two lines`;
  }
}

function isPhoneOrLarger() {
  const usual = getComputedStyle(document.documentElement).fontSize === "16px";
  const [width, height] = [innerWidth, innerHeight];
  return usual && ((width >= 320 && height >= 553) || (width >= 568 && height >= 320));
}

/** A board that has given up its room, or a control of it that takes scrolling to reach. */
function* crowded(parts) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const square = box(".stage.roomy .square > .ground");
  if (square?.width < PHONE.square - 0.05) yield `small square: ${square.width.toFixed(1)} px`;
  for (const seat of all(".stage.roomy .picking")) {
    const [a, b] = [...seat.querySelectorAll(".basket")].map((e) => e.getBoundingClientRect());
    if (Math.abs(a.top - b.top) > SLACK && Math.abs(a.left - b.left) > SLACK)
      yield "askew: baskets";
  }
  const glade = box(".glade:not(.upright)");
  if (glade) {
    const stone = box(".glade .stone").width;
    const spans = ((all(".glade .space").length + 0.2) * 41 * stone) / 36 / glade.width;
    if (stone < PHONE.space && spans < PHONE.shareOfGlade)
      yield `small path: ${stone.toFixed(1)} px`;
    const cage = box(".glade .captive");
    if (cage && overlap(cage, box(".glade .path-box"))) yield "covered: cage";
  }
  for (const element of all(".plate:has(.bot) .name")) {
    if (element.clientWidth > 1 && element.scrollWidth > element.clientWidth) {
      yield `cut short: ${name({ element, text: element.textContent })}`;
    }
  }
  for (const part of parts
    .filter(isContent)
    .filter(({ element }) => element.closest(".stage-card"))) {
    const bar = box(".stage-card .go");
    if (!part.element.closest(".go") && bar && overlap(part.box, bar))
      yield `covered: ${name(part)}`;
  }
  // These may take more height than a phone has: a bar of news, and a home-made long path.
  const excused = box(".update, .notice .button") || all(".glade .space").length > 11;
  const below = document.documentElement.scrollHeight - innerHeight;
  if (box(".stage") && !excused && below > 1) yield `below the fold: ${below} px`;
}

function* sideways(root) {
  for (const element of new Set([document.documentElement, root.closest("dialog") ?? []].flat())) {
    const extra = element.scrollWidth - element.clientWidth;
    if (extra > 1) yield `sideways scroll: ${element.localName}: ${extra} px`;
  }
}

/** Text or a control that leaves the page, a box that clips it, or the box that it is painted on. */
function cutOff(part) {
  const { box } = part;
  const beyond = (outer, scrolls) =>
    Math.max(
      outer.left - box.left,
      box.right - outer.right,
      ...(scrolls ? [] : [outer.top - box.top, box.bottom - outer.bottom]),
    ) > SLACK;
  let backed = Boolean(part.svg) || part.kind === "control";
  let scrolls = false;
  for (let node = part.kind === "text" ? part : part.parent; node; node = node.parent) {
    const { element, style, painted } = node;
    if (element === document.body || node.svg) continue;
    // A player's own name may be of any length, and may end in an ellipsis.
    if (element.matches("bdi") && style.textOverflow === "ellipsis") return [];
    scrolls ||= /auto|scroll/.test(style.overflowY);
    const clips = style.overflowX !== "visible";
    const backs = !backed && (painted || element.matches(CONTROLS));
    if ((clips || backs) && beyond(element.getBoundingClientRect(), scrolls)) {
      return [`${clips ? "clipped" : "spills"}: ${name(part)}: out of ${name({ element })}`];
    }
    backed ||= backs;
  }
  const page = new DOMRect(0, -scrollY, document.documentElement.clientWidth, 1e9);
  return beyond(page, scrolls) ? [`clipped: ${name(part)}: out of the page`] : [];
}

function overlap(a, b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  const real = right - left > SLACK && bottom - top > SLACK;
  return real && { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** The part of a box that its clipping and scrolling ancestors let show. */
function showing(part, box) {
  let { left, top, right, bottom } = box;
  for (let node = part; node; node = node.parent) {
    if (node.svg || node.style.overflowX === "visible") continue;
    const outer = node.element.getBoundingClientRect();
    [left, top] = [Math.max(left, outer.left), Math.max(top, outer.top)];
    [right, bottom] = [Math.min(right, outer.right), Math.min(bottom, outer.bottom)];
  }
  return { left, top, right, bottom };
}

function covered(parts) {
  const found = [];
  const doubtful = [];
  for (const part of parts) part.seen = showing(part, part.box);
  parts.forEach((under, low) => {
    if (!isContent(under)) return;
    parts.forEach((over, high) => {
      if (!overlap(under.seen, over.seen)) return;
      if (under.element.contains(over.element) && under.kind === "control") return;
      if (over.element.contains(under.element) && over.kind !== "text") return;
      if (over.element === under.element) return;
      if (over.kind === "control" && under.kind !== "control") return;
      if (under.faded && under.element.parentElement.contains(over.element)) return;
      // Within a board, pieces stand on squares, and the later part is on top.
      if (!under.svg || under.svg !== over.svg) doubtful.push([under, over]);
      else if (under.kind === "text" && high > low) found.push([under, over]);
    });
  });
  if (doubtful.length) found.push(...probing(() => doubtful.filter(staysCovered)));
  return found.map(([under, over]) => `covered: ${name(under)}: by ${name(over)}`);
}

/** Whether `over` is on top wherever the page is scrolled to, as a sticky bar is not. */
function staysCovered([under, over]) {
  return ["nearest", "center", "end", "start"].every((block) => {
    under.element.scrollIntoView({ block, behavior: "instant" });
    const point = overlap(showing(under, under.measure()), showing(over, over.measure()));
    if (!point) return false;
    if (under.kind === "text" && over.kind === "text") return true;
    const stack = document.elementsFromPoint(point.x, point.y);
    const [low, high] = [under, over].map(({ element }) =>
      stack.findIndex((each) => element.contains(each)),
    );
    return high >= 0 && (low < 0 || high < low);
  });
}

/** Runs `test` with every element open to hit tests, and then puts the scrolling back. */
function probing(test) {
  const scrolled = [...document.querySelectorAll("*")]
    .filter((element) => element.scrollHeight > element.clientHeight)
    .map((element) => [element, element.scrollTop]);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [sheet];
  try {
    return test();
  } finally {
    document.adoptedStyleSheets = [];
    for (const [element, top] of scrolled) element.scrollTop = top;
  }
}
