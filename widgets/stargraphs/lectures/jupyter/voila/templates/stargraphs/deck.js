/** Turning the slides, fitting each widget to its slide, and the speaker's window. */

const WIDTH = 1280;
const HEIGHT = 720;
/** What a clicker sends works inside a widget too. Its F5 would otherwise restart the deck. */
const CLICKER = ["PageDown", "PageUp", "F5"];
const STEPS = new Map([
  ["ArrowRight", 1],
  ["ArrowDown", 1],
  [" ", 1],
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["PageDown", 1],
  ["PageUp", -1],
]);

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

const deck = one("main");
const slides = [...deck.querySelectorAll("section")];
let at = 0;
let isPointerDown = false;
/** Whether the focus was last moved with Tab. If not, a widget does not get the arrow keys. */
let isTabbing = false;
/** @type {Window | null} */
let speaker = null;
let startedAt = 0;
/** The digits of a slide's number, to which Enter goes. */
let digits = "";

/** @param {number} index */
function show(index) {
  at = Math.max(0, Math.min(slides.length - 1, index));
  for (const slide of slides) slide.inert = slide !== slides[at];
  // The browser would leave the focus there until the next frame, and a field would take keys.
  one("[inert] :focus")?.blur();
  deck.dataset.place = at === 0 ? "first" : at === slides.length - 1 ? "last" : "";
  one("nav output").textContent = `${at + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${at + 1}`);
  if (at === 0) startedAt = 0;
  else startedAt ||= Date.now() - 60_000 * minutesBefore(at);
  fit();
  brief();
}

/** Make the widget as large as its slide allows. Nothing moves under a hand that is dragging. */
function fit() {
  const stage = one(".stage", slides[at]);
  if (!stage || isPointerDown) return;
  for (let size = 100; size >= 50; size -= 2) {
    stage.style.setProperty("--sg-fit", String(size / 100));
    if (stage.scrollHeight <= stage.clientHeight) break;
  }
}

function refitIfCut() {
  const stage = one(".stage", slides[at]);
  if (stage && stage.scrollHeight > stage.clientHeight) fit();
}

function scale() {
  deck.style.scale = String(Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
}

/** @param {number} index */
function minutesBefore(index) {
  const start = slides[index].matches(".reveal") ? index - 1 : index;
  return slides.slice(0, start).reduce((sum, slide) => sum + Number(slide.dataset.minutes), 0);
}

function openSpeaker() {
  speaker = open("", "stargraphs-notes", "width=720,height=720");
  if (!speaker) return;
  speaker.document.head.replaceChildren(one("#deck-style").cloneNode(true));
  speaker.document.title = "Speaker notes";
  speaker.document.body.className = "speaker";
  speaker.document.body.innerHTML = "<header></header><h1></h1><div></div><footer></footer>";
  speaker.onkeydown = onKey;
  brief();
}

function brief() {
  if (!speaker || speaker.closed) return;
  const { body } = speaker.document;
  const next = slides[at + 1];
  const coming = next?.matches(".reveal") ? "the answer" : next && one("h1", next).innerHTML;
  one("h1", body).innerHTML = one("h1", slides[at]).innerHTML;
  one("div", body).innerHTML = one("aside", slides[at]).innerHTML;
  one("footer", body).innerHTML = coming ? `Next: ${coming}` : "The last slide";
  tick();
}

function tick() {
  if (!speaker || speaker.closed) return;
  const timed = slides[at].matches(".reveal") ? slides[at - 1] : slides[at];
  const from = minutesBefore(at);
  const plan = at ? `planned for minutes ${from} to ${from + Number(timed.dataset.minutes)}` : "";
  const clock = startedAt ? `now minute ${Math.floor((Date.now() - startedAt) / 60_000)}` : "";
  const parts = [`Slide ${at + 1} of ${slides.length}`, plan, clock];
  one("header", speaker.document).textContent = parts.filter(Boolean).join(" · ");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Tab") isTabbing = true;
  if (event.ctrlKey || event.metaKey || event.altKey || isPointerDown) return;
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches(".sg-entry, textarea, select");
  const isTaken = isTyping || (isTabbing && target.closest(".stage, nav"));
  if (isTaken && !CLICKER.includes(event.key)) return;
  const step = STEPS.get(event.key);
  const letter = event.key.toLowerCase();
  const { classList } = document.body;
  const number = digits;
  digits = /^\d$/.test(event.key) ? digits + event.key : "";
  if (step && classList.contains("blank")) classList.remove("blank");
  else if (step) show(at + step);
  else if (event.key === "Enter" && number) show(Number(number) - 1);
  else if (event.key === "Home") show(0);
  else if (event.key === "End") show(slides.length);
  else if (letter === "s") openSpeaker();
  else if (letter === "b" || letter === ".") classList.toggle("blank");
  else if (letter === "f" && document.fullscreenElement) document.exitFullscreen();
  else if (letter === "f" || letter === "f5") document.documentElement.requestFullscreen();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

const showLinked = () => show((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);

/** @param {PointerEvent} event */
function onPointer(event) {
  isPointerDown = event.type === "pointerdown" && event.button === 0;
  isTabbing = false;
  if (!isPointerDown) requestAnimationFrame(refitIfCut);
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onPointer, true);
addEventListener("pointerup", onPointer, true);
addEventListener("pointercancel", onPointer, true);
addEventListener("resize", scale);
addEventListener("hashchange", showLinked);
addEventListener("pagehide", () => speaker?.close());
for (const button of one("nav").querySelectorAll("button")) {
  button.addEventListener("click", () => show(at + Number(button.dataset.step)));
}
// Voilà draws the widgets later, and one grows when a panel is ticked.
const growth = new ResizeObserver(() => requestAnimationFrame(refitIfCut));
for (const stage of deck.querySelectorAll(".stage")) {
  new MutationObserver(() => {
    for (const child of stage.children) growth.observe(child);
  }).observe(stage, { childList: true });
}
setInterval(tick, 5000);
scale();
showLinked();
