// The lists of saved games, drafts and collections. Each row is a link to its address.

import { send, view } from "./connection.js";
import { $, duration, element, onOpen, picture, present } from "./dom.js";

const NOTHING = {
  game: "Puzzles that you begin, open or make are listed here.",
  draft: "Drafts from set mode are listed here.",
  collection: "Open a file of several puzzles, and it is listed here.",
};
const dialog = $("#recent-dialog");
const tabs = [...dialog.querySelectorAll(".tabs button")];

function row({ address, title, about, state, seconds, time, picture: svg }) {
  const when = time && new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const progress = state && element("b", {}, state === "Not begun" ? state : `${state}, ${duration(seconds)}`);
  return element(
    "a",
    { href: `#${address}`, onclick: () => dialog.close() },
    element("span", { className: "thumbnail" }, svg && picture(svg)),
    element("span", {}, element("strong", {}, title), element("small", {}, about), element("small", {}, when)),
    progress,
  );
}

async function list(kind, start = 0) {
  const { reply } = await send("recent", { kind, start });
  if (!reply) return;
  for (const tab of tabs) tab.ariaPressed = tab.value === kind;
  if (!start) $("#saved").replaceChildren();
  $("#saved").append(...reply.rows.map(row));
  $("#nothing-saved").textContent = $("#saved").firstChild ? "" : NOTHING[kind];
  $("#older").hidden = !reply.next;
  $("#older").onclick = () => list(kind, reply.next);
  present(dialog);
}

onOpen("recent", () => list(view.mode === "set" ? "draft" : "game"));
for (const tab of tabs) tab.onclick = () => list(tab.value);
