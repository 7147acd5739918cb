/**
 * The conversation with Python: gestures go out, patches to the tree come back.
 * `live/conversation.py` is the other end.
 *
 * @typedef {import("./paint.js").TreeNode} TreeNode
 * @typedef {{kind: string, key: string, value?: unknown, final?: boolean}} Gesture
 * @typedef {{revision: number, tree: TreeNode}} Published
 * @typedef {{revision: number, answers: string | null, patch?: any}} Answer
 * @typedef {object} Model The part of anywidget's model that is used here.
 * @property {(name: "_tree") => Published} get
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(message: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 */

// A stock server holds small messages back for some 40 ms. With several under way at once the
// frames keep coming; with no limit, a slow kernel would fall ever further behind the pointer.
const MOST_IN_FLIGHT = 4;
const PATIENCE_MS = 3000;

const SILENT =
  "Python is not answering. If a cell is running, wait for it; otherwise run this cell again.";
const RESTARTED = "The kernel has stopped or restarted. Run the cells again to wake this widget.";

/**
 * A copy of a value with a patch applied. Untouched parts are shared, so painting can skip them.
 * @param {any} value
 * @param {any} patch
 * @returns {any}
 */
function patched(value, patch) {
  if (Array.isArray(patch)) return patch[0];
  const copy = Array.isArray(value) ? value.slice() : { ...value };
  for (const name in patch) copy[name] = patched(value[name], patch[name]);
  return copy;
}

export class Link {
  /** @type {Gesture[]} */
  #waiting = [];
  /** @type {string[]} */
  #inFlight = [];
  /** @type {TreeNode[]} The latest trees that no frame has shown. */
  #undrawn = [];
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #watchdog = 0;
  #model;
  #onChange;
  #published;
  /** What to tell the student while Python is out of reach. */
  notice = "";

  /**
   * @param {Model} model
   * @param {() => void} onChange
   */
  constructor(model, onChange) {
    this.#model = model;
    this.#onChange = onChange;
    this.#published = model.get("_tree");
    model.on("msg:custom", (answer) => this.#receive(answer));
    model.on("change:_tree", () => {
      if (model.get("_tree").revision <= this.#published.revision) return;
      this.#adopt(model.get("_tree"));
      onChange();
    });
    model.on("comm_live_update", () => {
      this.#giveUp(RESTARTED);
      this.greet({});
    });
  }

  /**
   * The tree to draw in this frame. Answers often arrive in pairs, so during a drag the earlier
   * of the last two gets a frame of its own, which evens out the motion.
   * @param {boolean} isDragging
   */
  nextTree(isDragging) {
    const tree = isDragging && this.#undrawn.length > 1 ? this.#undrawn[0] : this.#published.tree;
    this.#undrawn = tree === this.#published.tree ? [] : [this.#published.tree];
    if (this.#undrawn.length > 0) this.#onChange();
    return tree;
  }

  /** @param {Published} published */
  #adopt(published) {
    this.#published = published;
    this.#undrawn = [...this.#undrawn.slice(-1), published.tree];
  }

  /** Whether Python has answered everything that was reported. */
  get isSettled() {
    return this.#inFlight.length === 0 && this.#waiting.length === 0;
  }

  /**
   * Ask for an answer, which shows that Python is there and whether the tree is current.
   * @param {object} remarks
   */
  greet(remarks) {
    this.#send({ ...remarks, gestures: [] });
  }

  /**
   * Report a gesture. While it waits its turn, a later step of the same movement replaces it.
   * @param {Gesture} gesture
   */
  report(gesture) {
    const last = this.#waiting.at(-1);
    const continues = last?.final === false && last.key === gesture.key;
    if (last?.kind === gesture.kind && (continues || gesture.kind === "point")) this.#waiting.pop();
    this.#waiting.push(gesture);
    this.#flush(gesture.kind === "set" && gesture.final !== false);
  }

  /** @param {boolean} isUrgent The end of a drag does not wait for a free place. */
  #flush(isUrgent) {
    const room = MOST_IN_FLIGHT + Number(isUrgent) - this.#inFlight.length;
    if (room > 0 && this.#waiting.length > 0) this.#send({ gestures: this.#waiting.splice(0) });
  }

  /**
   * Report a gesture that comes with the bytes of a file.
   * @param {Gesture} gesture
   * @param {ArrayBuffer[]} buffers
   */
  upload(gesture, buffers) {
    this.#send({ gestures: [...this.#waiting.splice(0), gesture] }, buffers);
  }

  /**
   * @param {object} message
   * @param {ArrayBuffer[]} buffers
   */
  #send(message, buffers = []) {
    const number = `${this.#name}-${this.#count++}`;
    if (this.#inFlight.push(number) === 1) this.#watch();
    try {
      this.#model.send({ ...message, number }, undefined, buffers);
    } catch {
      // JupyterLab throws once the kernel that owned the widget has gone.
      this.#waiting = [];
      this.#giveUp(RESTARTED);
    }
  }

  #watch() {
    window.clearTimeout(this.#watchdog);
    if (this.#inFlight.length === 0) return;
    this.#watchdog = window.setTimeout(() => this.#giveUp(this.notice || SILENT), PATIENCE_MS);
  }

  /** @param {string} notice */
  #giveUp(notice) {
    this.notice = notice;
    this.#inFlight = [];
    this.#flush(true);
    this.#onChange();
  }

  /** @param {Answer} answer */
  #receive({ revision, answers, patch }) {
    this.notice = "";
    this.#inFlight.splice(0, this.#inFlight.indexOf(answers ?? "") + 1);
    this.#watch();
    const behind = revision - this.#published.revision;
    if (behind === 1 && patch)
      this.#adopt({ revision, tree: patched(this.#published.tree, patch) });
    else if (behind > 0) this.greet({ is_behind: true });
    this.#flush(false);
    this.#onChange();
  }
}
