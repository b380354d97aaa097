// Works out the formulas that rules/play/formulas.py writes.

const OF_VALUES = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "//": (a, b) => b ? Math.floor(a / b) : 0,
  ">=": (a, b) => Number(a >= b),
  ">": (a, b) => Number(a > b),
  "=": (a, b) => Number(a === b),
  not: (a) => Number(!a),
  min: Math.min,
  max: Math.max,
};

// The holders that each of these sums its operand over.
const OVER = {
  group: (holder) => [holder.group],
  force: (holder) => [holder.force],
  carrier: (holder) => [holder.carrier],
  enemy: (holder) => [holder.force.enemy()],
  models: (holder) => holder.models,
  groups: (holder) => holder.groups,
};

export function evaluate(formula, holder, amount = 0) {
  if (typeof formula === "string") return formula === "amount" ? amount : holder.get(formula);
  if (!Array.isArray(formula)) return Number(formula);
  const [operator, first, ...rest] = formula;
  const value = (operand) => evaluate(operand, holder, amount);
  if (operator in OVER) {
    return OVER[operator](holder).reduce((sum, other) => sum + (other ? evaluate(first, other, amount) : 0), 0);
  }
  switch (operator) {
    case "and":
      return Number(Boolean(value(first) && value(rest[0])));
    case "or":
      return Number(Boolean(value(first) || value(rest[0])));
    case "if":
      return value(value(first) ? rest[0] : rest[1]);
    case "pick":
      return rest[value(first)] ?? rest.at(-1);
    default:
      return OF_VALUES[operator](value(first), ...rest.map(value));
  }
}
