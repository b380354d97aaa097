// A change of wish fetches new suggestions. Until they come, finishing.css hides the old ones.

const wishes = document.getElementById("wishes");
let asking;

wishes?.addEventListener("change", async () => {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const address = `${wishes.action}?${new URLSearchParams(new FormData(wishes, wishes.querySelector("button")))}`;
  document.body.classList.add("busy");
  try {
    const page = new DOMParser().parseFromString(await (await fetch(address, { signal })).text(), "text/html");
    const results = page.getElementById("results");
    if (!results) return;
    document.getElementById("results").replaceWith(results);
    history.replaceState(null, "", address);
    for (const option of wishes.querySelectorAll("option")) option.defaultSelected = option.selected;
    wishes.elements.shelf.defaultChecked = wishes.elements.shelf.checked;
  } catch {
    // The page goes on saying to tap Suggest.
  } finally {
    if (!signal.aborted) document.body.classList.remove("busy");
  }
});
