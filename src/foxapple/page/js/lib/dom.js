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
  const dot = selector.indexOf(".");
  let classes = dot < 0 ? "" : selector.slice(dot + 1).replaceAll(".", " ");
  for (const name in props?.class) if (props?.class[name]) classes += classes ? ` ${name}` : name;
  const tag = dot < 0 ? selector : selector.slice(0, dot);
  return { tag, props: { ...props, class: classes || null }, children: flat(children) };
}

/** @param {Child} child @param {(VNode | string)[]} [into] */
function flat(child, into = []) {
  if (Array.isArray(child)) for (const each of child) flat(each, into);
  else if (child || child === 0) into.push(typeof child === "object" ? child : String(child));
  return into;
}

/** Make the children of `parent` match `content`. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const old = placed.get(parent) ?? [];
  const children = flat(content);
  if (!children.length && !old.length && !parent.firstChild) return;
  const inPlace = (/** @type {(typeof old)[0]} */ { child, node }, /** @type {number} */ at) =>
    alike(child, children[at]) && (typeof child === "string" || parent.contains(node));
  if (old.length && old.length === children.length && old.every(inPlace)) {
    old.forEach((place, at) => {
      place.child = children[at];
      update(place.node, place.child);
    });
    return;
  }
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const { child, node } of old) {
    const id = identity(child);
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const next = children.map((child) => {
    const node = spare.get(identity(child))?.shift() ?? create(parent, child);
    update(node, child);
    return { child, node };
  });
  placed.set(parent, next);
  // Remove first: moving a node would take its focus away.
  const nodes = next.map(({ node }) => node);
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
}

/** @param {VNode | string} one @param {VNode | string} two */
function alike(one, two) {
  if (typeof one === "string" || typeof two === "string") return one === two;
  const [a, b] = [one.props, two.props];
  return (
    (one.tag === two.tag && a.key === b.key && a.class === b.class) ||
    identity(one) === identity(two)
  );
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

/** @param {ChildNode} node @param {VNode | string} vnode */
function update(node, vnode) {
  const [element, before] = [/** @type {HTMLElement} */ (node), drawn.get(node)];
  if (typeof vnode === "string" || before === vnode) return; // a part may be kept between draws
  const old = before?.props ?? {};
  drawn.set(element, vnode);
  render(element, vnode.children);
  for (const name in vnode.props) setProp(element, name, vnode.props[name], old[name]);
  for (const name in old) if (!(name in vnode.props)) setProp(element, name, undefined, old[name]);
}

/** @param {HTMLElement} element @param {string} name @param {Props[string]} value
 * @param {Props[string]} old
 */
function setProp(element, name, value, old) {
  if (name === "value" || name === "checked") {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
  } else if (value === old || name === "key") {
    return;
  } else if (name.startsWith("on")) {
    if (!value !== !old) Reflect.set(element, name, value ? handle : null);
  } else if (name === "style") {
    for (const key in { ...old, ...value }) {
      if (value?.[key] !== old?.[key]) element.style.setProperty(key, value?.[key] ?? null);
    }
  } else {
    setAttribute(element, name, value);
  }
}

/** Call the handler that an element was last drawn with. @param {Event} event */
function handle(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const handler = drawn.get(element)?.props[`on${event.type}`];
  runHandler(event.type === "click" ? element : null, () => handler(event));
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
