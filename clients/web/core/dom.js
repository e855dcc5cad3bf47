/**
 * Pages are functions from state to a tree of `h(...)`, and `redraw` makes the document match.
 *
 * Elements are kept and patched, so focus, scrolling and transitions survive. Strings only ever
 * become text nodes and styles go through the CSSOM, so there is no way to inject markup.
 */

import { glide } from "./motion.js";

/**
 * @typedef {Record<string, any>} Props
 * @typedef {Tag | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

class Tag {
  /** @param {string} selector @param {Props} props @param {Children} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describe an element: `h("button.primary", {onclick}, "Play")`.
 *
 * Props are attributes, except `key` (its identity among its siblings), `class` (a string, or an
 * object of booleans), `style` (an object), `on...` (a redraw follows each call), `value`,
 * `checked`, and `created` and `drawn`, which are called with the element.
 *
 * @param {string} selector @param {Props | Child} [props] @param {Children} children
 */
export function h(selector, props, ...children) {
  return isProps(props)
    ? new Tag(selector, props, children)
    : new Tag(selector, {}, [props, ...children]);
}

/** @param {Props | Child} value @returns {value is Props} */
function isProps(value) {
  return typeof value === "object" && value?.constructor === Object;
}

/** @type {WeakMap<Element, Props>} */
const propsOf = new WeakMap();
/** @type {WeakMap<Element, Map<string, ChildNode>>} */
const childrenOf = new WeakMap();
/** @type {WeakMap<Element, Map<string, Tag | string>>} */
const drawnIn = new WeakMap();
/** @type {WeakSet<Element>} */
const working = new WeakSet();
/** @type {(() => void)[]} */
const afterwards = [];
let paint = () => {};
let scheduled = false;

/** @param {Element} root @param {() => Child} draw */
export function mount(root, draw) {
  paint = () => {
    const tree = draw();
    glide(root, () => patchChildren(root, [tree]));
    for (const callback of afterwards.splice(0)) callback();
  };
  redraw();
}

/** Draw again soon, once. It uses no animation frame, since a hidden tab gets none. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    paint();
  });
}

/** Run something once the document shows the present state. @param {() => void} callback */
export function afterDraw(callback) {
  afterwards.push(callback);
  redraw();
}

/**
 * A child with no key is matched by its index, which an omitted child also takes up.
 * @param {Children} children @param {string} path @param {Map<string, Tag | string>} found
 */
function identify(children, path = "", found = new Map()) {
  children.forEach((child, index) => {
    const place = `${path}/${index}`;
    if (Array.isArray(child)) identify(child, place, found);
    else if (child instanceof Tag) {
      const key = child.props.key === undefined ? place : `#${child.props.key}`;
      const id = `${child.selector} ${key}`;
      found.set(found.has(id) ? id + place : id, child);
    } else if (typeof child === "string" || typeof child === "number") {
      if (child !== "") found.set(place, String(child));
    }
  });
  return found;
}

/** @param {Element} parent @param {Children} children */
function patchChildren(parent, children) {
  const wanted = identify(children);
  const nodes = childrenOf.get(parent) ?? new Map();
  const drawn = drawnIn.get(parent) ?? new Map();
  childrenOf.set(parent, nodes);
  drawnIn.set(parent, wanted);
  // A browser that translates the page puts nodes of its own in place of our text. They may stay
  // until that text changes.
  if ([...nodes.values()].some((node) => node.parentNode !== parent)) {
    if (sameText(drawn, wanted)) {
      for (const [id, child] of wanted)
        if (child instanceof Tag) patchElement(nodes.get(id), child);
      return;
    }
    const ours = new Set(nodes.values());
    for (const node of [...parent.childNodes]) if (!ours.has(node)) node.remove();
  }
  for (const [id, node] of nodes) {
    if (wanted.has(id)) continue;
    node.remove();
    nodes.delete(id);
  }
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = nodes.get(id) ?? create(child, parent);
    nodes.set(id, node);
    if (child instanceof Tag) patchElement(node, child);
    else if (drawn.get(id) !== child) node.data = child;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Whether the same children are in the same order, with the same text. @param {Map<string, Tag | string>[]} both */
function sameText(...both) {
  const [before, after] = both.map((children) =>
    JSON.stringify([...children].map(([id, child]) => [id, child instanceof Tag || child])),
  );
  return before === after;
}

/** @param {Tag | string} child @param {Element} parent */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  const name = child.selector.split(".")[0] || "div";
  const drawing = name === "svg" || parent.namespaceURI === SVG;
  const element = drawing ? document.createElementNS(SVG, name) : document.createElement(name);
  if (child.props.created) afterwards.push(() => child.props.created(element));
  return element;
}

/** @param {HTMLElement} element @param {Tag} tag */
function patchElement(element, { selector, props: given, children }) {
  const before = propsOf.get(element) ?? {};
  /** @type {Props} */
  const props = { ...given, class: classes(selector, given.class) };
  propsOf.set(element, props);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) setProp(element, name, props[name], before[name]);
  }
  patchChildren(element, children);
  // This follows the children, since a `select` can only take the value of an option that it has.
  for (const name of LIVE_PROPERTIES) {
    if (name in props && Reflect.get(element, name) !== props[name]) {
      Reflect.set(element, name, props[name]);
    }
  }
  if (props.drawn) afterwards.push(() => props.drawn(element));
}

/** @param {string} selector @param {string | Record<string, unknown> | undefined} more */
function classes(selector, more) {
  const extra = typeof more === "object" ? Object.keys(more).filter((name) => more[name]) : [more];
  return [...selector.split(".").slice(1), ...extra].filter(Boolean).join(" ") || undefined;
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} before */
function setProp(element, name, value, before) {
  if (["key", "created", "drawn", ...LIVE_PROPERTIES].includes(name)) return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    for (const key of Object.keys({ ...before, ...value })) {
      if (value?.[key] !== before?.[key]) element.style.setProperty(key, value?.[key] ?? null);
    }
  } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else if (value === undefined || value === null) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

/** @this {Element} @param {Event} event */
function dispatch(event) {
  const handler = propsOf.get(this)?.[`on${event.type}`];
  // A second click must not repeat a request that is still under way.
  if (!handler || (event.type === "click" && working.has(this))) return;
  const result = handler(event);
  redraw();
  if (!(result instanceof Promise)) return;
  working.add(this);
  result.finally(() => {
    working.delete(this);
    redraw();
  });
}

/** A handler that takes the place of the browser's own action. @param {() => unknown} action */
export function instead(action) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    return action();
  };
}

/** A form's `onsubmit`, which stays on the page. */
export const submitting = instead;

/** A field's `oninput`, which is given its text. @param {(text: string) => unknown} take */
export function typing(take) {
  return (/** @type {{target: HTMLInputElement}} */ event) => take(event.target.value);
}

/** Add a style sheet to the document, and wait until it applies. @param {URL} url */
export function loadStyles(url) {
  const links = [...document.querySelectorAll("link")];
  if (links.some((link) => link.href === url.href)) return Promise.resolve();
  return new Promise((done) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: url.href, onload: done, onerror: done });
    document.head.append(link);
  });
}
