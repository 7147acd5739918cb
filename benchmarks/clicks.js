// The page's half of clicks.py: it notes the hand's events, the widget's changes and the frames.
(root) => {
  const QUIET_MS = 120;
  let [input, changed, frames] = [0, 0, []];
  for (const name of ["pointermove", "pointerup", "keydown", "change"]) {
    root.addEventListener(name, (event) => ([input, changed] = [event.timeStamp, 0]), true);
  }
  // The front end draws in an animation frame, so a message posted now arrives after the paint.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    changed ||= performance.now();
  };
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver((changes) => {
    const isAnswer = ({ attributeName }) => !/^(transform|data-lm-.*)$/.test(attributeName);
    if (changes.some(isAnswer)) port2.postMessage(null);
  }).observe(root.querySelector(".sg-scene"), all);
  const note = (now) => {
    frames.push(now);
    if (root.isConnected) requestAnimationFrame(note);
  };
  requestAnimationFrame(note);

  window.clicks = {
    begin() {
      [input, changed, frames] = [0, 0, []];
    },
    /** The milliseconds from the last event to its picture, if it has one, and the frames lost. */
    async end() {
      await new Promise((later) => setTimeout(later, QUIET_MS));
      const gaps = frames.slice(1).map((now, i) => Math.round((now - frames[i]) * 0.06) - 1);
      return [changed && changed - input, gaps.reduce((a, b) => a + Math.max(b, 0), 0)];
    },
  };
};
