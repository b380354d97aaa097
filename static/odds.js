// The calculator is a plain form. With htmx it sends each change itself, and the reply is morphed in.
/* global Idiomorph */

Idiomorph.defaults.ignoreActiveValue = true;
// Only the browser knows which sections are open, and which buttons a script has shown.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) =>
  name !== "open" && !(name === "hidden" && node.localName === "button");

document.getElementById("work-out").hidden = true;
document.addEventListener("htmx:responseError", () => document.getElementById("attack").submit());
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    document.getElementById("stale").hidden = document.getElementById("work-out").hidden = false;
  });
}
