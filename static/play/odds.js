// A weapon, a target, and the server's odds, with what the game knows of both models filled in.

import { Controls } from "./controls.js";
import { button, element } from "./dom.js";
import { badges } from "./effects.js";

import { opponentForm } from "./opponent.js";

const PATIENCE_MS = 8000;
const NO_NETWORK = "Odds need a network, and there is none. Everything else still works.";
const percent = (chance) =>
  chance > 0 && chance < 0.005 ? "<1%" : chance < 1 && chance > 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number)}`;

export function openTargets(table, attacker, weapon) {
  const { force, enemy } = table.game, other = attacker.force === force ? enemy : force;
  table.open(`${attacker.card.stats.weapons[weapon].label}: pick a target`, (live) => {
    if (!other) {
      const again = () => openTargets(table, attacker, weapon);
      return [element("p", {}, "Odds need the opponent's list."), opponentForm(table, again)];
    }
    const choice = (target) =>
      button(
        ".target",
        () => openOdds(table, attacker, weapon, target),
        element("b", {}, target.name),
        badges(live, target),
      );
    return other.groups.filter((group) => !group.get("out")).map((group) =>
      element(
        "div.marks",
        {},
        element("h3.eyebrow", {}, group.name),
        group.models.filter((model) => !model.get("out")).map(choice),
      )
    );
  });
}

// Each side's damage, and the situation as the marks have it.
function filledIn({ odds }, attacker, target) {
  return Object.fromEntries(
    Object.entries({ attacker, target }).flatMap(([side, model]) =>
      Object.entries(odds[side]).map((
        [key, formula],
      ) => [key === "damage" ? `${side}_damage` : key, model.work(formula)])
    ),
  );
}

async function ask(table, question) {
  try {
    const address = `${table.oddsAddress}?${new URLSearchParams(question)}`;
    const reply = await fetch(address, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
    return await reply.json();
  } catch {
    return { detail: NO_NETWORK };
  }
}

function drawOdds({ hit, mean, crippled, destroyed, attack, defence }) {
  const cells = [["Hit", percent(hit)], ["Damage", mean.toFixed(1)], ["Crippled", percent(crippled)], [
    "Destroyed",
    percent(destroyed),
  ]];
  const pool = ({ dice, skill, bonus }) => `${dice}D6${bonus ? signed(bonus) : ""}${skill < 7 ? ` at ${skill}+` : ""}`;
  return [
    element(
      "dl.stats",
      {},
      cells.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
    ),
    element("p", {}, "Roll ", element("b", {}, pool(attack)), " against ", element("b", {}, pool(defence)), "."),
  ];
}

function drawReasons({ attack, defence, damage, ignored }, overkill) {
  const reason = ({ label, dice }) => dice ? `${label} ${signed(dice)}D6` : label;
  const lines = {
    Attack: attack.modifiers.map(reason),
    Defence: defence.modifiers.map(reason),
    "Chance of each damage": damage.flatMap((chance, points) => chance >= 0.005 ? `${points}: ${percent(chance)}` : []),
    Overkill: overkill?.chance ? [percent(overkill.chance)] : [],
    "Left out": ignored,
  };
  return Object.entries(lines).filter(([, parts]) => parts.length)
    .map(([name, parts]) => element("p.small", {}, element("b", {}, `${name}: `), parts.join(" · ")));
}

// Gives the field, and a function that shows the server's latest word on it.
function situationField({ key, label, values }, choose) {
  const change = () => choose(key, input.type === "checkbox" ? input.checked : input.value);
  let input;
  if (key === "range") {
    input = element("input", {
      type: "number",
      min: 0,
      step: "any",
      inputmode: "decimal",
      placeholder: "Optimal",
      change,
    });
  } else if (typeof values[0] === "boolean") {
    input = element("input", { type: "checkbox", change });
  } else {
    const words = (value) => typeof value === "number" ? signed(value) : value.replace("-", " ");
    input = element("select", { change }, values.map((value) => element("option", { value }, words(value))));
  }
  const field = input.type === "checkbox"
    ? element("label.check", {}, input, label)
    : element("label.field", {}, label, input);
  const show = (value, applies) => {
    input.disabled = !applies;
    if (input.type === "checkbox") input.checked = value;
    else if (key !== "range") input.value = value === "" ? values[0] : value;
  };
  return { field, show };
}

function openOdds(table, attacker, weapon, target) {
  const result = element("div.odds", { role: "status" }, "Working it out…");
  const form = element("div.fields"), reasons = element("div");
  const chosen = {}, fields = new Map();
  let latest;

  const choose = (key, value) => {
    chosen[key] = value;
    update();
  };
  // A field that stops applying is greyed and stays, so that none moves.
  const showSituation = ({ choices, situation }) => {
    for (const choice of choices.filter(({ key }) => !fields.has(key))) {
      fields.set(choice.key, situationField(choice, choose));
      form.append(fields.get(choice.key).field);
    }
    for (const [key, { show }] of fields) show(situation[key], choices.some((choice) => choice.key === key));
  };
  async function update() {
    const models = { opponent: table.game.opponentId, attacker: attacker.ownId, weapon, target: target.ownId };
    const question = {
      ...models,
      theirs: attacker.force.theirs,
      ...filledIn(table.description, attacker, target),
      ...chosen,
    };
    latest = question;
    result.classList.add("stale");
    const answer = await ask(table, question);
    if (latest !== question) return;
    result.classList.remove("stale");
    const retry = answer.detail === NO_NETWORK && button("", update, "Try again");
    result.replaceChildren(...answer.odds ? drawOdds(answer.odds) : [element("p.row", {}, answer.detail, retry)]);
    reasons.replaceChildren(...answer.odds ? drawReasons(answer.odds, answer.overkill) : []);
    if (answer.choices) showSituation(answer);
  }

  const title = `${attacker.card.stats.weapons[weapon].code} at ${
    target.force.theirs ? "their" : "your"
  } ${target.name}`;
  table.open(title, (live) => {
    live.watch(() => filledIn(table.description, attacker, target), update);
    const controls = new Controls(table, live, target);
    const damage = controls.marks((mark) => mark.kind === "boxes").map((mark) => controls.full(mark));
    return [result, element("div.marks", {}, damage), form, reasons];
  }, button("", () => openTargets(table, attacker, weapon), "Other target"));
}
