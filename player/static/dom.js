// Small helpers for building the page. Text from a puzzle is only ever set as text.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** One of the engine's drawings, in which it has escaped all text. */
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

/** Setting the value that a field has already would move its caret. */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

export function present(dialog) {
  dialog.querySelector(".error")?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}

/** A dialog stays open, with the reason, if the engine refuses what it sends. */
export function onSubmit(dialog, request) {
  dialog.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    const { error } = await request();
    dialog.querySelector(".error").textContent = error;
    if (!error) dialog.close();
  };
}

/** Whatever `data-opens` names, of which a narrow page and a wide one may each have a button. */
export function onOpen(name, open) {
  for (const button of document.querySelectorAll(`[data-opens="${name}"]`)) button.onclick = () => open();
}

export function duration(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const twoDigits = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(rest)}`;
}
