// The board: its picture, the chosen cell, and gestures in grid terms.

import { send } from "./connection.js";
import { $, picture } from "./dom.js";

const board = $("#board");
const DIGIT_PAUSE_MS = 1500; // digits typed closer together than this make one number

let view;
let svg;
let cursor = [0, 0];
let cursorShown = false;
let hovered = null;
let pointed = null;
let lastDigit = -Infinity;

const same = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];
const among = (cells, cell) => cells.some((other) => same(other, cell));
const centre = (cell) => cell.map((part) => part + 0.5);
const inGrid = (cell) => cell.every((part, axis) => part >= 0 && part < view.size[axis]);
const reachable = (cell) => inGrid(cell) || among(view.margin, cell) || among(view.pointable, cell);

export const zone = () => (among(view.margin, cursor) ? "margin" : "grid");
export const hasCursor = () => cursorShown;

export function showBoard(next) {
  const isNew = !view || view.mode !== next.mode || view.genre !== next.genre || !same(view.size, next.size);
  const redraw = next.board !== view?.board;
  view = next;
  if (isNew) [cursor, cursorShown, hovered, pointed] = [[0, 0], false, null, null];
  if (!reachable(cursor)) cursor = nearestInGrid(cursor);
  if (redraw) {
    svg = picture(view.board);
    const { width, height } = svg.viewBox.baseVal;
    board.style.setProperty("--across", width / svg.dataset.cell);
    board.style.setProperty("--down", height / svg.dataset.cell);
    board.replaceChildren(svg);
  }
  drawCursor();
}

function nearestInGrid(cell) {
  return cell.map((part, axis) => Math.min(Math.max(part, 0), view.size[axis] - 1));
}

function drawCursor() {
  svg.querySelectorAll(".halo, .cursor").forEach((old) => old.remove());
  if (!cursorShown || view.solved || view.revealed) return;
  board.ariaLabel = `Board, row ${cursor[0] + 1}, column ${cursor[1] + 1}`;
  const side = Number(svg.dataset.cell);
  const box = { x: cursor[1] * side + 1, y: cursor[0] * side + 1, width: side - 2, height: side - 2, rx: 4 };
  for (const name of ["halo", "cursor"]) {
    const rect = document.createElementNS(svg.namespaceURI, "rect");
    for (const [key, value] of Object.entries({ ...box, class: name })) rect.setAttribute(key, value);
    svg.append(rect);
  }
}

/** Where a pointer is, in cells down and across, kept within the picture. */
export function pointOf({ clientX, clientY }) {
  const { left, right, top, bottom } = svg.getBoundingClientRect();
  const inside = new DOMPoint(Math.min(Math.max(clientX, left), right), Math.min(Math.max(clientY, top), bottom));
  const { x, y } = inside.matrixTransform(svg.getScreenCTM().inverse());
  return [y, x].map((part) => Math.round((part / svg.dataset.cell) * 100) / 100);
}

/** The mouse needs no cursor unless there are keys to press. */
export function choose(cell, byKeyboard = false) {
  if (!reachable(cell)) return;
  if (!same(cell, cursor)) lastDigit = -Infinity;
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

/** Move to the next cell that can be chosen in a direction, and give the path taken. */
export function step([down, right]) {
  const from = cursor;
  const ahead = Array.from({ length: Math.max(...view.size) }, (_, n) => [from[0] + down * (n + 1), from[1] + right * (n + 1)]);
  choose((cursorShown && ahead.find(reachable)) || from, true);
  svg.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  return [from, cursor].map(centre);
}

/** A gesture on the chosen cell. */
export function strike(fields) {
  choose(cursor, true);
  const now = performance.now();
  const followsDigit = now - lastDigit < DIGIT_PAUSE_MS;
  lastDigit = /^\d$/.test(fields.key ?? "") ? now : -Infinity;
  send("gesture", { path: [centre(cursor)], device: "keyboard", followsDigit, ...fields });
}
