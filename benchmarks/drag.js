// The page's half of drag.py: it plays the hand and watches the screen, frame by frame.
(() => {
  const FRAME_MS = 1000 / 60;
  const FRAMES_A_SWEEP = 30;
  const NUDGES = [
    [-10, 0],
    [0, 10],
  ];
  const QUIET_MS = 300;
  const CALM_FRAMES = 2;
  const PATIENCE_MS = 30000;

  const find = (selector) => document.querySelector(`.jp-OutputArea ${selector}`);
  const kernel = () => window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;

  // A resize observer runs after all animation-frame callbacks and before the paint, so it sees
  // what the frame will show. A message posted from it arrives just after the paint.
  const tick = document.body.appendChild(document.createElement("div"));
  tick.style = "position: fixed; contain: strict; height: 1px; width: 1px";
  let beforePaint = () => {};
  new ResizeObserver(() => beforePaint()).observe(tick);

  /** Act at the start of a frame, where a browser delivers input, and look at its end. */
  const frame = (act, look) =>
    new Promise((resolve) => {
      requestAnimationFrame((start) => {
        act(start);
        tick.style.width = tick.style.width === "1px" ? "2px" : "1px";
        beforePaint = () => {
          const seen = look();
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve({ ...seen, painted: performance.now() });
          port2.postMessage(null);
        };
      });
    });

  /** Tells whether the kernel is at work. Its status is no guide while a message is on its way. */
  class Traffic {
    #unanswered = new Set();
    #isHeard = false;

    constructor() {
      kernel().anyMessage.connect(this.#note);
    }

    #note = (_, { msg: { header, parent_header, content }, direction }) => {
      if (direction === "send") {
        if (header.msg_type === "comm_msg") this.#unanswered.add(header.msg_id);
      } else if (content.execution_state === "idle") {
        this.#isHeard = this.#unanswered.delete(parent_header.msg_id) || this.#isHeard;
      }
    };

    /** A reply that came since the last call counts as work, since it has yet to be drawn. */
    isBusy() {
      const isBusy = this.#isHeard || this.#unanswered.size > 0 || kernel().status !== "idle";
      this.#isHeard = false;
      return isBusy;
    }

    stop() {
      kernel().anyMessage.disconnect(this.#note);
    }
  }

  /** Tells whether the watched element differs from what it was at the last look. */
  class Watcher {
    #isDirty = false;
    #traffic = new Traffic();
    #observer = new MutationObserver(() => {
      this.#isDirty = true;
    });

    constructor(selector) {
      this.selector = selector;
      this.shown = find(selector).outerHTML;
      const all = { subtree: true, childList: true, attributes: true, characterData: true };
      this.#observer.observe(find(selector).closest(".jp-Cell"), all);
    }

    look = () => {
      const now = (this.#isDirty && find(this.selector)?.outerHTML) || this.shown;
      const changed = now !== this.shown;
      [this.shown, this.#isDirty] = [now, false];
      return { changed };
    };

    /** Wait for the kernel and the picture to rest. Returns the time of the last change, or 0. */
    async settle(quiet = QUIET_MS) {
      let [last, busy, calmFrames] = [0, performance.now(), 0];
      const deadline = busy + PATIENCE_MS;
      // Frames are counted too, since one frame of a stalled page can outlast the quiet spell.
      while (performance.now() < busy + quiet || calmFrames < CALM_FRAMES) {
        const { changed, painted } = await frame(() => {}, this.look);
        calmFrames++;
        if (changed) last = painted;
        if (this.#traffic.isBusy() || changed) [busy, calmFrames] = [painted, 0];
        if (painted > deadline) throw new Error("The widget does not come to rest.");
      }
      return last;
    }

    stop() {
      this.#observer.disconnect();
      this.#traffic.stop();
    }
  }

  /** Holds a range input, or anything with the role of a slider, and moves it to values. */
  class Hand {
    constructor(handle) {
      this.handle = handle;
      this.isInput = handle instanceof HTMLInputElement;
    }

    get value() {
      return Number(this.isInput ? this.handle.value : this.handle.getAttribute("aria-valuenow"));
    }

    get centre() {
      const { x, y, width, height } = this.handle.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }

    #send(phase, [clientX, clientY]) {
      const buttons = phase === "up" ? 0 : 1;
      const event = { bubbles: true, cancelable: true, view: window, clientX, clientY, buttons };
      const pointer = { ...event, pointerId: 1, pointerType: "mouse", isPrimary: true };
      this.handle.dispatchEvent(new PointerEvent(`pointer${phase}`, pointer));
      this.handle.dispatchEvent(new MouseEvent(`mouse${phase}`, event));
      this.at = [clientX, clientY];
    }

    /** Find by two short drags how far, and which way, the handle goes for a unit of value. */
    async calibrate(watcher) {
      let largest = 0;
      for (const nudge of this.isInput ? [] : NUDGES) {
        this.press();
        this.#sendMove(nudge);
        this.release();
        await watcher.settle();
        const change = this.value - this.start;
        if (Math.abs(change) <= largest) continue;
        largest = Math.abs(change);
        this.unit = this.centre.map((at, axis) => (at - this.origin[axis]) / change);
      }
      if (!this.isInput && !largest) throw new Error("The handle does not move.");
    }

    #sendMove([dx, dy]) {
      this.#send("move", [this.origin[0] + dx, this.origin[1] + dy]);
    }

    press() {
      [this.origin, this.start] = [this.centre, this.value];
      this.#send("down", this.origin);
    }

    move(value) {
      this.wanted = value;
      if (this.isInput) {
        this.handle.value = String(value);
        this.handle.dispatchEvent(new Event("input", { bubbles: true }));
      } else {
        this.#sendMove(this.unit.map((pixels) => pixels * (value - this.start)));
      }
    }

    release() {
      this.#send("up", this.at);
      if (this.isInput) this.handle.dispatchEvent(new Event("change", { bubbles: true }));
    }

    /** Whether the handle is within two pixels of the pointer. */
    get follows() {
      if (this.isInput) {
        const { min, max, clientWidth } = this.handle;
        return (Math.abs(this.value - this.wanted) / (max - min)) * clientWidth <= 2;
      }
      return Math.hypot(...this.centre.map((at, axis) => at - this.at[axis])) <= 2;
    }
  }

  /** Milliseconds from single moves to their paints: nine, or what fit in a drag, but at least 3. */
  async function steps(hand, watcher, valueAt, length) {
    const times = [];
    const enough = performance.now() + length * FRAME_MS;
    for (let step = 1; step <= (performance.now() < enough ? 9 : 3); step++) {
      let moved;
      const move = () => {
        moved = performance.now();
        hand.move(valueAt(step));
      };
      let seen = await frame(move, watcher.look);
      while (!seen.changed) {
        if (seen.painted > moved + PATIENCE_MS) throw new Error("A move changed nothing.");
        seen = await frame(() => {}, watcher.look);
      }
      times.push(seen.painted - moved);
      await watcher.settle(100);
    }
    hand.release();
    await watcher.settle();
    return times;
  }

  /** Sweep for `length` frames by the clock, so that a slow page loses frames and gains no time. */
  async function drag(hand, watcher, valueAt, length) {
    const counts = { frames: 0, followed: 0 };
    let [start, released, last] = [0, 0, null];
    const move = (now) => {
      start ||= now;
      const step = Math.min(1 + Math.round((now - start) / FRAME_MS), length);
      hand.move(valueAt(step));
      if (step < length) return;
      released = start + (length - 1) * FRAME_MS;
      hand.release();
    };
    while (!released) {
      last = await frame(move, () => ({ ...watcher.look(), follows: hand.follows }));
      counts.frames += last.changed;
      counts.followed += last.follows;
    }
    return { ...counts, lag: ((await watcher.settle()) || last.painted) - released };
  }

  window.benchmark = {
    /** Run the last cell. Returns the milliseconds until the handle and the panel are painted. */
    async start({ handle, watched }) {
      const start = performance.now();
      window.harness.run(window.harness.codeCells().at(-1));
      const look = () => ({ isLive: Boolean(find(handle) && find(watched)) });
      while (performance.now() < start + PATIENCE_MS) {
        const { isLive, painted } = await frame(() => {}, look);
        if (isLive) return painted - start;
      }
      throw new Error(`No ${handle} and ${watched} in: ${find("*")?.textContent}`);
    },

    /** Single moves and then drags, each from the middle of the sweep. */
    async gestures({ handle, watched, sweep: [low, high], repeats, length }) {
      const [hand, watcher] = [new Hand(find(handle)), new Watcher(watched)];
      const valueAt = (step) =>
        low + (high - low) * Math.abs(((step / FRAMES_A_SWEEP + 1.5) % 2) - 1);
      await hand.calibrate(watcher);
      const results = [];
      for (const gesture of [steps, ...Array(repeats).fill(drag)]) {
        hand.press();
        hand.move(valueAt(0));
        await watcher.settle();
        results.push(await gesture(hand, watcher, valueAt, length));
      }
      watcher.stop();
      return results;
    },
  };
})();
