"""Every violation that axe-core finds, whatever its impact."""

from axe_playwright_python.sync_playwright import Axe

_SCRIPT = Axe().axe_script
# Measuring contrast is most of an audit's time, so texts painted alike are measured once.
_ONE_OF_EACH_PAINT = """() => {
  const rule = axe._audit.rules.find((rule) => rule.id === "color-contrast");
  const matches = rule.matches;
  const paint = (node) => {
    if (!node) return "";
    if (!paints.has(node)) {
      const {color, background, opacity, fontSize, fontWeight} = getComputedStyle(node);
      const own = [node.localName, node.className, color, background, opacity, fontSize];
      paints.set(node, [...own, fontWeight, paint(node.parentElement)].join());
    }
    return paints.get(node);
  };
  const hasText = (node) => node.matches("input, select, textarea")
    || [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
  rule.matches = (node, ...rest) => {
    if (!hasText(node) || paintsSeen.has(paint(node))) return false;
    return matches(node, ...rest) && Boolean(paintsSeen.add(paint(node)));
  };
}"""
_AUDIT = """async (only) => {
  window.paints = new Map();
  window.paintsSeen = new Set();
  const options = {resultTypes: ["violations"], selectors: false};
  const {violations} = await axe.run(only ? {...options, runOnly: only} : options);
  return violations
    .map((fault) => `${location.href} ${fault.id}: ${fault.nodes[0].html.slice(0, 200)}`);
}"""


def serious_faults(page, only=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SCRIPT)
        page.evaluate(_ONE_OF_EACH_PAINT)
    return page.evaluate(_AUDIT, only)
