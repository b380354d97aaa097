// The log's sentences, and a mark's value in words.

export function called(holder) {
  return holder.force.theirs ? `Their ${holder.name}` : holder.name;
}

export function valueInWords(holder, mark) {
  const value = holder.within(mark), most = holder.most(mark);
  switch (mark.kind) {
    case "boxes":
      return `${value} of ${most}`;
    case "uses":
      return `${most - value} of ${most} left`;
    case "choice":
      return holder.say(mark.options[value]) || "not set";
    case "token":
      return value ? "yes" : "no";
    default:
      return String(value);
  }
}

function deed(holder, mark, action, before) {
  const label = holder.say(mark.label);
  if (mark.kind === "move") return mark.asks ? `${label} (${action.amount})` : label;
  if (mark.kind === "token") return holder.get(mark.key) ? label : `${label} cleared`;
  const now = valueInWords(holder, mark);
  if (mark.kind === "choice") {
    return `${label}: ${now}${Number.isInteger(action.rolled) ? ` (rolled ${action.rolled})` : ""}`;
  }
  return mark.kind === "uses" ? `${label}, ${now}` : `${label} ${before} → ${now}`;
}

// Call it before the action, and what it returns afterwards.
export function narrate(holder, mark, action) {
  const harms = () => holder.effects().filter((effect) => effect.tone).map((effect) => effect.label);
  const known = new Set(harms()), before = holder.within(mark);
  return () => {
    const news = harms().filter((label) => !known.has(label) && !label.startsWith(mark.label));
    const subject = holder === holder.force ? "" : `${called(holder)}: `;
    return [subject + deed(holder, mark, action, before), ...news].join(". ");
  };
}

export function isSecret(step) {
  return step.entry.action.secret === true;
}

// For the line that is always on show, where the opponent could read it.
export function lastDeed(game) {
  const step = game.toRedo ?? game.toUndo;
  if (!step) return "";
  return `${step.undone ? "Undone: " : ""}${isSecret(step) ? "A secret is marked" : step.text}`;
}
