// The page's half of visit.py. A widget is known by the number of its cell.
(() => {
  const errors = [];
  const record = (...parts) => errors.push(parts.map((p) => `${p} ${p?.stack ?? ""}`).join(" "));
  window.addEventListener("error", (event) => record(event.error ?? event.message));
  window.addEventListener("unhandledrejection", (event) => record(event.reason));
  console.error = record;

  const book = () => window.jupyterapp?.shell.currentWidget?.content;
  const widget = (cell) =>
    book()?.widgets
      ? book().widgets[cell].node.querySelector(".stargraphs")
      : document.querySelectorAll(".stargraphs")[cell];
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));

  function text(node) {
    if (typeof node === "string") return node;
    if (node.html !== undefined)
      return new DOMParser().parseFromString(`<body>${node.html}`, "text/html").body.textContent;
    if (!node.each) return node.children.map(text).join("");
    const words = node.columns.text ?? "";
    return Array.isArray(words) ? words.join("") : String(words).repeat(node.count);
  }

  const places = (node) =>
    node.track ? [node.attrs.transform] : (node.children ?? []).flatMap(places);

  window.visit = {
    start: (cell) => void window.harness.run(cell),

    cells: () => book()?.widgets?.map(({ model }) => model.type + model.sharedModel.getSource()),

    handles: (cell) =>
      [...(widget(cell)?.querySelectorAll(".sg-handle") ?? [])].map((handle) =>
        handle.getAttribute("transform"),
      ),

    /** Whether the page has the words of this tree, and its handles in their places. */
    shows: (cell, tree) =>
      widget(cell)?.querySelector(".sg-scene")?.textContent === text(tree) &&
      String(window.visit.handles(cell)) === String(places(tree)),

    focus: (cell, selector) => widget(cell).querySelector(selector).focus(),

    /** The points of a short drag from the middle of a handle, or the middle of anything else. */
    async way(cell, selector) {
      const target = widget(cell).querySelector(selector);
      target.scrollIntoView({ block: "center" });
      for (let i = 0; i < 20; i++) await frame();
      const { x, y, width, height } = target.getBoundingClientRect();
      const steps = target.matches(".sg-handle") ? [0, 4, 8, 12, 16, 20] : [0];
      return steps.map((step) => [x + width / 2 + step, y + height / 2 + step].map(Math.round));
    },

    errors: () => [
      ...errors.splice(0),
      ...[...document.querySelectorAll("[data-exception]")].map((alert) => alert.textContent),
    ],
  };
})();
