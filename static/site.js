// A tapped weapon or trait shows its meaning in place. With no script, it links to the glossary.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Each line of a meaning is a heading, a tab and its text.
function paragraph(line) {
  const [heading, text = ""] = line.split("\t");
  return element("p", {}, element("b", {}, heading), element("br"), text);
}

function explain(term) {
  const dialog = element(
    "dialog",
    { className: "meaning", ariaLabel: term.textContent },
    element(
      "form",
      { method: "dialog" },
      element("h2", {}, term.textContent),
      ...term.dataset.meaning.split("\n").map(paragraph),
      element("button", { className: "wide" }, "Close"),
    ),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const term = event.target.closest("a[data-meaning]");
  if (term && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    explain(term);
  }
});
