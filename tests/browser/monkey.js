// The page's half of monkey.py.
window.monkey = {
  /** The elements of a widget as plain data, with what its fields hold in place of defaults. */
  dump(element) {
    if (element.nodeType === Node.TEXT_NODE) return element.nodeValue;
    const attrs = Object.fromEntries([...element.attributes].map((a) => [a.name, a.value]));
    if (element.matches("select, textarea, input:not([type=checkbox], [type=radio], [type=file])"))
      attrs.value = element.value;
    if (element.matches("[type=checkbox], [type=radio]")) attrs.checked = element.checked;
    const isMarkup = element.matches(".sg-markup");
    const children = isMarkup ? [] : [...element.childNodes].map(window.monkey.dump);
    return [element.localName, attrs, children.filter((child) => child !== "")];
  },

  /** What a student could aim at: its sort, its key, and a place where nothing covers it. */
  targets(root) {
    const found = [];
    for (const element of root.querySelectorAll("[data-key]:not(:disabled, [type=file])")) {
      const face = element.closest(".sg-option") ?? element;
      const { x, y, width, height } = face.getBoundingClientRect();
      const at = [x + width / 2, y + height / 2];
      const key = JSON.parse(element.dataset.key);
      if (key[0] === "stage" || !face.contains(document.elementFromPoint(...at))) continue;
      const sort = ["select", ".sg-entry", ".sg-handle", ".sg-slider", ".sg-links > *"].find(
        (selector) => element.matches(selector),
      );
      const choices = element.options?.length ?? 0;
      found.push({ sort: sort ?? "", name: String(key[0]), key: element.dataset.key, at, choices });
    }
    return found;
  },
};
