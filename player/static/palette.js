// The genre's tools and keys, as the engine describes them.

import { hasCursor, strike, zone } from "./board.js";
import { toast, view } from "./connection.js";
import { $, element, fill, picture } from "./dom.js";

let palette;
let context;
const chosen = new Map(); // the tool in hand, for each mode and genre

export function currentTool() {
  return (palette.tools.find(({ name }) => name === chosen.get(context)) ?? palette.tools[0]).name;
}

function take(name) {
  chosen.set(context, name);
  draw();
}

const keysFor = (place) => palette.keys.filter((key) => key.zone === place);

function press(key) {
  if (hasCursor()) strike({ tool: currentTool(), key: key.name });
  else toast("Choose a cell first.");
}

/** Act on a typed character, if it is a key or a tool's shortcut. */
export function type(character) {
  const matches = (name) => name.toLowerCase() === character.toLowerCase();
  const key = keysFor(zone()).find(({ name }) => matches(name));
  const tool = palette.tools.find(({ shortcut }) => matches(shortcut));
  if (key) {
    press(key);
  } else if (tool) {
    take(tool.name);
    if (tool.strikes && hasCursor()) strike({ tool: tool.name });
  }
  return Boolean(key ?? tool);
}

function toolButton({ name, label, icon, shortcut, note }) {
  return element(
    "button",
    { value: name, onclick: () => take(name) },
    picture(icon),
    label,
    note && element("small", {}, note),
    shortcut && element("kbd", { ariaHidden: true }, shortcut.toUpperCase()),
  );
}

function keyButton(key) {
  const properties = { value: key.name, ariaLabel: key.label, title: key.label, onclick: () => press(key) };
  return element("button", properties, picture(key.icon));
}

function draw() {
  fill($("#tools"), palette.tools, toolButton);
  for (const row of $("#keys").children) {
    fill(row, keysFor(row.dataset.zone), keyButton);
    row.inert = row.dataset.zone !== zone();
  }
  for (const button of $("#tools").children) button.ariaPressed = button.value === currentTool();
}

export function showPalette() {
  palette = view.palette;
  context = `${view.mode} ${view.genre}`;
  $("#palette").inert = Boolean(view.solved);
  draw();
}

$("#board").addEventListener("choose", draw);
