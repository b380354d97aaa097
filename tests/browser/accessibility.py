"""What axe-core calls serious or critical."""

from axe_playwright_python.sync_playwright import Axe

_SCRIPT = Axe().axe_script
# Measuring contrast is most of an audit's time, so texts painted alike are measured once.
_ONE_OF_EACH_PAINT = """() => {
  const rule = axe._audit.rules.find((rule) => rule.id === "color-contrast");
  const matches = rule.matches;
  const paint = (node) => {
    if (!node) return "";
    const {color, background, opacity, fontSize, fontWeight} = getComputedStyle(node);
    const own = [node.localName, node.className, color, background, opacity, fontSize, fontWeight];
    return [...own, paint(node.parentElement)].join();
  };
  rule.matches = (node, ...rest) => {
    const key = paint(node);
    return !paintsSeen.has(key) && matches(node, ...rest) && Boolean(paintsSeen.add(key));
  };
}"""
_AUDIT = """async (only) => {
  window.paintsSeen = new Set();
  const lesser = (impact) => ["minor", "moderate"].includes(impact);
  const skipped = axe._audit.rules.filter((rule) => lesser(rule.impact));
  const rules = Object.fromEntries(skipped.map((rule) => [rule.id, {enabled: false}]));
  const options = {resultTypes: ["violations"], selectors: false};
  const {violations} = await axe.run({...options, ...(only ? {runOnly: only} : {rules})});
  return violations
    .filter((fault) => !lesser(fault.impact))
    .map((fault) => `${location.href} ${fault.id}: ${fault.nodes[0].html.slice(0, 200)}`);
}"""


def serious_faults(page, only=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SCRIPT)
        page.evaluate(_ONE_OF_EACH_PAINT)
    return page.evaluate(_AUDIT, only)
