// Clicks, taps, drags and pinches. The engine shows what a drag would do, and does it on release.

import { choose, hover } from "./board.js";
import { ask, send } from "./connection.js";
import { $ } from "./dom.js";
import { pointOf, svg } from "./drawing.js";
import { currentTool } from "./palette.js";
import { isPanning, panBy, zoomBy } from "./zoom.js";

const BUTTONS = ["left", "middle", "right"];
const SLOP = 0.3; // cells; a pointer that wanders less than this has clicked
const GRAIN = 0.15; // cells between the points of a path
const LONGEST_PATH = 2000;
const LONG_PRESS_MS = 500;

const board = $("#board");
const held = new Map(); // where each pointer that is down is, on the screen
let drag = null;

const cellOf = (point) => point.map(Math.floor);

function begin(event) {
  if (!svg || !BUTTONS[event.button]) return;
  if (event.isPrimary) held.clear();
  held.set(event.pointerId, [event.clientX, event.clientY]);
  board.setPointerCapture(event.pointerId);
  if (held.size > 1 || isPanning()) return abandon();
  const device = event.pointerType === "touch" ? "touch" : "mouse";
  const button = event.ctrlKey ? "right" : BUTTONS[event.button];
  const gesture = { tool: currentTool(), button, device, path: [pointOf(event)] };
  drag = { gesture, timer: device === "touch" && setTimeout(longPress, LONG_PRESS_MS) };
  board.focus({ preventScroll: true });
  choose(cellOf(gesture.path[0]));
}

function longPress() {
  drag.gesture.button = "right";
  preview(drag);
}

/** The middle of the pointers that are down, and how far apart they are. */
function grip() {
  const [one, other = one] = held.values();
  return { x: (one[0] + other[0]) / 2, y: (one[1] + other[1]) / 2, span: Math.hypot(one[0] - other[0], one[1] - other[1]) };
}

function move(event) {
  if (!svg) return;
  const point = pointOf(event);
  if (!held.has(event.pointerId)) return hover(cellOf(point));
  const before = grip();
  held.set(event.pointerId, [event.clientX, event.clientY]);
  if (drag) return extend(point);
  const { x, y, span } = grip();
  if (span && before.span) zoomBy(span / before.span, before.x, before.y);
  panBy(x - before.x, y - before.y);
}

function extend(point) {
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

function finish({ pointerId, type }) {
  held.delete(pointerId);
  if (!drag || type === "pointercancel") return abandon();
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
  board.addEventListener("pointercancel", finish);
  board.addEventListener("pointerleave", () => svg && hover(null));
  for (const name of ["contextmenu", "mousedown", "auxclick"]) {
    board.addEventListener(name, (event) => event.preventDefault());
  }
}
