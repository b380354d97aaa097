// Elements that are made once and then kept up to date, so that nothing is replaced under a thumb.

// `tag` may carry classes, as in "p.muted.small". Children are text or nodes, never HTML.
export function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else node.setAttribute(key, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Not `disabled`, which would drop the keyboard's focus.
export function button(classes, onTap, ...children) {
  const click = () => node.getAttribute("aria-disabled") !== "true" && onTap();
  const node = element(`button${classes}`, { type: "button", click }, ...children);
  return node;
}

// The parts of one region of the screen that follow the game.
export class Live {
  #updates = [];

  // `show` is called whenever `read` gives something new.
  watch(read, show) {
    let shown;
    const update = () => {
      const value = read(), key = JSON.stringify([value]);
      if (key !== shown) show(value);
      shown = key;
    };
    this.#updates.push(update);
    update();
  }

  text(node, read) {
    this.watch(read, (text) => node.textContent = text);
    return node;
  }

  children(node, read, draw) {
    this.watch(read, (value) => node.replaceChildren(...draw(value)));
    return node;
  }

  attributes(node, read) {
    this.watch(read, (values) => Object.entries(values).forEach((pair) => node.setAttribute(...pair)));
    return node;
  }

  refresh() {
    for (const update of this.#updates) update();
  }
}
