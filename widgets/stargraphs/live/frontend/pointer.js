/**
 * Mouse, pen and touch: pointing, pressing, dragging a handle and linking two marks.
 *
 * @typedef {import("./view.js").View} View
 */
import { commit } from "./fields.js";
import { between, onStep, placeIn, placeOf, placer, valuesAt } from "./handles.js";
import { paintedAs } from "./paint.js";

/** Pixels that a pointer may wander in a click. */
const CLICK_SLACK = 3;

/** @param {View} view */
export function watchPointer(view) {
  const { root } = view;
  root.addEventListener("pointerover", (event) => {
    if (!view.grasped) view.point(keyed(event.target));
  });
  // A finger cannot hover, so what it touched last stays lit.
  root.addEventListener("pointerleave", (event) => {
    if (!view.grasped && event.pointerType !== "touch") view.point(null);
  });
  root.addEventListener("pointerdown", (event) => {
    const target = keyed(event.target);
    if (!target || event.button !== 0 || view.grasped) return;
    if (target.matches(".sg-handle")) dragHandle(view, target, event);
    else if (target.matches(".sg-links > *")) dragLink(view, target, event);
    else if (target.matches(".sg-slider")) dragSlider(view, target, event);
  });
  root.addEventListener("click", (event) => {
    const target = keyed(event.target);
    if (target?.matches(".sg-enter")) root.requestFullscreen?.().catch(() => {}); // A host may refuse.
    if (target?.matches(".sg-leave") && document.fullscreenElement) document.exitFullscreen();
    if (target?.matches("button")) view.report("press", target);
    else if (
      target?.matches(".sg-touch-line:not(.sg-links) > *, .sg-touch-area:not(.sg-links) > *")
    )
      view.report("press", target, placeIn(target, event));
  });
  root.addEventListener("fullscreenchange", () => {
    const leave = root.querySelector(".sg-leave");
    if (leave && !document.fullscreenElement) view.report("press", leave);
  });
}

/** @param {Event} event */
function preventScrolling(event) {
  event.preventDefault();
}

/**
 * Let a finger drag handles. Browsers ignore touch-action inside an SVG, and one listener on the
 * whole widget would make them note the outline of every shape in every frame.
 * @param {Element} root
 */
export function catchTouches(root) {
  for (const name of ["sg-handle", "sg-links"]) {
    for (const element of root.getElementsByClassName(name))
      element.addEventListener("touchstart", preventScrolling, { passive: false });
  }
}

/**
 * The nearest element with a key.
 * @param {EventTarget | null} target
 */
export function keyed(target) {
  return target instanceof Element ? target.closest("[data-key]") : null;
}

/**
 * Follow a pointer from its press to its release.
 * @param {View} view
 * @param {Element} element
 * @param {PointerEvent} down
 * @param {((event: PointerEvent) => void) | null} onMove
 * @param {(event: PointerEvent, hasMoved: boolean) => void} onRelease
 */
function follow(view, element, down, onMove, onRelease) {
  const dragging = new AbortController();
  const options = { signal: dragging.signal, capture: true };
  let hasMoved = false;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== down.pointerId) return;
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    hasMoved ||= distance > (paintedAs(element)?.track?.low.length === 1 ? 0 : CLICK_SLACK);
    if (hasMoved) onMove?.(event);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== down.pointerId) return;
    dragging.abort();
    onRelease(event, hasMoved);
    view.grasp(null);
  };
  view.grasp(element);
  window.addEventListener("pointermove", move, options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", release, options);
}

/**
 * A browser tells of no change if a slider ends where it began, but Python awaits the drag's end.
 * @param {View} view
 * @param {Element} slider
 * @param {PointerEvent} down
 */
function dragSlider(view, slider, down) {
  follow(view, slider, down, null, () => view.unfinished === slider && commit(slider));
}

/**
 * The handle moves at once, however far away Python is.
 * @param {View} view
 * @param {Element} handle
 * @param {PointerEvent} down
 */
function dragHandle(view, handle, down) {
  const track = paintedAs(handle)?.track;
  if (!track) return;
  const step = Number(handle.getAttribute("data-step"));
  const placeAt = placer(handle);
  const grip = placeAt(down);
  const origin = placeOf(track, track.value);
  let values = track.value;
  /** @param {number} size */
  const rounded = (size) =>
    values.map((value, i) => between(onStep(value, size), track.low[i], track.high[i]));
  if (down.isTrusted) handle.setPointerCapture(down.pointerId);
  follow(
    view,
    handle,
    down,
    (event) => {
      const place = placeAt(event).map((at, axis) => at - grip[axis] + origin[axis]);
      values = valuesAt(track, place);
      view.slide(handle, track, rounded(step / 10), false);
    },
    (event, hasMoved) => {
      // Where the system took the pointer away is no choice of the student's.
      const isCancelled = event.type === "pointercancel";
      if (hasMoved) view.slide(handle, track, isCancelled ? track.value : rounded(step), true);
      else if (!isCancelled) view.report("press", handle, origin);
    },
  );
}

/**
 * @param {View} view
 * @param {Element} mark
 * @param {PointerEvent} down
 */
function dragLink(view, mark, down) {
  const band = document.createElement("div");
  band.className = "sg-band";
  view.root.append(band);
  const corner = view.root.getBoundingClientRect();
  band.style.translate = `${down.clientX - corner.x}px ${down.clientY - corner.y}px`;
  follow(
    view,
    mark,
    down,
    (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      band.style.width = `${Math.hypot(dx, dy)}px`;
      band.style.rotate = `${Math.atan2(dy, dx)}rad`;
    },
    (event, hasMoved) => {
      band.remove();
      if (event.type === "pointercancel") return;
      const target = document
        .elementsFromPoint(event.clientX, event.clientY)
        .find((element) => view.root.contains(element) && element.matches(".sg-links > *"));
      if (!hasMoved || target === mark) view.report("press", mark, placeIn(mark, down));
      else if (target) view.report("link", mark, target.getAttribute("data-key"));
    },
  );
}
