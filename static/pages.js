// Buttons that need a script start hidden, so a page with none shows only what works.

async function report(button, copying) {
  const label = button.querySelector("span");
  label.dataset.resting ??= label.textContent;
  label.textContent = await copying.then(() => "Copied", () => "Couldn't copy");
  setTimeout(() => (label.textContent = label.dataset.resting), 2000);
}

async function copyField(field) {
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  // There is no clipboard object on a site served over plain HTTP.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value ?? field.textContent);
  else if (!document.execCommand("copy")) throw new Error("Not copied");
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return new Blob([await response.text()], { type: "text/plain" });
}

// Safari allows a write only during the tap, so the item holds the promise of its text.
function copyDownload(url) {
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": download(url) })]);
}

function enable(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.hidden = false;
    button.addEventListener("click", () => action(button));
  }
}

enable("[data-print]", () => print());
enable("[data-copy]", (button) => report(button, copyField(document.getElementById(button.dataset.copy))));
if (navigator.clipboard && window.ClipboardItem) {
  enable("[data-copy-from]", (button) => report(button, copyDownload(button.dataset.copyFrom)));
}

for (const row of document.querySelectorAll(".retype")) {
  row.lastElementChild.addEventListener("input", () => (row.querySelector("[type=radio]").checked = true));
}

// A second tap would cancel the first one's reply, and lose the cookies that it sets. The pause
// ends by itself, since a stopped load fires no event.
const SECOND_TAP_MS = 3000;
let sent = null;
addEventListener("pageshow", () => (sent = null));
addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const fields = new URLSearchParams(new FormData(form)).toString();
  const same = sent?.form === form && sent.submitter === submitter && sent.fields === fields;
  if (same && timeStamp - sent.timeStamp < SECOND_TAP_MS) event.preventDefault();
  else sent = { form, submitter, fields, timeStamp };
});
