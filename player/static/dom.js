// Small helpers for building the page. Text from a puzzle is only ever set as text.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** One of the server's drawings, in which it has escaped all text. */
export function picture(svg) {
  return document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
}

const builtFrom = new WeakMap();

/** Give a parent a child for each item, unless it has them already: that keeps the focus. */
export function fill(parent, items, build) {
  const signature = JSON.stringify(items);
  if (builtFrom.get(parent) === signature) return;
  builtFrom.set(parent, signature);
  const focused = [...parent.children].findIndex((child) => child.contains(document.activeElement));
  parent.replaceChildren(...items.map(build));
  const heir = parent.children[focused];
  (heir?.querySelector("input, select") ?? heir)?.focus({ preventScroll: true });
}

export function fillSelect(select, choices, value) {
  fill(select, choices, ([name, label]) => new Option(label, name));
  select.value = value;
}

/** Set an input's value, but not under the hands of someone who is typing in it. */
export function suggest(input, value) {
  if (document.activeElement !== input) input.value = value;
}
