// A small keyed virtual DOM. Elements outlive a redraw, so focus and CSS transitions do too.
// Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, VNode>} */
const drawn = new WeakMap();

/** The nodes that were last put into each element. A translating browser swaps them for its own.
 * @type {WeakMap<Element, {child: VNode | string, node: ChildNode}[]>}
 */
const placed = new WeakMap();

/** @type {(clicked: Element | null, handle: () => unknown) => void} */
let runHandler = (_, handle) => void handle();

/** Route every event handler through `wrapper`. @param {typeof runHandler} wrapper */
export function wrapHandlers(wrapper) {
  runHandler = wrapper;
}

/**
 * Describe an element: `h("button.primary", { onclick }, "Play")`.
 * The `class` prop is an object of flags; `style` sets CSS properties; `key` names a list's item.
 * @param {string} selector
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  for (const [name, on] of Object.entries(props?.class ?? {})) if (on) classes.push(name);
  return { tag, props: { ...props, class: classes.join(" ") || null }, children: flat(children) };
}

/** @param {Child} child @returns {(VNode | string)[]} */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (child === false || child === null || child === undefined || child === "") return [];
  return [typeof child === "object" ? child : String(child)];
}

/** Make the children of `parent` match `content`. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const old = placed.get(parent) ?? [];
  const children = flat(content);
  if (!children.length && !old.length && !parent.firstChild) return;
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const { child, node } of old) {
    const id = identity(child);
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const next = children.map((child) => {
    const node = spare.get(identity(child))?.shift() ?? create(parent, child);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    return { child, node };
  });
  placed.set(parent, next);
  const inPlace = (/** @type {(typeof next)[0]} */ { child, node }, /** @type {number} */ at) =>
    node === old[at].node && (typeof child === "string" || parent.contains(node));
  if (old.length && next.length === old.length && next.every(inPlace)) return;
  // Remove first: moving a node would take its focus away.
  const nodes = next.map(({ node }) => node);
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
}

/** Changed words get a new node, which a translating browser then notices.
 * @param {VNode | string} child
 */
function identity(child) {
  if (typeof child === "string") return `#text ${child}`;
  return `${child.tag} ${child.props.key ?? child.props.class?.split(" ")[0] ?? ""}`;
}

/** @param {Element} parent @param {VNode | string} child @returns {ChildNode} */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const svg = child.tag === "svg" || parent.namespaceURI === SVG;
  return svg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {HTMLElement} element @param {VNode} vnode */
function update(element, vnode) {
  if (drawn.get(element) === vnode) return; // a part that is kept from one draw to the next
  const old = drawn.get(element)?.props ?? {};
  drawn.set(element, vnode);
  render(element, vnode.children);
  for (const name of Object.keys({ ...old, ...vnode.props })) {
    const value = vnode.props[name];
    if (name.startsWith("on")) {
      const clicked = name === "onclick" ? element : null;
      const handle = (/** @type {Event} */ event) => runHandler(clicked, () => value(event));
      Reflect.set(element, name, value && handle);
    } else if (name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
    } else if (name === "style") {
      for (const key of Object.keys({ ...old.style, ...value })) {
        element.style.setProperty(key, value?.[key] ?? null);
      }
    } else if (name !== "key" && value !== old[name]) {
      setAttribute(element, name, value);
    }
  }
}

/** Name what a control does now. A redraw may give the same element another job.
 * @param {Element} control
 */
export function purposeOf(control) {
  const vnode = drawn.get(control);
  const label = control.matches(".button") && vnode ? wordsOf(vnode) : "";
  return [vnode?.props["data-move"], vnode?.props.href, label].join(" ");
}

/** @param {VNode | string} child @returns {string} */
function wordsOf(child) {
  return typeof child === "string" ? child : child.children.map(wordsOf).join("");
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const flag = typeof value === "boolean" && !name.startsWith("aria-");
  if (flag) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** Return one of the elements that index.html holds. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
