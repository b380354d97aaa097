// Counts change on the page at once and are saved behind it, so nothing reloads under a finger.
/* global Outbox */

const TIMEOUT = 30000;
const held = document.getElementById("held-counters");
const outbox = new Outbox(send, () => location.assign(location.pathname + location.search));

async function send({ body }) {
  const options = { method: "POST", body, headers: { "Shelf-In-Place": "1" }, signal: AbortSignal.timeout(TIMEOUT) };
  const reply = await fetch(location.href, options).catch(() => ({ status: 0 }));
  return reply.status === 204 || reply.status;
}

function show(row, count) {
  const [fewer, more] = row.querySelectorAll("button");
  row.querySelector(".num").textContent = count;
  Object.assign(fewer, { value: count - 1, disabled: count === 0 });
  Object.assign(more, { value: count + 1, disabled: count >= Number(held.dataset.most) });
}

function count(button) {
  const row = button.closest("li");
  const top = row.getBoundingClientRect().top;
  const twins = `[data-unit="${CSS.escape(row.dataset.unit)}"]`;
  const wanted = Number(button.value);
  outbox.add({ changes: true, body: new FormData(button.form, button) });
  if (!held.querySelector(twins)) held.appendChild(row.cloneNode(true)).removeAttribute("id");
  for (const each of document.querySelectorAll(twins)) show(each, wanted);
  const total = [...held.querySelectorAll(".num")].reduce((sum, each) => sum + Number(each.textContent), 0);
  document.getElementById("total").textContent = `${total} miniature${total === 1 ? "" : "s"}`;
  document.getElementById("bare")?.remove();
  // Its sums were of the count before this tap.
  document.querySelector(`#overlap [data-overlap="${CSS.escape(row.dataset.unit)}"]`)?.closest("form").remove();
  scrollBy(0, row.getBoundingClientRect().top - top);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.closest(".counters")) return outbox.holdBack(event, () => form.requestSubmit(submitter));
  event.preventDefault();
  count(submitter);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    outbox.holdBack(event, () => location.assign(link.href));
  }
});

const variants = document.getElementById("variants");
variants.addEventListener("change", () => outbox.add({ changes: true, body: new FormData(variants) }));
