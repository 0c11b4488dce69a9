// Clicks, taps and drags. The server shows what a drag would do, and does it on release.

import { choose, hover, pointOf } from "./board.js";
import { ask, send } from "./connection.js";
import { $ } from "./dom.js";
import { currentTool } from "./palette.js";

const BUTTONS = ["left", "middle", "right"];
const SLOP = 0.3; // cells; a pointer that wanders less than this has clicked
const GRAIN = 0.15; // cells between the points of a path
const LONGEST_PATH = 2000;
const LONG_PRESS_MS = 500;

const board = $("#board");
let drag = null;

const cellOf = (point) => point.map(Math.floor);

function begin(event) {
  if (drag) return abandon(); // a second finger means a zoom
  if (!BUTTONS[event.button]) return;
  const device = event.pointerType === "touch" ? "touch" : "mouse";
  const button = event.ctrlKey ? "right" : BUTTONS[event.button];
  const gesture = { tool: currentTool(), button, device, path: [pointOf(event)] };
  drag = { gesture, timer: device === "touch" && setTimeout(longPress, LONG_PRESS_MS) };
  board.setPointerCapture(event.pointerId);
  board.focus({ preventScroll: true });
  choose(cellOf(gesture.path[0]));
}

function longPress() {
  drag.gesture.button = "right";
  preview(drag);
}

function move(event) {
  const point = pointOf(event);
  if (!drag) return hover(cellOf(point));
  const { path } = drag.gesture;
  const distance = Math.hypot(...point.map((part, axis) => part - path.at(-1)[axis]));
  if (distance < (path.length > 1 ? GRAIN : SLOP) || path.length === LONGEST_PATH) return;
  clearTimeout(drag.timer);
  path.push(point);
  preview(drag);
}

/** One preview is asked for at a time, so that they cannot pile up. */
async function preview(shown) {
  shown.stale = true;
  if (shown.asking) return;
  shown.asking = true;
  while (shown.stale && shown === drag) {
    shown.stale = false;
    await ask("drag", shown.gesture);
  }
  shown.asking = false;
}

function finish() {
  if (!drag) return;
  clearTimeout(drag.timer);
  send("gesture", drag.gesture);
  drag = null;
}

function abandon() {
  if (!drag) return;
  clearTimeout(drag.timer);
  drag = null;
  ask("drop");
}

export function watchPointer() {
  board.addEventListener("pointerdown", begin);
  board.addEventListener("pointermove", move);
  board.addEventListener("pointerup", finish);
  board.addEventListener("pointercancel", abandon);
  board.addEventListener("pointerleave", () => hover(null));
  for (const name of ["contextmenu", "mousedown", "auxclick"]) {
    board.addEventListener(name, (event) => event.preventDefault());
  }
}
