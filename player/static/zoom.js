// How large the board is, which part of it is in view, and the numbers of its rows and columns.

import { $, element, fill } from "./dom.js";
import { bounds, cover, svg } from "./drawing.js";

// A cell's side, in pixels.
const LARGEST = 92;
const TOO_SMALL = 13; // a board that fits only below this starts at PLAYABLE instead
const PLAYABLE = 24;
const STEP = 1.4;

const frame = $("#frame");
let chosen = null;
let side = PLAYABLE;

export const isPanning = () => $("#pan").ariaPressed === "true";

function fitting() {
  const { across, down } = bounds();
  const width = frame.offsetWidth - $("#corner").offsetWidth - 1;
  const height = frame.offsetHeight - $("#corner").offsetHeight - 1;
  return Math.max(1, Math.min(width / across, height / down, LARGEST));
}

function rule(ruler, count, start, length, edge) {
  const every = [1, 2, 5, 10].find((step) => step * side >= 18) ?? 20;
  const numbers = Array.from({ length: Math.floor(count / every) }, (_, at) => (at + 1) * every);
  fill(ruler, numbers.map((number) => [number, (100 * (number - 0.5 - start)) / length]), ([number, percent]) => {
    const label = element("span", {}, String(number));
    label.style[edge] = `${percent}%`;
    return label;
  });
}

export function layOut() {
  if (!svg) return;
  const { left, top, across, down } = bounds();
  const fit = fitting();
  side = Math.min(Math.max(chosen ?? (fit < TOO_SMALL ? PLAYABLE : fit), fit), LARGEST);
  Object.assign($("#board").style, { width: `${side * across}px`, height: `${side * down}px` });
  rule($("#columns"), svg.dataset.columns, left, across, "left");
  rule($("#rows"), svg.dataset.rows, top, down, "top");
  $("#zoom-out").disabled = $("#fit").disabled = $("#pan").disabled = side <= fit;
  $("#zoom-in").disabled = side >= LARGEST;
  if (side <= fit) $("#pan").ariaPressed = false;
  frame.classList.toggle("panning", isPanning());
}

export function resetZoom() {
  chosen = null;
  frame.scrollTo(0, 0);
}

/** Zoom, keeping still what is at a point of the screen. */
export function zoomBy(factor, x, y) {
  const [room, before] = [frame, $("#board")].map((part) => part.getBoundingClientRect());
  x ??= room.x + room.width / 2;
  y ??= room.y + room.height / 2;
  chosen = side * factor;
  layOut();
  const after = $("#board").getBoundingClientRect();
  const grown = after.width / before.width;
  frame.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

export const panBy = (right, down) => frame.scrollBy(-right, -down);

/** Scroll the board, but not the page, until a cell and its neighbours show. */
export function bringIntoView(cell, toTheMiddle = false) {
  cover($("#sought"), cell);
  const [room, corner, box] = [frame, $("#corner"), $("#sought")].map((part) => part.getBoundingClientRect());
  const shift = (low, high, start, end) => {
    const needed = Math.min(start - side - low, 0) || Math.max(end + side - high, 0);
    return needed && toTheMiddle ? (start + end - low - high) / 2 : needed;
  };
  frame.scrollBy(
    shift(room.left + corner.width, room.left + frame.clientWidth, box.left, box.right),
    shift(room.top + corner.height, room.top + frame.clientHeight, box.top, box.bottom),
  );
}

$("#zoom-in").onclick = () => zoomBy(STEP);
$("#zoom-out").onclick = () => zoomBy(1 / STEP);
$("#fit").onclick = () => zoomBy(0);
$("#pan").onclick = () => {
  $("#pan").ariaPressed = !isPanning();
  layOut();
};
frame.addEventListener("wheel", (event) => {
  if (!event.ctrlKey || !svg) return; // a pinch on a touchpad comes as Ctrl and the wheel
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), event.clientX, event.clientY);
}, { passive: false });
new ResizeObserver(layOut).observe(frame, { box: "border-box" });
