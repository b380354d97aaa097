// A link such as #weapon-lac names an entry on any page of the glossary, but a server never sees that part.

function followAnchor() {
  const anchor = location.hash.slice(1);
  if (!anchor || document.getElementById(anchor)) return;
  const query = new URLSearchParams({ anchor });
  const catalogue = new URLSearchParams(location.search).get("catalogue");
  if (catalogue) query.set("catalogue", catalogue);
  location.replace(`?${query}`);
}

followAnchor();
addEventListener("hashchange", followAnchor);
