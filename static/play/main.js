// The play screen. It knows no game: all that it shows and tracks is in the page's description.

import { button, element } from "./dom.js";
import { openHolder } from "./effects.js";
import { openHistory } from "./history.js";
import { openLog } from "./log.js";
import { lastDeed } from "./narration.js";
import { opponentForm } from "./opponent.js";
import { drawRoster } from "./roster.js";
import { hasSetup, nextRound, openFinish, openSetup } from "./rounds.js";
import { drawSummary, outcome, summarize } from "./summary.js";
import { Table } from "./table.js";

const part = (name) => document.getElementById(`play-${name}`);
// Kept, since it leaves the page whenever another sheet takes its place.
const more = part("more");

function drawBar(table) {
  const { game, live, description } = table;
  const round = () => [description.words.round, [game.round, game.force.get("rounds")].filter(Boolean).join("/")];
  const readouts = () => [round(), ...game.force.readouts()];
  part("figures").replaceChildren(
    ...readouts().map(([label], index) =>
      button(
        "",
        () => openHolder(table, game.force, label === "VP" && "Victory"),
        element("span.label", {}, label),
        live.text(element("b"), () => readouts()[index][1]),
      )
    ),
  );
}

function awaitedOpponent(table) {
  const { game, opponentTrouble } = table;
  if (game.opponentId !== undefined && !opponentTrouble) return [element("p.empty", {}, "Fetching their list…")];
  const trouble = game.opponentId !== undefined &&
    element("p.notice.warning.row", {}, opponentTrouble, button("", () => table.retryOpponent(), "Try again"));
  return [trouble, table.readOnly ? element("p.empty", {}, "No opponent's list has been added.") : opponentForm(table)]
    .filter(Boolean);
}

// The list shows one force at a time, and each keeps its place.
function drawLists(table) {
  const { game, live } = table, scrolled = {};
  let theirs = false;
  const show = () => {
    const force = theirs ? game.enemy : game.force, region = table.region("list");
    const { sections, chips } = force
      ? drawRoster(table, region, force)
      : { sections: awaitedOpponent(table), chips: [] };
    const heading = theirs && force
      ? [element("p.eyebrow", {}, `Opponent: ${force.table.faction_name} · ${force.table.title}`)]
      : [];
    part("list").replaceChildren(...heading, ...sections);
    part("groups").replaceChildren(...chips);
    part("screen").toggleAttribute("data-theirs", theirs);
    part("side").setAttribute("aria-pressed", theirs);
  };
  live.watch(() => theirs ? [game.opponentId, Boolean(game.enemy), table.opponentTrouble] : [], show);
  part("side").addEventListener("click", () => {
    scrolled[theirs] = scrollY;
    theirs = !theirs;
    live.refresh();
    scrollTo(0, scrolled[theirs] ?? 0);
  });
}

function openMore(table) {
  const own = table.readOnly ? [] : [
    !table.locked && hasSetup(table.game) && button("", () => openSetup(table), "Set-up"),
    table.game.enemy &&
    button(
      "",
      () => table.open("Change the opponent", () => [opponentForm(table, () => table.close())]),
      "Change the opponent",
    ),
    !table.locked && button("", () => openFinish(table), "Finish the game"),
  ];
  const awake = !navigator.wakeLock && element("p.help", {}, "This browser can't keep the screen awake here.");
  table.open("More", () => [...own, more, awake]);
}

function drawDock(table) {
  const { game, live } = table;
  const reversing = [table.reverser(live, "Undo", () => game.toUndo), table.reverser(live, "Redo", () => game.toRedo)];
  const onward = button(".primary", () => nextRound(table), `Next ${table.description.words.round.toLowerCase()}`);
  live.attributes(onward, () => ({ "aria-disabled": table.locked }));
  const reading = [button("", () => openHistory(table), "Log"), button("", () => openMore(table), "More")];
  part("buttons").replaceChildren(
    ...table.readOnly ? reading : [...reversing, ...reading, onward],
  );
  live.text(part("last"), () => lastDeed(game));
  if (table.readOnly || !hasSetup(game)) return;
  part("offer").append(
    button(".primary", () => openSetup(table), "Set up"),
    button("", () => table.act({ do: "begin" }), "Skip"),
  );
  live.watch(() => game.steps.length > 0, (begun) => part("offer").hidden = begun);
}

// A browser drops the lock whenever the page is hidden, and Safari grants it only after a tap.
function keepAwake() {
  let lock;
  const request = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request);
  request();
}

async function start() {
  const readOnly = "readOnly" in part("screen").dataset;
  const log = await openLog();
  const description = JSON.parse(part("table").textContent);
  const table = new Table({ description, log, readOnly, oddsAddress: `${part("game").dataset.address}odds/` });
  drawBar(table);
  drawLists(table);
  drawDock(table);
  table.live.children(part("summary"), () => summarize(table), (parts) => drawSummary(table, parts));
  if (!table.readOnly) table.live.watch(() => outcome(table.game), (line) => log.setOutcome(line));
  table.refresh();
  part("screen").dataset.ready = "";
  keepAwake();
}

start();
