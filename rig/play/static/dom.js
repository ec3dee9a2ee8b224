export const byId = id => document.getElementById(id);

export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

const drawn = new WeakMap();

// Redraws only on a change, so that blinking keeps its phase and text stays selected.
export function redraw(node, value, draw) {
  const key = JSON.stringify(value);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  draw(node, value);
}

export const write = (node, text) => redraw(node, text, () => node.textContent = text);
