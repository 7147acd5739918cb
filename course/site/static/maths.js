/**
 * A line may break after any formula, even before its comma. This joins the two.
 * @param {Element} formula
 */
function keepPunctuation(formula) {
  const after = formula.nextSibling;
  if (!(after instanceof Text && /^[,.;:?)]/.test(after.data))) return;
  const word = document.createElement("span");
  word.style.whiteSpace = "nowrap";
  formula.replaceWith(word);
  after.splitText(1);
  word.append(formula, after);
}

// Sphinx leaves the LaTeX of each formula in an element of its own.
for (const element of document.querySelectorAll("span.math, div.math")) {
  const displayMode = element.tagName === "DIV";
  const isShort = element.textContent.length < 30; // A long one must be free to break on a phone.
  katex.render(element.textContent, element, { displayMode, throwOnError: false, strict: false });
  if (displayMode) element.tabIndex = 0;
  else if (isShort) keepPunctuation(element);
}
