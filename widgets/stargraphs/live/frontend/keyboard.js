/**
 * The keyboard: moving handles, walking over the marks of a drawing, undo and redo.
 *
 * @typedef {import("./view.js").View} View
 */
import { commit } from "./fields.js";
import { placeIn, valuesAfterKey } from "./handles.js";
import { paintedAs } from "./paint.js";
import { keyed } from "./pointer.js";

/** @type {Record<string, number[] | undefined>} */
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {View} view */
export function watchKeyboard(view) {
  view.root.addEventListener("focusin", (event) => {
    // Notebook 7 sees a key before the widget does, and its shortcuts match the focused element
    // before they come to the mark on the widget's root.
    const focused = /** @type {Element} */ (event.target);
    focused.setAttribute("data-lm-suppress-shortcuts", "true");
    if (!view.grasped && keyed(event.target)) view.point(keyed(event.target));
  });
  view.root.addEventListener("keydown", (event) => {
    if (!(event.target instanceof Element)) return;
    const isCommand = event.ctrlKey || event.metaKey;
    if (onKey(view, event.target, event, isCommand)) event.preventDefault();
    // Saving is the one shortcut of the host that should work from inside a widget.
    else if (isCommand && event.key === "s") return passOn(view, event);
    else if (event.key === "Escape" && !document.fullscreenElement) leave(view);
    event.stopPropagation();
  });
}

/**
 * Hand the keyboard back to the notebook.
 * @param {View} view
 */
function leave(view) {
  const cell = view.root.closest(".jp-Cell");
  if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
}

/**
 * @param {View} view
 * @param {KeyboardEvent} event
 */
function passOn(view, event) {
  event.preventDefault();
  view.root.parentElement?.dispatchEvent(new KeyboardEvent(event.type, event));
}

/**
 * Act on a key, and say whether it meant anything here.
 * @param {View} view
 * @param {Element} target
 * @param {KeyboardEvent} event
 * @param {boolean} isCommand
 */
function onKey(view, target, event, isCommand) {
  if (target.matches(".sg-entry")) return onEntryKey(view, target, event, isCommand);
  if (isCommand) {
    const letter = event.key.toLowerCase();
    const command = letter === "y" || event.shiftKey ? "redo" : "undo";
    if (letter !== "z" && letter !== "y") return false;
    view.link.report({ kind: "press", key: JSON.stringify([command]) });
    return true;
  }
  if (target instanceof HTMLSelectElement) return openMenu(target, event);
  if (target.matches(".sg-handle, .sg-slider") && nudge(view, target, event)) return true;
  if (target.matches(".sg-handle")) return act(view, target, event);
  return target.matches("svg") && (walk(view, target, event) || act(view, chosen(view), event));
}

/**
 * The mark that was pointed at, unless it has gone.
 * @param {View} view
 */
function chosen({ pointed, chosenKey }) {
  const key = `[data-key="${CSS.escape(chosenKey)}"]`;
  return pointed?.matches(key) ? pointed : (pointed?.closest("svg")?.querySelector(key) ?? null);
}

/**
 * @param {View} view
 * @param {Element} entry
 * @param {KeyboardEvent} event
 * @param {boolean} isCommand
 */
function onEntryKey(view, entry, event, isCommand) {
  if (event.key === "Escape") {
    const field = /** @type {HTMLInputElement} */ (entry);
    const typed = field.value;
    view.dropTyping(field);
    return field.value !== typed;
  }
  if (event.key !== "Enter" || event.isComposing) return false;
  if (entry.matches("textarea") && !isCommand && !event.shiftKey) return false;
  commit(entry);
  const submit = entry.getAttribute("data-submit");
  if (submit) view.link.report({ kind: "press", key: submit });
  return true;
}

/**
 * A closed menu would choose an entry at once on these keys, and an entry may be an action.
 * @param {HTMLSelectElement} menu
 * @param {KeyboardEvent} event
 */
function openMenu(menu, { key }) {
  if (!/^(Arrow.*|Page.*|Home|End|\S)$/.test(key) || !menu.showPicker) return false;
  menu.showPicker();
  return true;
}

/**
 * @param {View} view
 * @param {Element} control
 * @param {KeyboardEvent} event
 */
function nudge(view, control, event) {
  const { min, max, value } = /** @type {HTMLInputElement} */ (control);
  const track = paintedAs(control)?.track ?? {
    start: [0, 0],
    end: [1, 0],
    low: [Number(min)],
    high: [Number(max)],
    value: [Number(value)],
  };
  const step = Number(control.getAttribute("data-step"));
  const values = valuesAfterKey(track, view.unanswered.get(control) ?? track.value, event, step);
  if (values) view.slide(control, track, values, true);
  return values !== null;
}

/**
 * @param {View} view
 * @param {Element | null} mark
 * @param {KeyboardEvent} event
 */
function act(view, mark, { key }) {
  if (!(mark instanceof SVGElement)) return false;
  if (key === "Enter" || key === " ") view.report("press", mark, placeIn(mark, centre(mark)));
  else if (key === "Delete" || key === "Backspace") view.report("delete", mark);
  else if (key === "Escape" && view.pointed) view.point(null);
  else return false;
  return true;
}

/** @param {Element} mark */
function centre(mark) {
  const { x, y, width, height } = mark.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

/**
 * In a grid the arrows lead to the neighbouring cell; elsewhere to the next mark or the last.
 * @param {View} view
 * @param {Element} drawing
 * @param {KeyboardEvent} event
 */
function walk(view, drawing, event) {
  const heading = HEADINGS[event.key];
  if (!heading) return false;
  const marks = [...drawing.querySelectorAll("[data-key]:not(.sg-handle)")];
  const at = view.pointed ? marks.indexOf(view.pointed) : -1;
  const next = at < 0 ? marks[0] : marks.at((at + heading[0] + heading[1]) % marks.length);
  view.point((at >= 0 && heading[1] && cellBeyond(marks[at], marks, heading[1])) || next || null);
  return true;
}

/**
 * The nearest rectangle straight above or below another, which stays put if there is none.
 * @param {Element} cell
 * @param {Element[]} marks
 * @param {number} down
 */
function cellBeyond(cell, marks, down) {
  const x = cell.getAttribute("x");
  const column = marks.filter((mark) => x !== null && mark.getAttribute("x") === x);
  return column.length > 1 ? (column[column.indexOf(cell) + down] ?? cell) : null;
}
