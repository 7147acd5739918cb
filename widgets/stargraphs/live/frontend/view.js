/**
 * One appearance of a widget on the page. It draws what Python says and reports what the student
 * does; it knows no statistics.
 *
 * @typedef {import("./link.js").Model} Model
 * @typedef {import("./paint.js").Track} Track
 */
import { watchFields } from "./fields.js";
import { placeOf } from "./handles.js";
import { watchKeyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { paint, restore } from "./paint.js";
import { catchTouches, watchPointer } from "./pointer.js";

export class View {
  /** A form, so that the radio buttons of one widget are not grouped with another's. */
  root = document.createElement("form");
  /** @type {Element | null} What a pressed pointer holds. */
  grasped = null;
  /** @type {Element | null} A field with text that is not yet reported. */
  typing = null;
  /** @type {Element | null} A control that has reported steps of a drag, but not yet its end. */
  unfinished = null;
  /** @type {Element | null} */
  pointed = null;
  /** The key that it had then. The shapes of a layer take other keys when one of them goes. */
  chosenKey = "[]";
  /** @type {Map<Element, number[] | null>} Controls that are ahead of Python, and their values. */
  unanswered = new Map();
  #scene = document.createElement("div");
  #notice = document.createElement("p");
  #pointedKey = "[]";
  #frame = 0;

  /** @param {Model} model */
  constructor(model) {
    this.link = new Link(model, () => this.#schedule());
    this.root.className = "stargraphs";
    this.root.setAttribute("data-lm-suppress-shortcuts", "true");
    this.#notice.className = "sg-notice";
    this.#notice.setAttribute("role", "status");
    this.root.append(this.#notice, this.#scene);
    this.#draw();
    watchPointer(this);
    watchKeyboard(this);
    watchFields(this);
  }

  /**
   * @param {string} kind
   * @param {Element} element
   * @param {unknown} [value]
   * @param {boolean} [final]
   */
  report(kind, element, value, final = true) {
    if (final) this.#pointedKey = "";
    this.link.report({ kind, key: element.getAttribute("data-key") ?? "[]", value, final });
  }

  /** @param {Element | null} element */
  point(element) {
    const key = element?.getAttribute("data-key") ?? "[]";
    this.pointed = element;
    this.chosenKey = key;
    if (key !== this.#pointedKey) this.link.report({ kind: "point", key });
    this.#pointedKey = key;
  }

  /** @param {Element | null} element */
  grasp(element) {
    this.grasped = element;
    this.#schedule();
  }

  /**
   * Report a control's new value, and let the control keep it until Python has answered.
   * @param {Element} control
   * @param {unknown} value
   * @param {boolean} final
   */
  set(control, value, final) {
    const siblings = control.closest("[role=radiogroup]")?.querySelectorAll("input");
    for (const element of siblings ?? [control]) this.unanswered.set(element, null);
    this.unfinished = final ? null : control;
    this.report("set", control, value, final);
  }

  /**
   * Give up what was typed, and show in the field what Python has said meanwhile.
   * @param {Element} field
   */
  dropTyping(field) {
    this.typing = null;
    restore(field);
  }

  /**
   * Move a handle or a slider.
   * @param {Element} control
   * @param {Track} track
   * @param {number[]} values
   * @param {boolean} final
   */
  slide(control, track, values, final) {
    if (control instanceof HTMLInputElement) control.value = String(values[0]);
    else control.setAttribute("transform", `translate(${placeOf(track, values).join(" ")})`);
    this.set(control, values.length === 1 ? values[0] : values, final);
    this.unanswered.set(control, values);
  }

  #schedule() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#frame = 0;
    const inHand = [this.grasped, this.typing].filter((element) => element !== null);
    const hadFocus = this.root.contains(document.activeElement);
    const tree = this.link.nextTree(this.grasped !== null);
    paint(this.#scene, tree, new Set([...inHand, ...this.unanswered.keys()]));
    if (navigator.maxTouchPoints > 0) catchTouches(this.root);
    for (const control of this.link.isSettled ? this.unanswered.keys() : []) {
      if (inHand.includes(control)) continue;
      restore(control);
      this.unanswered.delete(control);
    }
    // If the focused control has gone, the next key must not reach the notebook's shortcuts.
    if (hadFocus && !this.root.querySelector(":focus:not(:disabled)")) {
      this.root.tabIndex = -1;
      this.root.focus({ preventScroll: true });
    }
    if (this.#notice.textContent !== this.link.notice) this.#notice.textContent = this.link.notice;
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const view = new View(model);
    el.append(view.root);
    // Only Jupyter's own pages have the outputs that the style sheet knows how to hide.
    view.link.greet({ hides_picture: document.getElementById("jupyter-config-data") !== null });
  },
};
