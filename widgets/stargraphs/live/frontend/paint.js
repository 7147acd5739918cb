/**
 * Makes the page match a tree from Python, touching only what differs from the tree before.
 * `live/nodes.py` describes the tree.
 *
 * @typedef {string | number | boolean} Value
 * @typedef {{start: number[], end: number[], low: number[], high: number[], value: number[]}} Track
 * @typedef {object} TreeNode
 * @property {string} tag
 * @property {string} id
 * @property {Record<string, Value>} attrs
 * @property {(TreeNode | string)[]} children
 * @property {string} [html] Markup by the course's authors.
 * @property {string} [each] The tag of every shape in a layer.
 * @property {number} [count]
 * @property {Record<string, Value | Value[]>} [columns]
 * @property {Track} [track] Where a handle may go, and what its places mean.
 */

const SVG = "http://www.w3.org/2000/svg";

/** What the student's hand changes before Python has heard of it. */
const HAND_SET = ["value", "checked", "transform"];

/** @type {WeakMap<Node, TreeNode>} */
const PAINTED = new WeakMap();

/** @param {Element} element */
export function paintedAs(element) {
  return PAINTED.get(element);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {Value | undefined} value
 */
function setField(element, name, value) {
  const isProperty = (name === "value" && element.tagName !== "OPTION") || name === "checked";
  if (isProperty) Object.assign(element, { [name]: value ?? "" });
  else if (name === "text") setText(element, String(value));
  else if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.firstChild) element.firstChild.nodeValue = text;
  else element.textContent = text;
}

/**
 * Put what Python last said back into a control that the student's hand has changed.
 * @param {Element} element
 */
export function restore(element) {
  const attrs = PAINTED.get(element)?.attrs ?? {};
  for (const name of HAND_SET) if (name in attrs) setField(element, name, attrs[name]);
}

/**
 * @param {Element} element
 * @param {TreeNode} node
 * @param {Set<Element>} held Controls in the student's hand. An older answer must not move them.
 */
export function paint(element, node, held) {
  const old = PAINTED.get(element);
  if (old === node) return;
  PAINTED.set(element, node);
  if (node.each) paintLayer(element, node, old);
  else if (node.html === undefined) paintChildren(element, node.children, held);
  else if (node.html !== old?.html) element.innerHTML = node.html;
  // A menu keeps the place of its choice, which holds another entry once the entries have moved.
  if (node.tag === "select" && !held.has(element)) restore(element);
  if (node.attrs === old?.attrs) return;
  for (const name in { ...old?.attrs, ...node.attrs }) {
    const isHeld = held.has(element) && HAND_SET.includes(name);
    if (node.attrs[name] !== old?.attrs[name] && !isHeld) setField(element, name, node.attrs[name]);
  }
}

/** @param {TreeNode | string | undefined} node */
function sortOf(node) {
  if (typeof node !== "object") return "text";
  return `${node.tag} ${node.id} ${node.each} ${node.html === undefined}`;
}

/**
 * Elements are reused in order within their sort, so that focus and drags outlive a change.
 * @param {Element} parent
 * @param {(TreeNode | string)[]} children
 * @param {Set<Element>} held
 */
function paintChildren(parent, children, held) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    const sort = sortOf(PAINTED.get(child));
    spare.set(sort, [...(spare.get(sort) ?? []), child]);
  }
  const elements = children.map(
    (child) => spare.get(sortOf(child))?.shift() ?? make(parent, child),
  );
  for (const unused of [...spare.values()].flat()) unused.remove();
  children.forEach((child, i) => {
    const element = /** @type {Element} */ (elements[i]);
    if (parent.childNodes[i] !== element)
      parent.insertBefore(element, parent.childNodes[i] ?? null);
    if (typeof child !== "string") paint(element, child, held);
    else if (element.nodeValue !== child) element.nodeValue = child;
  });
}

/**
 * @param {Element} parent
 * @param {TreeNode | string} node
 */
function make(parent, node) {
  if (typeof node === "string") return document.createTextNode(node);
  const isDrawn = node.tag === "svg" || parent instanceof SVGElement;
  return isDrawn ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
}

/**
 * @param {Element} group
 * @param {TreeNode} node
 * @param {TreeNode | undefined} old
 */
function paintLayer(group, { each = "", count = 0, columns = {} }, old) {
  const kept = Math.min(old?.count ?? 0, count);
  for (let i = old?.count ?? 0; i > count; i--) group.lastChild?.remove();
  for (let i = kept; i < count; i++) group.append(document.createElementNS(SVG, each));
  const shapes = [...group.children];
  for (const name in { ...old?.columns, ...columns }) {
    const now = columns[name];
    const before = old?.columns?.[name];
    shapes.forEach((shape, i) => {
      if (now === before && i < kept) return;
      const value = Array.isArray(now) ? now[i] : now;
      const isSame = i < kept && value === (Array.isArray(before) ? before[i] : before);
      if (!isSame) setField(shape, name, value);
    });
  }
}
