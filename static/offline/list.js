// On the page that stands in for one that is not on this device: links to those that are.
import { tellWorker } from "./keeping.js";

const KINDS = { edit: ": builder", print: ": cards" };

const pages = await tellWorker("list") || [];
pages.sort((one, other) => Boolean(other.inPlay) - Boolean(one.inPlay));
for (const { path, title, date } of pages) {
  const kind = KINDS[path.match(/\/(edit|print)\//)?.[1]] ?? "";
  const link = document.createElement("a");
  Object.assign(link, { href: path, textContent: title.replace(/ · Armybuilder$/, "") + kind });
  const opened = document.createElement("small");
  opened.textContent = new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const item = document.createElement("li");
  item.append(link, document.createElement("br"), opened);
  document.getElementById("kept-pages").append(item);
}
document.getElementById("kept").hidden = !pages.length;
