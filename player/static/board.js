// The board: the chosen cell, and gestures on it from the keyboard.

import { send, view } from "./connection.js";
import { $ } from "./dom.js";
import { cover, patch } from "./drawing.js";
import { bringIntoView, layOut, resetZoom } from "./zoom.js";

const board = $("#board");

let cursor = [0, 0];
let cursorShown = false;
let hovered = null;
let pointed = null;
let lastKey = ""; // until another cell is chosen, keys make one clue
let stroke = null; // the drag that Shift and the arrows are making

const same = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];
const among = (cells, cell) => cells.some((other) => same(other, cell));
const centre = (cell) => cell.map((part) => part + 0.5);
const inGrid = (cell) => cell.every((part, axis) => part >= 0 && part < view.size[axis]);
const reachable = (cell) => inGrid(cell) || among(view.margin, cell) || among(view.pointable, cell);

export const zone = () => (among(view.margin, cursor) ? "margin" : "grid");
export const hasCursor = () => cursorShown;

export function showBoard(changes) {
  if (changes.address) {
    [cursor, cursorShown, hovered, pointed] = [[0, 0], false, null, null];
    startAfresh();
    resetZoom();
  }
  if (!reachable(cursor)) cursor = cursor.map((part, axis) => Math.min(Math.max(part, 0), view.size[axis] - 1));
  if (changes.board) {
    patch(changes.board);
    layOut();
  }
  if (changes.focus) bringIntoView(view.focus, true);
  drawCursor();
}

export function startAfresh() {
  [lastKey, stroke] = ["", null];
}

function drawCursor() {
  $("#cursor").hidden = !cursorShown || view.solved || view.revealed;
  cover($("#cursor"), cursor);
  if (cursorShown) board.ariaLabel = `Board, row ${cursor[0] + 1}, column ${cursor[1] + 1}`;
}

/** The mouse needs no cursor unless there are keys to press. */
export function choose(cell, byKeyboard = false) {
  startAfresh();
  if (!reachable(cell)) return;
  cursor = cell;
  cursorShown = byKeyboard || view.palette.keys.length > 0;
  if (byKeyboard) hovered = null;
  drawCursor();
  hover(hovered);
  board.dispatchEvent(new Event("choose"));
}

export function hover(cell) {
  hovered = cell;
  const target = [hovered, cursor].find((it) => it && among(view.pointable, it)) ?? null;
  if (!same(target, pointed)) send("point", { cells: (pointed = target) ? [target] : [] });
}

/** Move to the next cell that can be chosen in a direction. With a tool, drag it there. */
export function step([down, right], tool) {
  const [from, before] = [cursor, stroke];
  const ahead = Array.from({ length: Math.max(...view.size) }, (_, n) => [from[0] + down * (n + 1), from[1] + right * (n + 1)]);
  choose((cursorShown && ahead.find(reachable)) || from, true);
  bringIntoView(cursor);
  if (!tool) return;
  stroke = before;
  if (same(from, cursor)) return;
  const [last, next] = [from, cursor].map(centre);
  const sofar = before?.tool === tool ? before.path : [];
  const path = same(sofar.at(-2), next) ? sofar.slice(0, -1) : [...sofar, next];
  // A drag that is back at its start would be a click, so it is sent as a new one.
  const longer = path.length > 1;
  stroke = { tool, path: longer ? path : [last, next] };
  send("gesture", { ...stroke, longer, device: "keyboard" });
}

/** A gesture on the chosen cell. If none shows, this only shows it. */
export async function strike(fields) {
  const wasShown = cursorShown;
  const follows = { followsDigit: /^\d$/.test(lastKey), followsComma: lastKey === "," };
  choose(cursor, true);
  bringIntoView(cursor);
  if (!wasShown) return;
  lastKey = fields.key ?? "";
  const { error } = await send("gesture", { path: [centre(cursor)], device: "keyboard", ...follows, ...fields });
  if (error) lastKey = "";
}
