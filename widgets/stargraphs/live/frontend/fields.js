/**
 * Form fields: sliders, typed text, tick boxes, radio buttons and menus.
 *
 * @typedef {import("./view.js").View} View
 */
import { between, onStep } from "./handles.js";

/** @param {View} view */
export function watchFields(view) {
  view.root.addEventListener("submit", (event) => event.preventDefault());
  view.root.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.type === "range") view.set(field, sliderValue(field, 0.1), false);
    else if (field.matches(".sg-entry")) view.typing = field;
  });
  view.root.addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.type === "file") return void upload(view, field);
    // Enter may have reported an entry already, and the pointer's release a slider.
    const isNews = field === view.typing || field === view.unfinished || !event.isTrusted;
    if (!isNews && field.matches(".sg-entry, .sg-slider")) return;
    if (field === view.typing) view.typing = null;
    view.set(field, fieldValue(field), true);
  });
  view.root.addEventListener("focusout", (event) => {
    // A field stays the active element when it is the whole window that loses the focus.
    const { typing } = view;
    if (typing && event.target === typing && document.activeElement !== typing)
      view.dropTyping(typing);
  });
}

/**
 * Report a field's value now, whether or not the browser thinks that it has changed.
 * @param {Element} field
 */
export function commit(field) {
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {View} view
 * @param {HTMLInputElement} field
 */
async function upload(view, field) {
  const file = field.files?.[0];
  if (!file) return;
  const buffers = file.size <= Number(field.dataset.limit) ? [await file.arrayBuffer()] : [];
  const value = { name: file.name, size: file.size };
  view.link.upload({ kind: "set", key: field.dataset.key ?? "[]", value }, buffers);
  field.value = "";
}

/**
 * @param {HTMLInputElement} slider
 * @param {number} share The fineness of the value, as a share of the slider's step.
 */
function sliderValue(slider, share) {
  const value = onStep(Number(slider.value), share * Number(slider.dataset.step));
  return between(value, Number(slider.min), Number(slider.max));
}

/** @param {HTMLInputElement} field */
function fieldValue(field) {
  if (field.type === "range") return sliderValue(field, 1);
  if (field.type === "checkbox") return field.checked;
  if (field.type === "radio") return JSON.parse(field.dataset.value ?? "null");
  // A long paste is reported by its size alone, like a file, or the server would hang up.
  const size = field.matches("textarea") ? new Blob([JSON.stringify(field.value)]).size : 0;
  if (size > Number(field.dataset.limit)) return { name: "The pasted text", size };
  return field.matches("select") ? JSON.parse(field.value) : field.value;
}
