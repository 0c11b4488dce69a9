// Something to look at for the seconds that Python takes to load.

import { $, element } from "./dom.js";

const KEY = `puzzlesat ${new URL(".", location)}`;
const LARGEST_KEPT = 200_000; // characters of a drawing
const SETTLING_MS = 500;
const CELL = 40;

const puzzleOf = (address) => address.replace(/^#/, "").split("&")[0];

let timer;

/** The board as it was last seen here is the best preview of all. */
export function keepPreview() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const svg = new XMLSerializer().serializeToString($("#drawing svg"));
    const kept = { address: location.hash, title: $("#title").textContent, svg };
    try {
      localStorage.setItem(KEY, svg.length > LARGEST_KEPT ? "null" : JSON.stringify(kept));
    } catch {
      // Then there will be another preview.
    }
  }, SETTLING_MS);
}

function lastSeen() {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY));
    return kept && ["", puzzleOf(kept.address)].includes(puzzleOf(location.hash)) ? kept : null;
  } catch {
    return null;
  }
}

/** One of the site's own puzzles, drawn when it was built and named by its address's hash. */
async function drawnAhead() {
  const address = new TextEncoder().encode(puzzleOf(location.hash));
  const hash = address.reduce((sum, byte) => (sum * 31 + byte) % 2 ** 32, 0);
  const response = await fetch(`previews/${hash}.json`);
  return response.ok ? response.json() : null;
}

/** The grid of a puzzle file, as it is written there: regions if every cell has a letter. */
async function sketched() {
  const packed = puzzleOf(location.hash).replace("puzzle=", "").replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  const rows = text.match(/^\w+ = """\n((?:\S.*\n)+?)"""$(?![^]*^grid = )/m)[1].trim().split("\n").map((row) => row.split(/ +/));
  const isRegions = rows.flat().every((token) => /^[a-z]+$/i.test(token));
  const line = (x, y, way, isThick) => `<path d="M${x} ${y}${way}${CELL}" stroke-width="${isThick ? 3 : 0.4}"/>`;
  const cells = rows.flatMap((row, down) =>
    row.map((token, across) => {
      const [x, y] = [across * CELL, down * CELL];
      const divides = (other) => other === undefined || (isRegions && other !== token);
      const edges = line(x, y, "h", divides(rows[down - 1]?.[across])) + line(x, y, "v", divides(row[across - 1]));
      if (token === "#") return `${edges}<path d="M${x} ${y}h${CELL}v${CELL}h-${CELL}z"/>`;
      const shown = isRegions || token === "." ? "" : token.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
      return `${edges}<text x="${x + CELL / 2}" y="${y + CELL * 0.68}" stroke="none">${shown}</text>`;
    }),
  );
  const [width, height] = [rows[0].length * CELL, rows.length * CELL];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 ${width + 20} ${height + 20}" stroke="#1a1c22"
    font-family="sans-serif" font-size="20" text-anchor="middle"><rect width="${width}" height="${height}" fill="#fff"
    stroke-width="3"/>${cells.join("")}</svg>`;
  return { title: text.match(/^title = "(.*)"$/m)?.[1], svg };
}

export async function showPreview() {
  document.body.dataset.mode = "loading";
  $("#byline").textContent = "Loading the player…";
  const nothing = () => null;
  const preview = lastSeen() ?? (await drawnAhead().catch(nothing)) ?? (await sketched().catch(nothing));
  if (!preview || document.body.dataset.mode !== "loading") return;
  $("#title").textContent = preview.title ?? "";
  // As an image, nothing in it can act on the page.
  const src = URL.createObjectURL(new Blob([preview.svg], { type: "image/svg+xml" }));
  $("#drawing").replaceChildren(element("img", { src, alt: "The puzzle" }));
}
