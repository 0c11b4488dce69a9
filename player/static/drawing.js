// The board's SVG, which changes an element at a time so that a move is quick on a large grid.

import { $, picture } from "./dom.js";

export let svg;
let shownTag;
let elements = [];

/** `parts` has the text of each new element, and [start, length] for each run of old ones. */
export function patch({ tag, parts }) {
  const fresh = picture(`${tag}${parts.filter((part) => typeof part === "string").join("")}</svg>`);
  const added = [...fresh.children].values();
  const next = parts.flatMap((part) =>
    typeof part === "string" ? added.next().value : elements.slice(part[0], part[0] + part[1]),
  );
  if (tag !== shownTag) {
    [svg, shownTag] = [fresh, tag];
    svg.replaceChildren();
    $("#drawing").replaceChildren(svg);
  }
  const kept = new Set(next);
  for (const old of elements) if (!kept.has(old)) old.remove();
  let ahead = svg.firstChild;
  for (const wanted of next) {
    if (wanted === ahead) ahead = ahead.nextSibling;
    else svg.insertBefore(wanted, ahead);
  }
  elements = next;
}

/** The picture's bounds, in cells from the grid's upper left corner. */
export function bounds() {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const side = Number(svg.dataset.cell);
  return { left: x / side, top: y / side, across: width / side, down: height / side };
}

/** Where a pointer is, in cells down and across, kept within the picture. */
export function pointOf({ clientX, clientY }) {
  const box = $("#board").getBoundingClientRect();
  const { left, top, across, down } = bounds();
  const within = (part) => Math.min(Math.max(part, 0), 1);
  const point = [top + down * within((clientY - box.top) / box.height), left + across * within((clientX - box.left) / box.width)];
  return point.map((part) => Math.round(part * 100) / 100);
}

/** Lay an element over a cell. */
export function cover(element, [row, column]) {
  const { left, top, across, down } = bounds();
  const percent = (part) => `${100 * part}%`;
  Object.assign(element.style, {
    left: percent((column - left) / across),
    top: percent((row - top) / down),
    width: percent(1 / across),
    height: percent(1 / down),
  });
}
